// How drafts are stored. People's work is in this format, so a version never changes once it is out: a new
// format gets a new number, and the old ones stay readable. See docs/playground.md.
//
// Markup is in localStorage, which is written before a keystroke's event ends, so no reload can lose it.
// Files would not fit there, and are in IndexedDB.
import { createStore, delMany, get, set, type UseStore } from 'idb-keyval';

const VERSION = 1;
const PREFIX = 'gl-elements.draft.';
const EXAMPLE = 'example:';

export interface FileRecord {
  name: string;
  type: string;
  /** Where its bytes are in IndexedDB. Other bytes get another key, so drafts can share one. */
  key: string;
}

export interface DraftRecord {
  /** In milliseconds since 1970. */
  modified: number;
  markup: string;
  files: FileRecord[];
}

let fileStore: UseStore | undefined;
const files = (): UseStore => (fileStore ??= createStore('gl-elements', 'files'));

export const randomId = (): string => crypto.getRandomValues(new Uint8Array(12)).toHex();
export const exampleId = (page: string, label: string): string => `${EXAMPLE}${page}#${label}`;
export const isExample = (id: string): boolean => id.startsWith(EXAMPLE);

/** A store that is blocked reads as empty. Writing to it throws. */
function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    return [];
  }
}

export function readText(id: string): string | null {
  try {
    return localStorage.getItem(PREFIX + id);
  } catch {
    return null;
  }
}

export function writeText(id: string, text: string | null): void {
  if (text === null) localStorage.removeItem(PREFIX + id);
  else localStorage.setItem(PREFIX + id, text);
}

export function serialize({ modified, markup, files }: DraftRecord): string {
  return JSON.stringify({ version: VERSION, modified, markup, files });
}

/** Gives nothing for a record that is damaged or of another version. */
export function parse(text: string | null): DraftRecord | undefined {
  try {
    const { version, modified, markup, files } = JSON.parse(text!);
    const isFile = ({ name, type, key }: FileRecord): boolean =>
      [name, type, key].every((field) => typeof field === 'string');
    if (version === VERSION && Number.isFinite(modified) && typeof markup === 'string' && files.every(isFile))
      return { modified, markup, files };
  } catch {
    return undefined;
  }
}

/** The playground's drafts, newest first. */
export function listDrafts(): (DraftRecord & { id: string })[] {
  return storedIds()
    .filter((id) => !isExample(id))
    .flatMap((id) => {
      const record = parse(readText(id));
      return record ? { ...record, id } : [];
    })
    .sort((a, b) => b.modified - a.modified);
}

export async function deleteDraft(id: string): Promise<void> {
  const record = parse(readText(id));
  writeText(id, null);
  await releaseFiles(record?.files ?? []);
}

export async function readFile({ key, type }: FileRecord): Promise<Blob | undefined> {
  const bytes = await get<ArrayBuffer>(key, files());
  return bytes && new Blob([bytes], { type });
}

/** As bytes, because Safari stores no Blob in a private window. */
export async function writeFile({ key }: FileRecord, blob: Blob): Promise<void> {
  await set(key, await blob.arrayBuffer(), files());
}

/** Deletes the bytes that no draft needs. The keys are searched for as text, so records of any version count. */
export async function releaseFiles(records: FileRecord[]): Promise<void> {
  const texts = storedIds().map(readText);
  const unused = records.map(({ key }) => key).filter((key) => !texts.some((text) => text?.includes(key)));
  if (unused.length) await delMany(unused, files());
}
