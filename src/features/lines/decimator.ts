import type { Series } from '../shapes/series.js';
import type { Run } from './run.js';

/** How a view shows a line whose x goes across the screen and whose y goes up it. */
export interface Columns {
  /** From x to a count of columns, which are pixels or parts of them. It rises or falls steadily, or gives NaN. */
  at(x: number): number;
  /** The first and last column that can be seen. */
  from: number;
  to: number;
  /** Whether a vertex has a place. It is missing if all do. */
  shows?(x: number, y: number): boolean;
  /** Tells apart the ways in which `shows` may answer. */
  key: string;
}

/** The first index from `from` for which a test holds, or `to`. It must hold for all that follow. */
function search(from: number, to: number, test: (index: number) => boolean): number {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (test(middle)) to = middle;
    else from = middle + 1;
  }
  return from;
}

/** The same, in a few steps if the answer is near a guess. */
function searchNear(guess: number, from: number, to: number, test: (index: number) => boolean): number {
  let high = Math.min(guess, to);
  let low = high;
  for (let step = 1; high < to && !test(high); step *= 2) high = Math.min(to, (low = high + 1) + step);
  for (let step = 1; low > from && test(low - 1); step *= 2) low = Math.max(from, (high = low - 1) - step);
  return search(low, high, test);
}

/** The vertices of a series that are in one column of the screen. */
interface Bucket {
  column: number;
  first: number;
  lowest: number;
  highest: number;
  last: number;
  /** Whether the line comes to it from the bucket before. */
  joined: boolean;
}

/**
 * Reduces a series whose x never turns back to what a view can show of it: in each column of pixels, the way in,
 * the lowest and highest vertex, and the way out, as in the M4 method. The cost follows the columns, not the vertices.
 */
export class Decimator {
  readonly #series: Series;
  /** The first vertex of each stretch between gaps, and the one after its last. */
  #starts: number[] = [];
  #ends: number[] = [];
  /** The last vertices from which x rises, and from which it falls. */
  #rise = -1;
  #fall = -1;
  #seen: number;
  #key = '';

  constructor(series: Series) {
    this.#series = series;
    this.#seen = series.first;
  }

  /** Takes in new vertices, and returns whether the series can be decimated. */
  update({ shows, key }: Columns): boolean {
    const { points, size, first, end } = this.#series;
    if (key !== this.#key) [this.#starts, this.#ends, this.#seen, this.#key] = [[], [], first, key];
    const [starts, ends] = [this.#starts, this.#ends];
    let last = (ends.at(-1) ?? NaN) - 1;
    for (let vertex = this.#seen; vertex < end; vertex++) {
      const x = points[vertex * size];
      const y = points[vertex * size + 1];
      if (x - x + y - y !== 0 || (shows && !shows(x, y))) continue;
      if (last === vertex - 1) ends[ends.length - 1]++;
      else ends[starts.push(vertex) - 1] = vertex + 1;
      if (last >= 0 && x > points[last * size]) this.#rise = last;
      if (last >= 0 && x < points[last * size]) this.#fall = last;
      last = vertex;
    }
    this.#seen = end;
    return Math.min(this.#rise, this.#fall) < first;
  }

  /** What to draw, as a run with NaN for its gaps. */
  run(columns: Columns): Run {
    const series = this.#series;
    const { points, size } = series;
    const up = (vertex: number): number => points[vertex * size + 1];
    const [out, slots]: number[][] = [[], []];
    const add = (vertex: number, x = points[vertex * size]): void => {
      out.push(x, up(vertex));
      if (size > 2) out.push(points[vertex * size + 2]);
      slots.push(series.slots?.[vertex] ?? vertex);
    };
    this.#buckets(columns).forEach((bucket, i, buckets) => {
      const { column, first, lowest, highest, last, joined } = bucket;
      const [early, late] = lowest < highest ? [lowest, highest] : [highest, lowest];
      const next = buckets[i + 1];
      if (i && !joined) add(first, NaN);
      const isSparse = last - first < 4;
      // From the very next column, any way in looks the same.
      if (isSparse || !joined || buckets[i - 1].column < column - 1) add(first);
      const x = isSparse ? NaN : this.#middleOf(bucket, columns);
      // One upright stroke fills a column, where strokes between the true vertices would leave streaks.
      const rises =
        Math.abs(out[out.length - size + 1] - up(lowest)) <
        Math.abs(out[out.length - size + 1] - up(highest));
      if (isNaN(x)) for (const vertex of [early, late]) add(vertex);
      else for (const vertex of rises ? [lowest, highest] : [highest, lowest]) add(vertex, x);
      if (isSparse || !next?.joined || next.column > column + 1) add(last);
    });
    return { points: out, slots };
  }

  /** The x in the middle of a column that the line goes up and down in. NaN if it only passes through. */
  #middleOf({ first, lowest, highest, last }: Bucket, { at }: Columns): number {
    const series = this.#series;
    const { points, size } = series;
    const rise = (from: number, to: number): number =>
      Math.abs(points[to * size + 1] - points[from * size + 1]);
    const height = rise(lowest, highest);
    if (rise(first, last) * 2 >= height) {
      series.findExtremes(1, first, (first + last + 1) >> 1);
      if (rise(series.least, series.greatest) <= 0.75 * height) return NaN;
    }
    const [from, to] = [points[first * size], points[last * size]];
    const share = (Math.floor(at(from)) + 0.5 - at(from)) / (at(to) - at(from));
    return from + (to - from) * (Math.min(1, Math.max(0, share)) || 0);
  }

  /** Those in view, and one on each side, for the segments that enter and leave it. */
  #buckets(columns: Columns): Bucket[] {
    const series = this.#series;
    const { points, size, first } = series;
    const [starts, ends] = [this.#starts, this.#ends];
    const buckets: Bucket[] = [];
    let stretch = search(0, ends.length, (i) => ends[i] > first);
    if (stretch === ends.length) return buckets;
    const across = (vertex: number): number => Math.floor(columns.at(points[vertex * size]));
    const up = (vertex: number): number => points[vertex * size + 1];
    // Columns are counted in the direction in which the series runs.
    const sign = across(ends.at(-1)! - 1) < across(Math.max(first, starts[stretch])) ? -1 : 1;
    const [left, right] = sign > 0 ? [columns.from, columns.to] : [-columns.to, -columns.from];
    let column = left - 1;
    const isPast = (vertex: number): boolean => sign * across(vertex) > column;

    stretch = search(stretch, ends.length, (i) => isPast(ends[i] - 1));
    for (let count = 1; stretch < ends.length && column <= right; stretch++) {
      const [start, end] = [Math.max(first, starts[stretch]), ends[stretch]];
      let from = buckets.length ? start : Math.max(start, search(start, end, isPast) - 1);
      for (let joined = false; from < end && column <= right; from += count, joined = true) {
        column = sign * across(from);
        // Most columns hold about as many vertices as the one before.
        count = searchNear(from + count, from + 1, end, isPast) - from;
        series.findExtremes(1, from, from + count);
        const { least: lowest, greatest: highest } = series;
        const last = from + count - 1;
        const before = buckets.at(-1);
        // A gap within a column cannot be seen if the parts on its two sides overlap.
        if (
          before?.column === column &&
          up(lowest) <= up(before.highest) &&
          up(highest) >= up(before.lowest)
        ) {
          if (up(lowest) < up(before.lowest)) before.lowest = lowest;
          if (up(highest) > up(before.highest)) before.highest = highest;
          before.last = last;
        } else buckets.push({ column, first: from, lowest, highest, last, joined });
      }
    }
    return buckets;
  }
}
