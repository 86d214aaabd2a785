import { parseText } from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';

export const parseName = (value: unknown): string => parseText(value).trim();

/** A URL, a file, or a model's files. */
export type ModelSource = string | Blob | readonly Blob[];

/** A list is copied, since a `FileList` changes along with its `<input>`. */
export function parseSource(value: unknown): ModelSource | undefined {
  // A file may come from another window, where `instanceof` would fail.
  const isFile = (each: unknown): each is Blob => !!(each as Blob | null)?.stream;
  if (isFile(value)) return value;
  if (!(value as Partial<Iterable<unknown>>)[Symbol.iterator] || typeof value === 'string')
    return parseName(value);
  const files = [...(value as Iterable<unknown>)];
  if (!files.every(isFile)) return refuse(value, 'is neither a URL nor a list of files');
  return files.length ? files : undefined;
}
