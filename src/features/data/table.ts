import { atLeast } from '../../core/scene/types.js';
import type { Rows } from '../shapes/plot.js';
import { ColumnReader } from './column-reader.js';
import { bareName, type Column } from './column.js';
import type { CellOptions } from './formats.js';
import { checkLimit, MAX_CELLS, MAX_COLUMNS, MAX_ROWS } from './limits.js';
import type { Decimal } from './numbers.js';

/** Some rows, as the cells of each column. */
export interface Batch {
  length: number;
  columns: Map<string, ArrayLike<unknown>>;
}

/** Dropped rows keep their slots until they outnumber both this and the rows that are left. */
const MIN_COMPACTED = 1024;
const MAX_LISTED = 40;

/** Columns of the same length. Rows are added at the end and dropped from the start, but never changed. */
export class Table implements Rows {
  first = 0;
  /** One past the slot of the last row. */
  end = 0;
  dropped = 0;
  /** The decimal mark to assume where the cells leave it open, if any. */
  usualDecimal: Decimal | undefined = '.';
  /** Follows the error for a column that is missing. */
  advice = '';
  readonly #readers = new Map<string, ColumnReader>();
  readonly #options: CellOptions;

  constructor(
    options: CellOptions = {},
    readonly announce = (): void => {},
  ) {
    this.#options = options;
  }

  get length(): number {
    return this.end - this.first;
  }

  get names(): string[] {
    return [...this.#readers.keys()];
  }

  /** Throws if there is no such column. */
  column(name: string): Column {
    const { names } = this;
    const found = names.includes(name) ? name : names.find((other) => bareName(other) === bareName(name));
    if (found !== undefined) return this.#readers.get(found)!.column;
    const listed = names.slice(0, MAX_LISTED).map((other) => `"${other.slice(0, MAX_LISTED)}"`);
    if (names.length > MAX_LISTED) listed.push('…');
    throw new Error(
      `there is no column "${name}"; the table has ${listed.join(', ') || 'none'}${this.advice}`,
    );
  }

  /** A column of numbers or dates. Throws for any other. */
  numeric(name: string): Column {
    const column = this.column(name);
    if (column.type !== 'text') return column;
    const example = `such as "${column.categories[0]?.slice(0, MAX_LISTED)}"`;
    throw (
      column.fault ?? new Error(`the column "${column.name}" holds text, ${example}, not numbers or dates`)
    );
  }

  /** Adds rows, which `settle` must follow before they are used. */
  add({ length, columns }: Batch): void {
    const readers = this.#readers;
    const start = this.end;
    const width = new Set([...readers.keys(), ...columns.keys()]).size;
    checkLimit(width, MAX_COLUMNS, 'columns');
    checkLimit(this.length + length, MAX_ROWS, 'rows');
    checkLimit((this.length + length) * width, MAX_CELLS, 'cells');
    for (const name of columns.keys())
      if (!readers.has(name)) readers.set(name, new ColumnReader(name, this.#options));
    this.end += length;
    for (const [name, reader] of readers) {
      const { cells, slots } = reader.column;
      cells.points = atLeast(slots, this.end, start ? 1.5 : 1).fill(NaN, cells.end, this.end);
      [cells.first, cells.end] = [this.first, this.end];
      if (columns.has(name)) reader.read(columns.get(name)!, start);
    }
  }

  /**
   * Fixes each column's format. Where that is not the one first tried, it reads the rows from `start` again,
   * and yields after each batch.
   */
  *settle(batches: () => Iterable<Batch>, start = 0): Generator<void> {
    const readers = [...this.#readers.values()];
    for (;;) {
      let stale = readers.filter(({ stale }) => stale);
      if (!stale.length) for (const reader of readers) reader.decide(readers, this.usualDecimal);
      stale = readers.filter(({ stale }) => stale);
      if (!stale.length) break;
      for (const reader of stale) reader.stale = false;
      let at = start;
      for (const { length, columns } of batches()) {
        for (const reader of stale) reader.read(columns.get(reader.column.name) ?? [], at);
        at += length;
        yield;
      }
    }
    for (const reader of readers) {
      if (!reader.settled) reader.explain(this.#options);
      reader.settled = true;
    }
  }

  /** Adds rows to those that it has. Returns an error if some cell did not fit its column, and was left empty. */
  append(batch: Batch, maxRows = Infinity): Error | undefined {
    this.trim(Math.max(0, maxRows - batch.length));
    const start = this.end;
    const names = new Map(this.names.map((name) => [bareName(name), name]));
    const nameFor = (name: string): string =>
      this.#readers.has(name) ? name : (names.get(bareName(name)) ?? name);
    const columns = new Map([...batch.columns].map(([name, cells]) => [nameFor(name), cells]));
    this.add({ ...batch, columns });
    Array.from(this.settle(() => [{ ...batch, columns }], start));
    return [...this.#readers.values()].find(({ misfit }) => misfit)?.misfit;
  }

  /** Drops the oldest rows until no more than `limit` are left. Returns whether it dropped any. */
  trim(limit: number): boolean {
    const excess = this.length - limit;
    if (excess <= 0) return false;
    this.dropped += excess;
    this.first += excess;
    const compacts = this.first > Math.max(this.length, MIN_COMPACTED);
    for (const { column } of this.#readers.values()) {
      column.cells.first = this.first;
      if (compacts) column.compact();
    }
    if (compacts) [this.first, this.end] = [0, this.length];
    return true;
  }
}
