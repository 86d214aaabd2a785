// Finds the table among what people save with it: titles and notes above, units under the names, and totals below.
import { isMissingValue, isValue } from './formats.js';

type Row = readonly string[];

/** How far down the names may be. */
const MAX_ROWS_ABOVE = 50;

export const isBlank = (row: Row): boolean => row.every((cell) => !cell.trim());

const filled = (row: Row): string[] => row.map((cell) => cell.trim()).filter(Boolean);
const isLabel = (cell = ''): boolean => !isMissingValue(cell) && !isValue(cell);

/** Tidies names, and tells apart those that repeat. A column with no name keeps none, and is left out. */
export function nameColumns(header: Row): string[] {
  const counts = new Map<string, number>();
  return header.map((cell) => {
    const name = cell.trim().replace(/\s+/g, ' ').normalize();
    const count = counts.set(name, (counts.get(name) ?? 0) + 1).get(name)!;
    return name && count > 1 ? `${name} ${count}` : name;
  });
}

/** Which of a file's first rows, none of them blank, has the names, and which is the first with data. */
export function findHeader(rows: readonly Row[], isFirst: boolean): [header: number, body: number] {
  // The later of the fuller rows are surely data.
  const median = rows.map((row) => filled(row).length).sort((a, b) => a - b)[rows.length >> 1];
  const full = rows.filter((row) => filled(row).length >= median);
  const late = full.slice(full.length >> 1);
  const width = Math.max(...late.map((row) => row.length));
  const columnsWhere = (test: (cell: string) => boolean): number[] =>
    [...Array(width).keys()].filter(
      (at) => late.filter((row) => test(row[at] ?? '')).length * 2 > late.length,
    );
  const numeric = columnsWhere(isValue);
  const used = columnsWhere((cell) => !!cell.trim());
  // A data frame's first column, its index, has no name.
  const labels = (row: Row, columns: number[], test: (cell: string) => boolean): boolean =>
    columns.every((at) => test(row[at] ?? '') || (!at && columns.length > 1 && !row[0].trim()));
  const above = rows.slice(0, MAX_ROWS_ABOVE);
  const covers = (row: Row): boolean =>
    labels(row, used, (cell) => !!cell.trim()) && !(row[0][0] === '#' && row.length !== width);
  const distinct = (row: Row): boolean => new Set(filled(row)).size === filled(row).length;
  const named = (row: Row): boolean => covers(row) && labels(row, numeric, isLabel);
  let header = above.findIndex(named);
  // Names may be years, so a row of text far below the first full one is no header but a slip.
  if (header < 0 || above.slice(0, header).filter(covers).length > (width > 2 ? 0 : header))
    header = Math.max(0, above.findIndex(covers));
  // The names of groups repeat over the columns that they span.
  const next = rows[header + 1] ?? [''];
  if (numeric.length && !distinct(rows[header]) && named(next) && distinct(next)) header++;
  if (isFirst) header = 0;
  const below = rows[header + 1] ?? [];
  const isUnits =
    numeric.some((at) => isLabel(below[at])) &&
    !below.some((cell) => isValue(cell) || /(^|\s)[-+]?\d/.test(cell)) &&
    (numeric.length > 1 ||
      filled(below).every((cell) => /^[[(]/.test(cell)) ||
      filled(below).length < used.length);
  const isDashes = filled(below).every((cell) => /^[-=:]+$/.test(cell));
  return [header, header + (isUnits || isDashes ? 2 : 1)];
}

/** Whether a row at the end of a table is a note or a total. `isCategory` tells if rows above have a label too. */
export function isFooter(row: Row, width: number, isCategory: (label: string) => boolean): boolean {
  const [label, ...rest] = filled(row);
  if (/^((grand )?totals?|sum(me)?|gesamt|合计|合計):?$/i.test(label)) return !isCategory(label);
  return label.startsWith('```') || (width > 1 && !!row[0] && !rest.length && isLabel(label));
}
