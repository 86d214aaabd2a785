import { SharedError } from '../../core/dom/problems.js';
import { bareName, Column, type ColumnType } from './column.js';
import { hasZone } from './dates.js';
import { formatsFor, isMissingValue, type CellOptions, type Format } from './formats.js';

const MAX_QUOTED = 40;

const cellAt = (row: number, cell: unknown): string =>
  `row ${row + 1} has "${String(cell).trim().slice(0, MAX_QUOTED)}"`;

const CHOICES = {
  number: 'decimal="." or decimal=","',
  date: 'date-order="dmy" or date-order="mdy"',
};

/** Turns a column's cells into numbers, and finds out from them how they are written. */
export class ColumnReader {
  readonly column: Column;
  /** Whether the cells read so far must be read again, since a later one has ruled out their format. */
  stale = false;
  /** Once set, a cell that does not fit is left empty and noted in `misfit`, as the others cannot be read again. */
  settled = false;
  misfit: Error | undefined;

  /** Those that no cell has ruled out. The first is in use. */
  readonly #formats: Format[];
  readonly #missing: ReadonlySet<string> | undefined;
  /** Whether some cell has been a value. */
  #filled = false;
  /** A cell that the first two formats read differently. */
  #doubt: string | undefined;
  /** The cell that ruled out the format which had fitted the most rows. */
  #blame = '';
  #blamedRow = -1;

  constructor(name: string, options: CellOptions) {
    const typed = options.types?.map((item) => item.split(/:(?=[^:]*$)/).map(bareName));
    const type = typed?.find(([other]) => other === bareName(name))?.[1] as ColumnType | undefined;
    this.column = new Column(name);
    this.column.typed = !!type;
    this.#formats = formatsFor(name, options, type);
    this.#missing = options.missing && new Set(options.missing);
  }

  /** The format that its cells have shown it to be in, if they have ruled out the other of its type. */
  get proven(): Format | undefined {
    return this.#filled && this.#formats[0]?.setting && !this.#rival ? this.#formats[0] : undefined;
  }

  get #rival(): Format | undefined {
    const formats = this.#formats;
    return formats[0]?.setting && formats[1]?.type === formats[0].type ? formats[1] : undefined;
  }

  /** Reads cells into the slots from `start` on. */
  read(cells: ArrayLike<unknown>, start: number): void {
    const { column } = this;
    const fixed = this.settled && this.#filled;
    while (this.#formats.length && !this.#readValues(cells, start, fixed)) {
      this.stale ||= start > 0 && !this.settled;
      this.#formats.shift();
      this.#doubt = undefined;
      this.#filled = false;
    }
    column.type = this.#formats.at(0)?.type ?? 'text';
    if (column.type !== 'text') return;
    const { slots } = column;
    for (let i = 0; i < cells.length && !this.stale; i++)
      slots[start + i] = this.#isListedAsMissing(cells[i]) ? NaN : column.categoryOf(cells[i]);
  }

  /**
   * Decides between two formats that fit every cell, by the table's other columns or else by `usual`. If it
   * cannot, the column is left as text, with a fault.
   */
  decide(others: readonly ColumnReader[], usual: Format['setting']): void {
    const formats = this.#formats;
    const doubt = this.#doubt;
    if (!doubt || !this.#rival) return;
    const { type } = formats[0];
    const proven = new Set(others.flatMap(({ proven }) => (proven?.type === type ? [proven.setting] : [])));
    // No country writes the month first with dots.
    const fallback = type === 'number' ? usual : /"\d+\./.test(doubt) ? 'dmy' : undefined;
    const setting = proven.size === 1 ? [...proven][0] : fallback;
    this.#doubt = undefined;
    if (setting === formats[0].setting) return void formats.splice(1, 1);
    formats.splice(0, setting ? 1 : Infinity);
    this.stale = true;
    this.column.ambiguous = !setting;
    if (!setting) this.#fail(`can be read in two ways: ${doubt}; set ${CHOICES[type]} on <gl-data>`);
  }

  /** Explains a column that is text although most of it is not. Call once its cells have been read for good. */
  explain(options: CellOptions): void {
    const { type, categories, fault, slots, cells } = this.column;
    if (type !== 'text' || fault || this.#blamedRow < 0) return;
    const sample = categories.slice(0, 200);
    const fitting = ({ read }: Format): number => sample.filter((cell) => !isNaN(read(cell))).length;
    const best = formatsFor('', options).reduce((a, b) => (fitting(b) > fitting(a) ? b : a));
    if (fitting(best) * 2 <= sample.length) return;
    // The first rows are the ones that a later format may have been ruled out by.
    const odd = sample.findIndex((cell) => isNaN(best.read(cell)) && !isMissingValue(cell));
    const blame = odd < 0 ? this.#blame : cellAt(slots.indexOf(odd) - cells.first, sample[odd]);
    this.#fail(`is not all ${best.type}s: ${blame}; correct it, or set missing or types on <gl-data>`);
  }

  #fail(problem: string): void {
    this.column.fault = new SharedError(`the column "${this.column.name}" ${problem}`);
  }

  #isListedAsMissing(cell: unknown): boolean {
    return !!this.#missing?.has(String(cell).trim());
  }

  /** Returns whether the format in use fits them. */
  #readValues(cells: ArrayLike<unknown>, start: number, fixed: boolean): boolean {
    const { column } = this;
    const { slots } = column;
    const { read, varies, type } = this.#formats[0];
    const firstRow = start - column.cells.first;
    let rival = varies && this.#rival;
    for (let i = 0; i < cells.length; i++) {
      const cell = cells[i];
      const listed = this.#missing && this.#isListedAsMissing(cell);
      const value = (slots[start + i] = listed ? NaN : read(cell));
      if (value !== value) {
        if (listed || cell === '' || isMissingValue(cell)) continue;
        const blame = cellAt(firstRow + i, cell);
        if (firstRow + i > this.#blamedRow) [this.#blamedRow, this.#blame] = [firstRow + i, blame];
        if (!fixed) return false;
        this.misfit ??= new Error(`the column "${column.name}" holds ${type}s, but ${blame}`);
      } else if (!this.#filled) {
        this.#filled = true;
        column.utc = !(typeof cell === 'string' ? hasZone(cell) : varies);
      }
      if (value !== value || typeof cell !== 'string') continue;
      if (cell[0] === '0' && !column.digits && /^0\d+$/.test(cell)) column.digits = cell.length;
      if (rival && varies!.test(cell)) {
        const other = rival.read(cell);
        if (other !== other) rival = void this.#formats.splice(1, 1);
        else if (other !== value) this.#doubt ??= cellAt(firstRow + i, cell);
      }
    }
    return true;
  }
}
