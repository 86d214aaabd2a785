import { checkLimit, MAX_JSON_CHARACTERS } from './limits.js';
import { fromRows, unwrap } from './objects.js';
import type { Batch, Table } from './table.js';

const ROWS_PER_BATCH = 10_000;

/** Whether text starts as JSON does, and not as a header such as `[ms],[V]`. */
export const looksLikeJson = (text: string): boolean =>
  /^\s*(```\w*\s*)?(\{|\/[/*].*\s*[[{]|\[\s*[[\]{"\d/])/.test(text);

function parse(text: string): unknown {
  // Python writes these, though JSON has no words for them.
  if (/NaN|Infinity/.test(text))
    text = text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|NaN|-?Infinity/g, (_, quoted) => quoted ?? 'null');
  text = text.trim().replace(/^```\w*|```$/g, '');
  // JSON Lines has an object on each line.
  if (/^\s*\{.*\}\s*[\r\n]\s*\{/.test(text)) text = `[${text.trim().replace(/\s*[\r\n]\s*/g, ',')}]`;
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not valid JSON: ${(error as Error).message}`);
  }
}

/** Reads JSON or JSON Lines into a table. */
export class JsonReader {
  readonly #table: Table;
  #text = '';

  constructor(table: Table) {
    this.#table = table;
  }

  write(text: string): void {
    checkLimit((this.#text += text).length, MAX_JSON_CHARACTERS, 'characters of JSON');
  }

  /** Yields between pieces of work. */
  *end(): Generator<void> {
    const rows = unwrap(parse(this.#text));
    function* batches(): Generator<Batch> {
      if (!Array.isArray(rows)) return yield rows;
      for (let at = 0; at < rows.length; at += ROWS_PER_BATCH)
        yield fromRows(rows.slice(at, at + ROWS_PER_BATCH));
    }
    for (const batch of batches()) yield this.#table.add(batch);
    yield* this.#table.settle(batches);
  }
}
