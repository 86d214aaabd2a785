import type { Series } from '../shapes/series.js';

/** How a view shows a line whose x goes across the screen and whose y goes up it. */
export interface Columns {
  /** From x to a count of columns, which are narrower than a pixel. It rises or falls steadily, or gives NaN. */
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

/**
 * Picks the vertices that decide the picture of a series whose x never turns back: in each column of the screen the
 * first, the lowest, the highest and the last. This is the M4 method. Its cost follows the columns, not the vertices.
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

  /** The vertices to draw, in a list for each unbroken part of the line. */
  routes(columns: Columns): number[][] {
    const series = this.#series;
    const { points, size, first } = series;
    const [starts, ends] = [this.#starts, this.#ends];
    let stretch = search(0, ends.length, (i) => ends[i] > first);
    if (stretch === ends.length) return [];
    const across = (vertex: number): number => columns.at(points[vertex * size]);
    const up = (vertex: number): number => points[vertex * size + 1];
    // Columns are counted in the direction in which the series runs.
    const sign = across(ends.at(-1)! - 1) < across(Math.max(first, starts[stretch])) ? -1 : 1;
    const columnOf = (vertex: number): number => Math.floor(sign * across(vertex));
    const [left, right] = sign > 0 ? [columns.from, columns.to] : [-columns.to, -columns.from];

    const routes: number[][] = [];
    /** The column being drawn: its number, and its first, lowest, highest and last vertex. */
    let column = NaN;
    let kept: number[] = [];
    const flush = (): void => void routes.at(-1)?.push(...kept.splice(0).sort((a, b) => a - b));
    stretch = search(stretch, ends.length, (i) => columnOf(ends[i] - 1) >= left - 1);
    for (let step = 1, beyond = false; stretch < ends.length && !beyond; stretch++) {
      const [start, end] = [Math.max(first, starts[stretch]), ends[stretch]];
      // A vertex outside the view gives the segment that enters it.
      let from = routes.length
        ? start
        : Math.max(start, search(start, end, (i) => columnOf(i) >= left - 1) - 1);
      for (let joined = false, to; from < end && !beyond; from = to, joined = true) {
        const here = columnOf(from);
        const isPast = (vertex: number): boolean => columnOf(vertex) > here;
        beyond = here > right;
        // Most columns hold about as many vertices as the one before.
        for (to = from; to + step < end && !isPast(to + step); step *= 2) to += step;
        to = search(to + 1, Math.min(end, to + step), isPast);
        step = to - from;
        series.findExtremes(1, from, to);
        const { least, greatest } = series;
        // A gap within a column cannot be seen if the parts on its two sides overlap.
        if (here === column && up(least) <= up(kept[2]) && up(greatest) >= up(kept[1])) {
          if (up(least) < up(kept[1])) kept[1] = least;
          if (up(greatest) > up(kept[2])) kept[2] = greatest;
          kept[3] = to - 1;
          continue;
        }
        flush();
        if (!joined) routes.push([]);
        [column, kept] = [here, [from, least, greatest, to - 1]];
      }
    }
    flush();
    return routes;
  }
}
