import { parseNumberList, type NumberArray, type NumberList } from '../../core/values/numbers.js';
import { isList, isMissing } from '../../core/values/text.js';

/** The lengths of the nested arrays that numbers came from: how many rows, and how many items in each. */
export const nestings = new WeakMap<NumberArray, [rows: number, items: number]>();

export const isBytes = (values: unknown): boolean =>
  values instanceof Uint8Array || values instanceof Uint8ClampedArray;

function nest(values: NumberArray, nesting?: [number, number]): NumberList {
  if (nesting) nestings.set(values, nesting);
  return { values };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The number parser is more lenient, and its errors are clearer.
    return text;
  }
}

/** A texture's numbers. Nested arrays are its rows, which hold numbers or else an array for each texel. */
export function parseTexels(value: unknown): NumberList {
  const rows = typeof value === 'string' && /^\s*\[\s*\[/.test(value) ? parseJson(value) : value;
  const first: unknown = Array.isArray(rows) && rows.find((row) => !isMissing(row));
  // What the property returned keeps its nesting if it is assigned again.
  if (!Array.isArray(rows) || !isList(first))
    return nest(parseNumberList(rows).values, nestings.get(rows as NumberArray));
  const { length } = first;
  const odd = rows.findIndex((row) => !isMissing(row) && row.length !== length);
  if (odd >= 0)
    throw new Error(`row ${odd + 1} has a length of ${rows[odd].length ?? 1}, and the first of ${length}`);
  // One list of numbers or of texels, in which the number parser fills the gaps.
  const items = Array.from(rows, (row) => Array.from(isMissing(row) ? { length } : row)).flat();
  const { values } = parseNumberList(items);
  return nest(isBytes(first) ? Uint8Array.from(values) : values, [rows.length, length]);
}
