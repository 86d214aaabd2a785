import { VertexData, type Geometry } from '../../core/scene/geometry.js';
import { atLeast } from '../../core/scene/types.js';
import { EMPTY } from '../shapes/plot.js';
import { Series } from '../shapes/series.js';
import type { Column } from './column.js';

// Each of these follows some columns as rows are added and dropped, at a cost that follows the new rows. They are
// made again when the table moves its rows to other slots.

/** Writes the numbers of a buffer from one up to another. It grows as it must, and only they are uploaded. */
function fill(data: VertexData, from: number, to: number, write: (array: Float32Array) => void): void {
  if (from === to) return;
  if (to > data.array.length) data.set(atLeast(data.array, to, from ? 1.5 : 1));
  write(data.array as Float32Array);
  data.change(from, to);
}

/** A column as 32-bit floats. */
export class Values {
  readonly data = new VertexData(new Float32Array());
  /** What has been taken from each, so that values far from zero, such as timestamps, keep their digits. */
  readonly origin: number;
  #end = 0;

  constructor(readonly column: Column) {
    const [min, max] = column.type === 'text' ? [0, 0] : column.extent();
    this.origin = Math.abs(max - min) < Math.abs(min) ? min : 0;
  }

  update(): this {
    const { slots, cells } = this.column;
    const { origin } = this;
    const from = this.#end;
    fill(this.data, from, (this.#end = cells.end), (array) => {
      for (let slot = from; slot < cells.end; slot++)
        array[slot] = isNaN(slots[slot]) ? EMPTY : slots[slot] - origin;
    });
    return this;
  }
}

/** The vertices that two or three columns make. A row with an empty cell makes a vertex of NaN. */
export class Vertices {
  readonly series: Series[] = [];
  readonly #axes: readonly Column[];
  readonly #required: readonly Column[];
  readonly #groups: Column | undefined;
  readonly #byCategory: Series[] = [];
  #end = 0;

  /** A row needs a cell in the `required` columns too. `groups` splits the rows into a series for each category. */
  constructor(axes: readonly Column[], required: readonly Column[] = [], groups?: Column) {
    [this.#axes, this.#required, this.#groups] = [axes, [...axes, ...required], groups];
  }

  update(): this {
    const size = this.#axes.length;
    const { first, end } = this.#axes[0].cells;
    const axes = this.#axes.map(({ slots }) => slots);
    const required = this.#required.map(({ slots }) => slots);
    const groups = this.#groups?.slots;
    for (let slot = this.#end; slot < end; slot++) {
      const category = groups ? groups[slot] : 0;
      if (category !== category) continue;
      const series = (this.#byCategory[category] ??= this.#addSeries(groups ? 0 : end));
      const vertex = series.end++;
      if (series.end * size > series.points.length)
        series.points = atLeast(series.points as Float64Array, series.end * size);
      if (groups) (series.slots = atLeast(series.slots ?? new Uint32Array(), series.end))[vertex] = slot;
      const points = series.points as Float64Array;
      // It is NaN if any cell is.
      let zero = 0;
      for (let i = 0; i < required.length; i++) zero += required[i][slot] - required[i][slot];
      for (let axis = 0; axis < size; axis++) points[vertex * size + axis] = axes[axis][slot] + zero;
    }
    this.#end = end;
    for (const series of this.series) {
      if (!series.slots) series.first = first;
      else while (series.first < series.end && series.slots[series.first] < first) series.first++;
    }
    return this;
  }

  #addSeries(room: number): Series {
    const series = new Series(new Float64Array(room * this.#axes.length), this.#axes.length);
    series.end = 0;
    this.series.push(series);
    return series;
  }
}

/** A series as the sum of two floats for each number. */
export class Positions {
  readonly #series: Series;
  readonly #high = new VertexData(new Float32Array());
  /** Missing while floats lose nothing. */
  #low: VertexData | undefined;
  #end = 0;

  constructor(series: Series) {
    this.#series = series;
  }

  update(): Geometry['attributes'] {
    const { points, size, end } = this.#series;
    const [from, to] = [this.#end * size, (this.#end = end) * size];
    let exact = true;
    fill(this.#high, from, to, (high) => {
      for (let i = from; i < to; i++) if (Math.abs((high[i] = points[i]) - high[i]) > 0) exact = false;
    });
    const high = this.#high.array;
    if (!exact) this.#low ??= new VertexData(new Float32Array());
    const low = this.#low;
    if (low) {
      fill(low, from, to, (array) => {
        for (let i = from; i < to; i++) array[i] = points[i] - high[i];
      });
    }
    return { position: { data: this.#high, size }, low: low ? { data: low, size } : { value: [0, 0, 0, 1] } };
  }
}
