import { boundsBetween, type Bounds } from '../../core/scene/geometry.js';
import { atLeast, type Vec3 } from '../../core/scene/types.js';

/** Each entry of a level of the tree covers 2 ** FAN_BITS entries of the level below. */
const FAN_BITS = 3;
const FAN = 1 << FAN_BITS;

type Range = Record<'first' | 'end' | 'min' | 'max' | 'minPositive', number>;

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

  /** By axis and level: for each whole block, its least value and that vertex, then its greatest and that vertex. */
  readonly #trees: { levels: Float64Array[]; end: number }[] = [];
  /** By axis: the extremes of the vertices from `first` to `end`. */
  readonly #ranges: Range[] = [];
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
    // The tree is worth building only once vertices are dropped.
    if (!this.first) {
      const { min, max } = this.#rangeOf(axis);
      return [min, max];
    }
    this.findExtremes(axis, this.first, this.end);
    return [this.#low, this.#high];
  }

  /** Where a log scale starts. */
  minPositive(axis = 0): number {
    const [min] = this.extent(axis);
    return min > 0 ? min : axis < this.size ? this.#rangeOf(axis).minPositive : Infinity;
  }

  /** Looks only at the new vertices, unless some have been dropped. */
  #rangeOf(axis: number): Range {
    const { points, size, first, end } = this;
    const known = this.#ranges[axis]?.first === first ? this.#ranges[axis] : undefined;
    let { min = Infinity, max = -Infinity, minPositive = Infinity } = known ?? {};
    for (let at = (known?.end ?? first) * size + axis; at < end * size; at += size) {
      const value = points[at];
      if (value < min) min = value;
      if (value > max) max = value;
      if (value < minPositive && value > 0) minPositive = value;
    }
    return (this.#ranges[axis] = { first, end, min, max, minPositive });
  }

  #levelsOf(axis: number): Float64Array[] {
    const tree = (this.#trees[axis] ??= { levels: [], end: 0 });
    const { levels } = tree;
    for (let level = 0, shift = FAN_BITS; tree.end >> shift < this.end >> shift; level++, shift += FAN_BITS) {
      const count = this.end >> shift;
      const blocks = (levels[level] = atLeast(levels[level] ?? new Float64Array(), 4 * count));
      const below = level ? levels[level - 1] : undefined;
      for (let block = tree.end >> shift; block < count; block++) {
        this.#start(block << shift);
        this.#scan(axis, below, block * FAN, block * FAN + FAN);
        blocks[4 * block] = this.#low;
        blocks[4 * block + 1] = this.least;
        blocks[4 * block + 2] = this.#high;
        blocks[4 * block + 3] = this.greatest;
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
  #scan(axis: number, blocks: Float64Array | undefined, from: number, to: number): void {
    const { points, size } = this;
    for (let i = from; i < to; i++) {
      const low = blocks ? blocks[4 * i] : points[i * size + axis];
      const high = blocks ? blocks[4 * i + 2] : low;
      if (low < this.#low) {
        this.#low = low;
        this.least = blocks ? blocks[4 * i + 1] | 0 : i;
      }
      if (high > this.#high) {
        this.#high = high;
        this.greatest = blocks ? blocks[4 * i + 3] | 0 : i;
      }
    }
  }
}

/** The box round some series. Undefined if they have no vertices. */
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
