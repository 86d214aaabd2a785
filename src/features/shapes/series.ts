import { boundsBetween, type Bounds } from '../../core/scene/geometry.js';
import { atLeast, type Vec3 } from '../../core/scene/types.js';

/** Each entry of a level of the tree covers 2 ** FAN_BITS entries of the level below. */
const FAN_BITS = 3;
const FAN = 1 << FAN_BITS;

/**
 * Vertices that may be added at the end and dropped from the start, but never changed. It finds the extremes of
 * any range of them in logarithmic time. A vertex with a NaN is missing.
 */
export class Series {
  /** The first vertex that has not been dropped. */
  first = 0;
  /** One past the last vertex. */
  end: number;
  /** For a series that holds only some rows of a table: the slot of each vertex. */
  slots: Uint32Array | undefined;
  /** The vertices with the least and the greatest value, as of the last `findExtremes`. */
  least = 0;
  greatest = 0;

  /** By axis and level: for each whole block, its vertex with the least value and that with the greatest. */
  readonly #trees: { levels: Uint32Array[]; end: number }[] = [];
  #low = 0;
  #high = 0;

  constructor(
    public points: ArrayLike<number>,
    /** How many numbers make a vertex. */
    readonly size: number,
  ) {
    this.end = points.length / size;
  }

  /** Sets `least` and `greatest`. If every value is NaN, both are `from`. */
  findExtremes(axis: number, from: number, to: number): void {
    const levels = this.#levelsOf(axis);
    this.#start(from);
    for (let level = -1; from < to; level++, from >>= FAN_BITS, to >>= FAN_BITS) {
      const head = Math.min(to, (from + FAN - 1) & -FAN);
      const tail = Math.max(head, to & -FAN);
      const blocks = level < 0 ? undefined : levels[level];
      this.#scan(axis, blocks, from, head);
      this.#scan(axis, blocks, tail, to);
      from = head;
    }
  }

  /** The least and the greatest value on an axis. With no values, they are the wrong way round and infinite. */
  extent(axis = 0): [min: number, max: number] {
    if (axis >= this.size) return [0, 0];
    this.findExtremes(axis, this.first, this.end);
    return [this.#low, this.#high];
  }

  /** Where a log scale starts. It takes a look at every vertex only if some are not above zero. */
  minPositive(axis = 0): number {
    const { points, size } = this;
    let [min] = this.extent(axis);
    if (min > 0) return min;
    min = Infinity;
    for (let at = this.first * size + axis; axis < size && at < this.end * size; at += size)
      if (points[at] > 0 && points[at] < min) min = points[at];
    return min;
  }

  #levelsOf(axis: number): Uint32Array[] {
    const tree = (this.#trees[axis] ??= { levels: [], end: 0 });
    const { levels } = tree;
    for (let level = 0, shift = FAN_BITS; tree.end >> shift < this.end >> shift; level++, shift += FAN_BITS) {
      const count = this.end >> shift;
      const blocks = (levels[level] = atLeast(levels[level] ?? new Uint32Array(), 2 * count));
      const below = level ? levels[level - 1] : undefined;
      for (let block = tree.end >> shift; block < count; block++) {
        this.#start(block << shift);
        this.#scan(axis, below, block * FAN, block * FAN + FAN);
        blocks[2 * block] = this.least;
        blocks[2 * block + 1] = this.greatest;
      }
    }
    tree.end = this.end;
    return levels;
  }

  #start(vertex: number): void {
    this.least = this.greatest = vertex;
    this.#low = Infinity;
    this.#high = -Infinity;
  }

  /** Takes in some blocks of a level or, with none, some vertices. */
  #scan(axis: number, blocks: Uint32Array | undefined, from: number, to: number): void {
    const { points, size } = this;
    for (let i = from; i < to; i++) {
      const least = blocks ? blocks[2 * i] : i;
      const greatest = blocks ? blocks[2 * i + 1] : i;
      const low = points[least * size + axis];
      const high = points[greatest * size + axis];
      if (low < this.#low) {
        this.#low = low;
        this.least = least;
      }
      if (high > this.#high) {
        this.#high = high;
        this.greatest = greatest;
      }
    }
  }
}

/** The box round some series. Nothing if they have no vertices. */
export function boundsOfSeries(all: readonly Series[]): Bounds | undefined {
  const least = (measure: (series: Series, axis: number) => number): Vec3 =>
    [0, 1, 2].map((axis) =>
      all.reduce((min, series) => Math.min(min, measure(series, axis)), Infinity),
    ) as Vec3;
  const bounds = boundsBetween({
    min: least((series, axis) => series.extent(axis)[0]),
    max: least((series, axis) => -series.extent(axis)[1]).map((part) => -part) as Vec3,
  });
  const get = (): Vec3 => least((series, axis) => series.minPositive(axis));
  return bounds && Object.defineProperty(bounds, 'minPositive', { get });
}
