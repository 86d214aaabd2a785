import type { NumberList } from '../../core/values/numbers.js';
import type { Column } from '../data/column.js';

/** As many as fit the smallest textures in use. */
const MAX_CELLS = 2048 * 2048;

/** Where a grid's columns or rows lie, in data units. */
export interface GridAxis {
  centers: number[];
  /** One more than the centres. */
  edges: number[];
}

/** Values at the crossings of some x and y. */
export interface Grid {
  axes: [x: GridAxis, y: GridAxis];
  /** Row by row. A missing one is NaN. */
  values: ArrayLike<number>;
  /** For a table: one of its rows for each cell. */
  rows?: Uint32Array;
}

export function checkSize(width: number, height: number): void {
  if (width * height > MAX_CELLS || width + height > MAX_CELLS / 4)
    throw new Error(`${width} by ${height} is more than the limit of ${MAX_CELLS} cells`);
}

/** Cells of one size between two ends, which are the outer edges or, with `inset` 0, the outer centres. */
export function evenAxis(count: number, from: number, to: number, inset: 0 | 1): GridAxis {
  const step = (to - from) / (count - 1 + inset || 1);
  const along = (length: number, start: number): number[] =>
    Array.from({ length }, (_, i) => from + (i + start) * step);
  return { centers: along(count, inset / 2), edges: along(count + 1, (inset - 1) / 2) };
}

/** Without `bounds`, the value in row j and column i is at x = i and y = j. */
export function matrixGrid({ values, group }: NumberList, bounds: number[] | undefined, inset: 0 | 1): Grid {
  const counts = [group!, values.length / group!];

  const axes = counts.map((count, axis) =>
    bounds ? evenAxis(count, bounds[axis], bounds[axis + 2], inset) : evenAxis(count, -0.5, count - 0.5, 1),
  );
  return { axes: axes as Grid['axes'], values };
}

const gapsOf = (values: number[]): number[] => values.slice(1).map((value, i) => value - values[i]);
const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);
const unevenness = (gaps: number[]): number => -least(gaps.map((gap) => -gap)) / least(gaps);

/** Cells meet halfway between their values. Where most are evenly spaced, a wider gap is a hole. */
function axisThrough(distinct: number[]): GridAxis {
  const logs = distinct.map(Math.log);
  const isGeometric = 2 * unevenness(gapsOf(logs)) < unevenness(gapsOf(distinct)) - 1e-6;
  const places = isGeometric ? logs : distinct;
  const gaps = gapsOf(places);
  const step = gaps.length ? least(gaps) : 1;
  // Months differ in length by a ninth.
  const isRegular = 2 * gaps.filter((gap) => gap < 1.15 * step).length >= gaps.length;
  const reach = (gap = step): number => (isRegular && gap > 1.5 * step ? step : gap) / 2;
  const centers: number[] = [];
  const edges = [places[0] - reach(gaps[0])];
  places.forEach((place, i) => {
    centers.push(distinct[i]);
    edges.push(place + reach(gaps[i] ?? gaps[i - 1]));
    if (!(reach(gaps[i]) < gaps[i] / 2)) return;
    centers.push((distinct[i] + distinct[i + 1]) / 2);
    edges.push(places[i + 1] - step / 2);
  });
  return { centers, edges: isGeometric ? edges.map(Math.exp) : edges };
}

/** Rows that share a cell give it their mean. */
export function tableGrid(x: Column, y: Column, value: Column): Grid {
  const [xs, ys, given] = [x, y, value].map(({ values }) => values);
  const distinct = [xs, ys].map((values) => new Set(values).add(NaN));
  checkSize(distinct[0].size - 1, distinct[1].size - 1);
  // NaN is sorted last.
  const axes = distinct.map((set) => axisThrough([...Float64Array.from(set).sort().subarray(0, -1)]));
  const [columnOf, rowOf] = axes.map(({ centers }) => new Map(centers.map((center, i) => [center, i])));
  checkSize(columnOf.size, rowOf.size);
  const values = new Float64Array(columnOf.size * rowOf.size).fill(NaN);
  const [counts, rows] = [0, 1].map(() => new Uint32Array(values.length));
  for (let row = 0; row < given.length; row++) {
    const cell = rowOf.get(ys[row])! * columnOf.size + columnOf.get(xs[row])!;
    if (isNaN(cell + given[row])) continue;
    const replaces = !counts[cell]++ || value.type === 'text';
    values[cell] = replaces ? given[row] : values[cell] + (given[row] - values[cell]) / counts[cell];
    rows[cell] = row;
  }
  return { axes: axes as Grid['axes'], values, rows };
}

/** The least and the greatest of some numbers, and the least above zero. */
export function rangeOf(values: ArrayLike<number>): [min: number, max: number, minPositive: number] {
  let [min, max, minPositive] = [Infinity, -Infinity, Infinity];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
    if (value > 0 && value < minPositive) minPositive = value;
  }
  return [min, max, minPositive];
}
