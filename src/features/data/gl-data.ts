import { attribute, knownProperties } from '../../core/dom/attribute.js';
import type { GlContainer } from '../../core/dom/container.js';
import { GlElement } from '../../core/dom/element.js';
import { fetchFile } from '../../core/dom/fetch.js';
import { makeProblem, queueProblem, withdrawProblem, type Problem } from '../../core/dom/problems.js';
import { resolveUrl } from '../../core/dom/reference.js';
import { flushSoon, unbuilt } from '../../core/dom/updates.js';
import { takeWatchedMutations, watchNode } from '../../core/dom/watch-node.js';
import { integerIn, keyword, parseText } from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';
import { DATE_ORDERS, type DateOrder } from './dates.js';
import { MAX_ROWS } from './limits.js';
import { DECIMALS, type Decimal } from './numbers.js';
import { toBatch, type TableInput } from './objects.js';
import { parseList } from './parse-list.js';
import { readResponse, readText, type FileOptions } from './read-table.js';
import { Table } from './table.js';

const parseSource = (value: unknown): string | Blob | undefined =>
  value instanceof Blob ? value : parseText(value).trim() || undefined;

function parseDelimiter(value: unknown): string {
  const text = parseText(value).replace(/^(tab|\\t)$/i, '\t');
  return /^[^"\r\n]$/.test(text) ? text : refuse(value, 'is not one character, or tab');
}

const parseTypes = (value: unknown): string[] =>
  parseList(value).map((item) =>
    /.:\s*(number|date|text)$/i.test(item)
      ? item
      : refuse(item, 'is not a column and number, date or text, as in year: text'),
  );

/** The page's indentation is no part of the text, and may be tabs. */
const dedent = (text: string): string =>
  text.replaceAll(/\n[ \t]*(?=\S)/.exec(text)?.[0] ?? '\n', '\n').trim();

/**
 * A table from CSV, TSV or JSON, for points and lines to draw. It reads `rows`, or else `src`, or else its own text.
 *
 * @tag gl-data
 * @fires {CustomEvent<GlProgressDetail>} gl-progress - More of the file has been read. Bubbles.
 * @fires {CustomEvent<null>} gl-load - The file has been read. Bubbles.
 * @fires {CustomEvent<GlErrorDetail>} gl-error - A value or the file is at fault. Bubbles.
 */
export class GlData extends GlElement {
  /** A URL, or a `File`. */
  @attribute(parseSource) src: string | Blob | undefined;
  /** The most rows to keep. The oldest are dropped. */
  @attribute(integerIn(0, MAX_ROWS)) maxRows: number | undefined;
  /** What parts the cells: one character, or `tab`. By default it is found from the text. */
  @attribute(parseDelimiter) delimiter: string | undefined;
  /** The decimal mark, `.` or `,`, for a file whose numbers leave it open. */
  @attribute(keyword(...DECIMALS)) decimal: Decimal | undefined;
  /** The order of day, month and year, for a file whose dates leave it open. */
  @attribute(keyword(...DATE_ORDERS)) dateOrder: DateOrder | undefined;
  /** How many lines come before the names of the columns. By default this is found from the text. */
  @attribute(integerIn(0, 1000)) skipLines: number | undefined;
  /** More ways of writing an empty cell, as in `-999, unknown`. */
  @attribute(parseList) missing: readonly string[] | undefined;
  /** For columns whose cells leave it open: `number`, `date` or `text`, as in `cluster: text, time: date`. */
  @attribute(parseTypes) types: readonly string[] | undefined;
  /** The file's encoding, such as `windows-1252`; UTF-8 by default. */
  @attribute((value) => new TextDecoder(parseText(value)).encoding) encoding: string | undefined;

  /** @internal Called when the table, its rows or `loading` have changed. */
  readonly listeners = new Set<() => void>();
  /** @internal Missing until the first file has been read, and after a failure. */
  table: Table | undefined;
  /** @internal Set while a file is on its way. */
  loading: AbortController | undefined;

  #rows: { input: TableInput } | undefined;
  /** What the table was read from, and how. */
  #source: unknown;
  #settings = '';
  /** What has been appended while a file is on its way. */
  #waiting: TableInput[] = [];
  /** Its own text, for as long as that is watched and has not changed. */
  #text: string | undefined;
  #stopWatching: (() => void) | undefined;
  /** Outside a scene, it raises its errors itself. */
  readonly #problems = new Map<string, Problem>();

  constructor() {
    super();
    // With no slot, its text is not shown even outside a scene.
    this.attachShadow({ mode: 'open' });
  }

  /** An object for each row, or an array or typed array for each named column. It gives back what it was given. */
  get rows(): TableInput | undefined {
    return this.#rows?.input;
  }

  set rows(input: TableInput | null | undefined) {
    // A new object has the rows read again, even if they are the same array.
    this.#rows = input ? { input } : undefined;
    this.requestUpdate();
  }

  /** How many rows it has. */
  get length(): number {
    return this.current?.length ?? 0;
  }

  /** The names of its columns. */
  get columns(): string[] {
    return this.current?.names ?? [];
  }

  /** @internal The table, with all changes to the attributes and the text taken in. */
  get current(): Table | undefined {
    takeWatchedMutations();
    this.#refresh();
    return this.table;
  }

  /**
   * A copy of a column: numbers, with NaN for an empty cell, or else dates or text, with null. It throws if there
   * is no such column, or if its cells can be read in two ways.
   */
  column(name: string): Float64Array | (Date | null)[] | (string | null)[] {
    const { type, values, categories, fault, ambiguous } = (this.current ?? new Table()).column(name);
    if (ambiguous) throw fault!;
    if (type === 'number') return values.slice();
    if (type === 'text') return Array.from(values, (index) => categories[index] ?? null);
    return Array.from(values, (time) => (isNaN(time) ? null : new Date(time)));
  }

  /** Adds one row, or several in any form that `rows` takes. Nodes and text become children, as in any element. */
  override append(...items: (TableInput | Node | string)[]): void {
    for (const item of items) {
      if (typeof item === 'string' || (item as Node | null)?.nodeType) super.append(item as Node);
      else if (this.current && !this.loading) this.#append([item]);
      else if (this.loading || this.src) this.#waiting.push(item);
    }
  }

  override requestUpdate(...change: Parameters<GlElement['requestUpdate']>): void {
    super.requestUpdate(...change);
    unbuilt.add(this);
    flushSoon();
  }

  /** @internal */
  override flush(): void {
    this.#refresh();
    super.flush();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    if (this.scene) this.#problems.forEach(withdrawProblem);
    this.#stopWatching?.();
    this.#text = this.#stopWatching = undefined;
    if (this.isConnected) {
      const onChange = (): void => {
        this.#text = undefined;
        this.requestUpdate();
      };
      watchNode({ onStop: (stop) => (this.#stopWatching = stop) }, this, onChange);
    }
    this.requestUpdate();
  }

  /** @internal Has a file that failed asked for again, now that `src` has been set again. */
  override retry(dependency: unknown): void {
    if (!this.table && !this.loading && dependency === this.src) this.#settings = '';
  }

  override report(topic: string, error?: Error): void {
    const problems = this.#problems;
    super.report(topic, error);
    if (problems.has(topic)) withdrawProblem(problems.get(topic)!);
    if (error && !this.scene) queueProblem(problems.set(topic, makeProblem(this, topic, error)).get(topic)!);
  }

  protected override build(): void {
    this.follow('loading', this.loading, (task) => task.wait());
  }

  #refresh(): void {
    const { src, delimiter, decimal, dateOrder, skipLines, missing, types, encoding } = this;
    const options = { delimiter, decimal, dateOrder, skipLines, missing, types, encoding };
    const settings = JSON.stringify(options);
    if (!this.#stopWatching || this.#text === undefined) this.#text = dedent(this.textContent);
    const source = this.#rows ?? src ?? this.#text;
    // A file is fetched only for a tag that is in the page, but what has been read is kept.
    if (source === src && !this.isConnected) {
      if (this.loading) this.#settings = '';
      return this.#abort();
    }
    if (source === this.#source && settings === this.#settings)
      return void (this.#trim() && this.#announce());
    if (this.#settings && source !== this.#source) this.#waiting = [];
    [this.#source, this.#settings] = [source, settings];
    this.#abort();
    const table = new Table(options, this.#announce);
    if (source === src) return void this.#load(src!, table, options);
    const input = this.#rows?.input ?? this.#text;
    try {
      if (typeof input === 'string') readText(input, table, options);
      else table.append(toBatch(input));
      this.#finish(table);
    } catch (error) {
      this.#finish(undefined, error as Error);
    }
  }

  async #load(src: string | Blob, table: Table, options: FileOptions): Promise<void> {
    const { signal } = (this.loading = new AbortController());
    this.requestUpdate();
    this.#announce();
    try {
      const response =
        typeof src === 'string'
          ? await fetchFile(resolveUrl(src, this), signal, 'a table')
          : new Response(src, { headers: { 'content-length': `${src.size}` } });
      await readResponse(response, table, options, signal, (loaded, total) => {
        this.scene?.graph.loads.noteProgress();
        this.fire('gl-progress', { loaded, total });
      });
      signal.throwIfAborted();
      this.#finish(table);
      this.fire('gl-load');
    } catch (error) {
      if (!signal.aborted) this.#finish(undefined, error as Error);
    }
  }

  #abort(): void {
    this.loading?.abort();
    this.loading = undefined;
  }

  #finish(table: Table | undefined, error?: Error): void {
    const blamed = this.#rows ? 'rows' : this.src ? 'src' : 'text';
    for (const topic of ['rows', 'src', 'text', 'append'])
      this.report(topic, topic === blamed ? error : undefined);
    // After a refusal, this stops the download.
    this.#abort();
    this.table = table;
    this.requestUpdate();
    this.#append(table ? this.#waiting.splice(0) : []);
  }

  #append(inputs: readonly TableInput[]): void {
    for (const input of inputs) {
      try {
        const misfit = this.table!.append(toBatch(input, this.table!.names), this.maxRows);
        if (misfit) this.report('append', misfit);
      } catch (error) {
        this.report('append', error as Error);
      }
    }
    this.#trim();
    this.#announce();
  }

  #trim(): boolean {
    return !!this.table?.trim(this.maxRows ?? Infinity);
  }

  readonly #announce = (): void => [...this.listeners].forEach((listener) => listener());
}

knownProperties.add('rows');
