import type { ColumnType } from './column.js';
import { LEAST_TIMESTAMP, readDate, readNumericDate, type DateOrder } from './dates.js';
import { DECIMALS, readNumber, type Decimal } from './numbers.js';

/** What `<gl-data>`'s attributes say about how its cells are written. */
export interface CellOptions {
  decimal?: Decimal;
  dateOrder?: DateOrder;
  missing?: readonly string[];
  /** Such as `year: text`. */
  types?: readonly string[];
}

/** One way of writing numbers or dates. */
export interface Format {
  readonly type: 'number' | 'date';
  /** The value of the attribute that asks for it. */
  readonly setting?: Decimal | DateOrder;
  /** NaN for a cell that is not written this way. */
  read(cell: unknown): number;
  /** Matches the cells that the other format of its type may read differently. */
  readonly varies?: RegExp;
}

const numbers = (setting: Decimal): Format => ({
  type: 'number',
  setting,
  read: (cell) =>
    typeof cell === 'string'
      ? readNumber(cell, setting)
      : typeof cell === 'bigint' || Number.isFinite(cell)
        ? Number(cell)
        : NaN,
  varies: /[.,]/,
});

const dates = (setting: DateOrder): Format => ({
  type: 'date',
  setting,
  read: (cell) =>
    typeof cell === 'string'
      ? readDate(cell, setting)
      : cell instanceof Date || (typeof cell === 'number' && cell > LEAST_TIMESTAMP)
        ? +cell
        : NaN,
  varies: /^\s*\d\d?[-/.]\d/,
});

const NUMERIC_DATES: Format = { type: 'date', read: (cell) => readNumericDate(String(cell).trim()) };

/** The formats that a column may be in, the likeliest first. A column that fits none is text. */
export function formatsFor(name: string, { decimal, dateOrder }: CellOptions, type?: ColumnType): Format[] {
  return [
    // Only its name tells these from plain numbers.
    ...(type || /^(date|datum|fecha)$/i.test(name) ? [NUMERIC_DATES] : []),
    ...(decimal ? [decimal] : DECIMALS).map(numbers),
    ...(dateOrder ? [dateOrder] : (['dmy', 'mdy'] as const)).map(dates),
  ].filter((format) => format.type === (type ?? format.type));
}

const MISSING =
  /^(|n\.?\/?a\.?|nan|nat|null|none|nil|undefined|[-+]?inf(inity)?|[-–—.?:…]+|#[\w/]+[!?]|#n\/a|\\n)$/i;

/** Whether a cell among numbers or dates stands for no value. Among text, "NA" may be Namibia. */
export const isMissingValue = (cell: unknown): boolean =>
  cell instanceof Date ? isNaN(+cell) : MISSING.test(String(cell).trim());

/** Whether some text is a number or a date, however it is written. */
export const isValue = (cell: string): boolean => formatsFor('', {}).some(({ read }) => !isNaN(read(cell)));
