import { checkLength, readNumber, refuseDecimalComma, scanNumbers } from './scan.js';
import { isList, isMissing, refuse, tidy } from './text.js';

export type NumberArray =
  | number[]
  | Float32Array
  | Float64Array
  | Int8Array
  | Int16Array
  | Int32Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array;

export interface NumberList {
  values: NumberArray;
  /** How many numbers are in each group, if the text or nested arrays make groups of one size. */
  group?: number;
}

const MAX_DEPTH = 8;

/** A list of any length, in which NaN is allowed. A typed array is passed through, not copied. */
export function parseNumberList(value: unknown): NumberList {
  if (typeof value === 'string') return scanNumbers(value);
  if (isList(value) && !Array.isArray(value) && typeof value[0] !== 'bigint') return { values: value };
  const values: number[] = [];
  const sizes = new Set<number>();

  const flatten = (list: unknown[], depth: number): void => {
    if (depth > MAX_DEPTH) refuse(value, 'is nested too deeply');
    checkLength(values.length + list.length, value);
    let size = 0;
    for (let i = 0; i < list.length; i++) {
      const item = list[i];
      if (isList(item)) flatten(item, depth + 1);
      else {
        values.push(readItem(item));
        size++;
      }
    }
    if (size) sizes.add(depth && size);
  };

  flatten(isList(value) ? value : [value], 0);
  if (sizes.size > 1) {
    // A row that is missing becomes a gap as long as the others.
    const rows = value as unknown[];
    const model = rows.find((row) => !isMissingRow(row));
    if (isList(model)) {
      const gap = Array.from(model, () => NaN);
      values.length = 0;
      sizes.clear();
      flatten(
        Array.from(rows, (row) => (isMissingRow(row) ? gap : row)),
        0,
      );
    }
  }
  return { values, group: (sizes.size === 1 && [...sizes][0]) || undefined };
}

/** Splitting an empty line of a table gives one empty cell. */
const isMissingRow = (row: unknown): boolean => isMissing(isList(row) && row.length === 1 ? row[0] : row);

function readItem(item: unknown): number {
  if (typeof item === 'number') return Math.abs(item) === Infinity ? refuse(item, 'is not finite') : item;
  if (isMissing(item)) return NaN;
  if (typeof item === 'string') return readNumber(tidy(item));
  return typeof item === 'bigint' || item instanceof Date ? Number(item) : refuse(item, 'is not a number');
}

/** A short list of `min` to `max` finite numbers. */
export function parseNumbers(value: unknown, min: number, max: number): number[] {
  let numbers = typeof value === 'number' ? [value] : (value as number[]);
  if (!Array.isArray(numbers) || numbers.length > max || !allFinite(numbers)) {
    numbers = parseNumberList(value).values as number[];
    if (!allFinite(numbers)) refuse(value, 'has a part that is not a finite number');
  }
  const { length } = numbers;
  if (length < min || length > max) {
    if (length > max && typeof value === 'string' && /^[^.]*\d,\d+[ ;][^.]*$/.test(value.slice(0, 99))) {
      refuseDecimalComma(value);
    }
    refuse(value, `needs ${min < max ? `${min} to ${max}` : min} numbers, not ${length}`);
  }
  return Array.isArray(numbers) ? numbers.slice() : Array.from(numbers);
}

function allFinite(numbers: number[]): boolean {
  for (let i = 0; i < numbers.length; i++) if (!Number.isFinite(numbers[i])) return false;
  return true;
}
