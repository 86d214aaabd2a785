import { dsvFormat } from 'd3-dsv';
import { isValue } from './formats.js';
import { findHeader, isBlank, isFooter, nameColumns } from './header.js';
import { checkLimit, MAX_COLUMNS, MAX_ROW_CHARACTERS } from './limits.js';
import { fromCells } from './objects.js';
import type { Batch, Table } from './table.js';

export interface LayoutOptions {
  delimiter?: string;
  skipLines?: number;
}

/** Where they tie, the first wins: decimal commas split a file with semicolons just as evenly. */
const DELIMITERS = ['\t', ';', '|', ','];
/** The layout is worked out from this many rows. */
const SAMPLE_ROWS = 200;
/** This many rows are held back, in case they are the last. */
const MAX_FOOTER_ROWS = 20;
const QUOTED = '"[^"]*(?:""[^"]*)*"(?!")';

const escaped = (delimiter: string): string => `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;

function split(text: string, delimiter: string): string[][] {
  // d3-dsv keeps to the standard, which allows no spaces round quotes.
  if (/ "|" /.test(text))
    text = text.replace(new RegExp(`(^|[\\r\\n${escaped(delimiter)}]) *(${QUOTED}) *`, 'g'), '$1$2');
  return dsvFormat(delimiter).parseRows(text, (row) => (isBlank(row) ? null : row));
}

/** The delimiter that gives the most rows the same number of cells. */
function guessDelimiter(text: string): string {
  const sample = text.split(/[\r\n]+/, SAMPLE_ROWS).join('\n');
  const scores = DELIMITERS.map((delimiter) => {
    const counts = [0];
    for (const { length } of split(sample, delimiter))
      if (length > 1) counts[length] = (counts[length] ?? 0) + 1;
    return counts.reduce((most, count) => Math.max(most, count));
  });
  // A title or a note may have a comma where it has no other delimiter.
  const best = Math.max(...scores);
  return best ? DELIMITERS[scores.findIndex((score) => score > 0.7 * best)] : ',';
}

/** The length of the whole rows that some text starts with. A line break in quotes does not end a row. */
function wholeRows(text: string, delimiter: string): number {
  if (!text.includes('"')) return Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
  const cell = `(?: *${QUOTED}|(?! *"))[^\\r\\n${escaped(delimiter)}]*`;
  const row = new RegExp(`(?:${cell}${escaped(delimiter)})*${cell}[\\r\\n]`, 'y');
  let end = 0;
  while (row.test(text)) end = row.lastIndex;
  return end;
}

/** Reads CSV or TSV into a table, piece by piece. */
export class DelimitedReader {
  readonly #table: Table;
  readonly #options: LayoutOptions;
  #delimiter = '';
  #names: string[] | undefined;
  #pending = '';
  /** The rows that may yet turn out to be a footer. */
  #tail: string[][] = [];
  /** The text so far, and how many rows of it come before the data, for a column that must be read again. */
  readonly #pieces: string[] = [];
  #skipped = 0;

  constructor(table: Table, options: LayoutOptions) {
    this.#table = table;
    this.#options = options;
  }

  /** The first piece must be long enough to show the layout, or be the whole text. */
  write(text: string): void {
    if (!this.#delimiter) text = this.#begin(text);
    text = this.#pending + text;
    const end = wholeRows(text, this.#delimiter);
    this.#pending = text.slice(end);
    if (this.#pending.length > MAX_ROW_CHARACTERS) this.#refusePending();
    const piece = text.slice(0, end);
    let rows = split(piece, this.#delimiter);
    if (!rows.length) return;
    this.#pieces.push(piece);
    if (!this.#names) {
      checkLimit(rows[rows.length >> 1].length, MAX_COLUMNS, 'columns');
      const [header, body] = findHeader(rows.slice(0, SAMPLE_ROWS), this.#options.skipLines !== undefined);
      this.#names = nameColumns(rows[header]);
      // The names may be in the row that was taken for units, or the file may have none.
      if (body > header + 1 || this.#names.every(isValue))
        this.#table.advice =
          '; if those are not its names, add a row of names, or set skip-lines on <gl-data>';
      // R leaves out the name of its column of row names.
      if (/^(".+",)*".+"\r?\n"1",/.test(piece) && rows[1].length > rows[0].length) this.#names.unshift('');
      rows = rows.slice((this.#skipped = body));
    }
    rows = this.#tail.concat(rows);
    this.#tail = rows.splice(-MAX_FOOTER_ROWS);
    this.#add(rows);
  }

  /** Yields between pieces of work. */
  *end(): Generator<void> {
    this.write('\n');
    if (this.#pending) this.#refusePending();
    const table = this.#table;
    const tail = this.#tail;
    const names = this.#names;
    if (!names) return;
    const isCategory = (label: string): boolean =>
      tail.slice(0, -1).some((row) => row.some((cell) => cell.trim() === label)) ||
      table.names.some((name) => table.column(name).categories.includes(label));
    while (tail.length && isFooter(tail.at(-1)!, names.length, isCategory)) tail.pop();
    this.#add(tail);
    yield* table.settle(() => this.#again());
  }

  #begin(text: string): string {
    const { skipLines = 0, delimiter } = this.#options;
    const [above, declared] = new RegExp(
      `^(?:.*(?:\\r\\n?|\\n)){0,${skipLines}}(?:"?sep=(.)"?[\\r\\n]+)?`,
    ).exec(text)!;
    text = text.slice(above.length);
    this.#delimiter = delimiter ?? declared ?? guessDelimiter(text);
    // Where commas part the cells, they seldom mark decimals.
    if (this.#delimiter !== ',') this.#table.usualDecimal = undefined;
    return text;
  }

  #add(rows: string[][]): void {
    const names = this.#names!;
    const long = rows.findIndex((row) => row.length > names.length && !isBlank(row.slice(names.length)));
    if (long >= 0) {
      const cells = rows[long];
      throw new Error(
        `row ${this.#table.length + long + 1}, "${cells.join(this.#delimiter).slice(0, 60)}", has ${cells.length} ` +
          `cells for ${names.length} names; put quotes round a cell that has the delimiter in it, or set delimiter or skip-lines`,
      );
    }
    this.#table.add(fromCells(names, rows));
  }

  *#again(): Generator<Batch> {
    let [skipped, left] = [this.#skipped, this.#table.length];
    for (const piece of this.#pieces) {
      const rows = split(piece, this.#delimiter).slice(skipped, skipped + left);
      [skipped, left] = [0, left - rows.length];
      yield fromCells(this.#names!, rows);
    }
  }

  #refusePending(): never {
    if (!this.#pending.includes('"'))
      checkLimit(this.#pending.length, MAX_ROW_CHARACTERS, 'characters in a row');
    throw new Error(
      `a quote is never closed in the row that starts ${
        this.#pending
          .trim()
          .slice(0, 60)
          .split(/[\r\n]/)[0]
      }`,
    );
  }
}
