import { isList, refuse } from '../../core/values/text.js';
import { nameColumns } from './header.js';
import { checkLimit, MAX_COLUMNS, MAX_ROWS } from './limits.js';
import type { Batch } from './table.js';

/** An object for each row, or a list for each column, or lists of cells of which the first has the names. */
export type TableInput = readonly object[] | object;

/** Longer lists inside a row, such as a polygon's corners, are left out. */
const MAX_NESTED_ITEMS = 4;
const MAX_DEPTH = 4;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !(value instanceof Date);

/** Nested values get names such as `geometry.coordinates.0`. */
export function fromRows(rows: readonly unknown[]): Batch {
  const columns = new Map<string, unknown[]>();
  const { length } = rows;
  const take = (record: Record<string, unknown>, row: number, prefix: string, depth: number): void => {
    for (const key in record) {
      const value = record[key];
      const name = prefix + key;
      if (!isRecord(value)) {
        let cells = columns.get(name);
        if (!cells) {
          checkLimit(columns.size + 1, MAX_COLUMNS, 'columns');
          columns.set(name, (cells = []));
        }
        cells[row] = value;
      } else if (depth < MAX_DEPTH && !(isList(value) && value.length > MAX_NESTED_ITEMS))
        take(value, row, `${name}.`, depth + 1);
    }
  };
  checkLimit(length, MAX_ROWS, 'rows');
  rows.forEach((record, row) => {
    if (isRecord(record)) take(record, row, '', 1);
    else if (record !== null && record !== undefined) refuse(record, 'is not a row, such as { x: 1, y: 2 }');
  });
  return { length, columns };
}

/** Rows of cells, in the order of the names. */
export const fromCells = (names: readonly string[], rows: readonly (readonly unknown[])[]): Batch => ({
  length: rows.length,
  columns: new Map(names.flatMap((name, at) => (name ? [[name, rows.map((row) => row[at])]] : []))),
});

/**
 * The rows of a table, or its columns, whichever way they were given. Only `append`, which passes the names
 * that the table has, may give a single row, or lists of cells with no names.
 */
export function unwrap(input: unknown, names?: readonly string[]): unknown[] | Batch {
  if (Array.isArray(input)) {
    if (!isList(input[0])) return input;
    if (!names?.length && !input[0].every((name) => typeof name === 'string'))
      refuse(input[0], 'is not the names of the columns, which the first row must be');
    return names?.length
      ? fromCells(names, input)
      : fromCells(nameColumns(input[0] as string[]), input.slice(1));
  }
  const entries = isRecord(input) && !isList(input) ? Object.entries(input) : refuse(input, 'is not a table');
  const lists = entries.filter((entry): entry is [string, unknown[]] => isList(entry[1]));
  // Web services wrap their rows, as in { "data": [] }.
  const wrapped = lists.filter(([, list]) => isRecord(list[0]));
  if (wrapped.length === 1) return unwrap(wrapped[0][1], names);
  if (names && lists.length < entries.length) return [input];
  if (wrapped.length || lists.length < entries.length)
    throw new Error('it is not a table: give a list of rows, or an object with a list for each column');
  const length = lists[0]?.[1].length ?? 0;
  const uneven = lists.find(([, list]) => list.length !== length);
  if (uneven)
    throw new Error(`"${uneven[0]}" has ${uneven[1].length} cells, but "${lists[0][0]}" has ${length}`);
  return { length, columns: new Map(lists) };
}

export function toBatch(input: unknown, names?: readonly string[]): Batch {
  const rows = unwrap(input, names);
  return Array.isArray(rows) ? fromRows(rows) : rows;
}
