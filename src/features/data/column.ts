import { Series } from '../shapes/series.js';
import { MAX_CATEGORIES } from './limits.js';

export type ColumnType = 'number' | 'date' | 'text';

const DAY = 86_400_000;

/** Names match whatever their case, spaces, hyphens and underscores. */
export const bareName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** A table's column. Every cell is held as a number: a date's milliseconds, or the index of a text's category. */
export class Column {
  type: ColumnType = 'number';
  /** Whether the author has given its type. */
  typed = false;
  /** The cells, by slot. An empty one is NaN. */
  cells = new Series(new Float64Array(), 1);
  categories: string[] = [];
  /** Whether its dates were written with no zone, and so are to be shown in UTC, as they were read. */
  utc = true;
  /** The width of codes such as 00501. */
  digits = 0;
  /** Why it is text, if it looks like numbers or dates. */
  fault: Error | undefined;
  /** Whether the fault is that its cells can be read in two ways. */
  ambiguous = false;

  /** By the text as it was written, and as it is shown. */
  #indices = new Map<unknown, number>();

  constructor(readonly name: string) {}

  get slots(): Float64Array {
    return this.cells.points as Float64Array;
  }

  /** The cells, by row. It is a view, which holds until the table changes. */
  get values(): Float64Array {
    return this.slots.subarray(this.cells.first, this.cells.end);
  }

  extent(): [min: number, max: number] {
    return this.cells.extent();
  }

  /** The number that stands for a cell of text. */
  categoryOf(cell: unknown): number {
    const { categories } = this;
    // Past the limit they are names or notes, which seldom repeat and are not worth a map.
    const indices = categories.length > MAX_CATEGORIES ? undefined : this.#indices;
    let index = indices?.get(cell);
    if (index !== undefined) return index;
    const text = (cell instanceof Date ? (cell.toJSON() ?? '') : String(cell ?? '')).trim().normalize();
    index = text && cell === cell ? (indices?.get(text) ?? categories.push(text) - 1) : NaN;
    indices?.set(cell, index).set(text, index);
    return index;
  }

  /** Moves the rows to the first slots, which frees those of the dropped ones. */
  compact(): void {
    const { slots, categories } = this;
    const { first, end } = this.cells;
    this.cells = new Series(slots.copyWithin(0, first, end), 1);
    this.cells.end = end - first;
    // Fewer are kept, so that each keeps its colour.
    if (categories.length <= MAX_CATEGORIES) return;
    this.categories = [];
    this.#indices = new Map();
    for (let slot = 0; slot < end - first; slot++) slots[slot] = this.categoryOf(categories[slots[slot]]);
  }

  /** A row's cell as a reader should see it, in a language such as `de`. */
  format(row: number, locale?: string): string {
    const value = this.values[row];
    if (isNaN(value)) return '';
    if (this.type === 'text') return this.categories[value];
    if (this.type === 'number') {
      if (this.digits && value >= 0 && !(value % 1)) return String(value).padStart(this.digits, '0');
      // A 32-bit float has 7 good digits. Years are not grouped.
      const maximumSignificantDigits = value % 1 && Math.fround(value) === value ? 7 : 15;
      return value.toLocaleString(locale, { maximumSignificantDigits, useGrouping: Math.abs(value) >= 1e4 });
    }
    const timed = !this.utc || value % DAY ? 'numeric' : undefined;
    return new Date(value).toLocaleString(locale, {
      timeZone: this.utc ? 'UTC' : undefined,
      year: 'numeric',
      month: 'short',
      day: 'numeric',
      hour: timed,
      minute: timed,
      second: value % 60_000 ? 'numeric' : undefined,
      fractionalSecondDigits: value % 1000 ? 3 : undefined,
    });
  }
}
