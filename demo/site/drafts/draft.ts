import {
  isExample,
  parse,
  randomId,
  readFile,
  readText,
  releaseFiles,
  serialize,
  writeFile,
  writeText,
  type FileRecord,
} from './store.js';

const describe = (error: unknown): string =>
  (error as Error | null)?.name === 'QuotaExceededError'
    ? 'this browser’s storage is full'
    : 'this browser blocks storage';

/**
 * A draft that is open in this tab. Every change is stored at once, and none overwrites another tab's.
 * Fires `change` after each attempt to store it, and `conflict` when another tab had changed it.
 */
export class Draft extends EventTarget {
  id: string;
  markup: string;
  /** By name. A change makes a new map. */
  files: ReadonlyMap<string, Blob> = new Map();
  /** Why the latest markup is not stored, if it is not. */
  markupProblem = '';
  /** The same for files, by name. */
  readonly #fileProblems = new Map<string, string>();
  readonly #unedited: string;
  #records: FileRecord[];
  /** The stored text as this tab last read or wrote it. */
  #seen: string | null;

  /** A draft is stored only while it differs from `unedited`. */
  constructor(id = randomId(), unedited = '') {
    super();
    const text = readText(id);
    const record = parse(text);
    this.id = id;
    this.markup = record?.markup ?? unedited;
    this.#unedited = unedited;
    this.#records = record?.files ?? [];
    this.#seen = record ? text : null;
  }

  get isStored(): boolean {
    return this.#seen !== null && !this.markupProblem;
  }

  /** A sentence on what would be lost with this tab, if anything would. */
  get problem(): string {
    if (this.markupProblem) return `Your edits are not saved, because ${this.markupProblem}.`;
    const [reason] = this.#fileProblems.values();
    return reason ? `Could not save ${[...this.#fileProblems.keys()].join(', ')}, because ${reason}.` : '';
  }

  /** Reads the stored files, and returns the names of those whose bytes are not there. */
  async loadFiles(): Promise<string[]> {
    const records = this.#records;
    const blobs = await Promise.all(records.map((record) => readFile(record).catch(() => undefined)));
    this.files = new Map(records.flatMap(({ name }, index) => (blobs[index] ? [[name, blobs[index]]] : [])));
    return records.filter(({ name }) => !this.files.has(name)).map(({ name }) => name);
  }

  /** Goes on under a new id, and leaves what is stored as it is. */
  fork(): void {
    this.id = randomId();
    this.#seen = null;
    // The draft that shared the files may have been deleted.
    for (const record of this.#records) void this.#storeFile(record);
  }

  save(markup = this.markup): void {
    this.markup = markup;
    const isEmpty = markup === this.#unedited && !this.#records.length;
    const text = isEmpty ? null : serialize({ modified: Date.now(), markup, files: this.#records });
    try {
      this.#resolveConflict();
      writeText(this.id, text);
      this.#seen = text;
      this.markupProblem = '';
    } catch (error) {
      this.markupProblem = isEmpty ? '' : describe(error);
    }
    this.dispatchEvent(new Event('change'));
  }

  /** Adds or replaces a file or, given no blob, removes it. */
  async setFile(name: string, blob?: Blob): Promise<void> {
    const old = this.#records.filter((record) => record.name === name);
    const added = blob ? [{ name, type: blob.type, key: randomId() }] : [];
    const files = new Map(this.files);
    if (blob) files.set(name, blob);
    else files.delete(name);
    this.files = files;
    this.#fileProblems.delete(name);
    // The record comes first, so that no bytes are ever stored which nothing would delete.
    this.#records = [...this.#records.filter((record) => !old.includes(record)), ...added];
    this.save();
    await releaseFiles(old).catch(() => {});
    await Promise.all(added.map((record) => this.#storeFile(record)));
  }

  /** Both versions are kept. An example is found by its id, so there the other tab's version moves. */
  #resolveConflict(): void {
    const stored = readText(this.id);
    if (stored === this.#seen) return;
    if (!isExample(this.id)) this.fork();
    else if (stored !== null) writeText(randomId(), stored);
    if (stored !== null) this.dispatchEvent(new Event('conflict'));
  }

  async #storeFile(record: FileRecord): Promise<void> {
    const blob = this.files.get(record.name);
    if (!blob) return;
    try {
      await writeFile(record, blob);
      // It may have been removed meanwhile.
      if (!this.#records.includes(record)) await releaseFiles([record]);
      this.#fileProblems.delete(record.name);
    } catch (error) {
      if (this.#records.includes(record)) this.#fileProblems.set(record.name, describe(error));
    }
    this.dispatchEvent(new Event('change'));
  }
}
