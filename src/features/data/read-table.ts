import { DelimitedReader, type LayoutOptions } from './delimited.js';
import { JsonReader, looksLikeJson } from './json.js';
import { checkLimit, MAX_BYTES } from './limits.js';
import type { Table } from './table.js';

export interface FileOptions extends LayoutOptions {
  encoding?: string;
}

/** Bytes are read this many at a time, which takes a few milliseconds. */
const PIECE = 1 << 16;
/** How long it works before the page gets a turn. */
const SLICE_MILLISECONDS = 20;

const notText = (encoding = 'UTF-8'): Error =>
  new Error(
    `it is not ${encoding} text; save it as CSV UTF-8, or set encoding, as in encoding="windows-1252" or "utf-16"`,
  );

function readerFor(start: string, table: Table, options: LayoutOptions): DelimitedReader | JsonReader {
  // UTF-16 with no byte order mark is valid UTF-8, with a NUL beside each letter.
  if (/^.?(\0.){3}/s.test(start)) throw notText();
  return looksLikeJson(start) ? new JsonReader(table) : new DelimitedReader(table, options);
}

/** Reads CSV, TSV or JSON at once. */
export function readText(text: string, table: Table, options: LayoutOptions): void {
  const reader = readerFor(text, table, options);
  reader.write(text);
  Array.from(reader.end());
}

/** A timer would be slowed down in a tab that is in the background. */
const nextTask = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });

/** Reads CSV, TSV or JSON as it arrives, in short tasks. */
export async function readResponse(
  response: Response,
  table: Table,
  options: FileOptions,
  signal: AbortSignal,
  onProgress: (loaded: number, total: number) => void,
): Promise<void> {
  const total = Number(response.headers.get('content-length'));
  const decoder = new TextDecoder(options.encoding, { fatal: true });
  const stream = response.body?.getReader();
  let reader: ReturnType<typeof readerFor> | undefined;
  let [text, loaded, sliceStart] = ['', 0, Date.now()];

  const write = (bytes?: Uint8Array): void => {
    try {
      text += decoder.decode(bytes, { stream: !!bytes });
    } catch {
      throw notText(options.encoding);
    }
    if (bytes && text.length < PIECE) return;
    (reader ??= readerFor(text, table, options)).write(text);
    text = '';
  };
  const pause = async (): Promise<void> => {
    signal.throwIfAborted();
    onProgress(loaded, Math.max(loaded, total));
    await nextTask();
    sliceStart = Date.now();
  };
  const isDue = (): boolean => Date.now() - sliceStart > SLICE_MILLISECONDS;

  checkLimit(total, MAX_BYTES, 'bytes');
  for (let bytes; (bytes = (await stream?.read())?.value);) {
    for (let at = 0; at < bytes.length; at += PIECE) {
      const piece = bytes.subarray(at, at + PIECE);
      checkLimit((loaded += piece.length), MAX_BYTES, 'bytes');
      write(piece);
      if (isDue()) await pause();
    }
  }
  write();
  for (const steps = reader!.end(); !steps.next().done;) if (isDue()) await pause();
  await pause();
  if (!table.names.length && !(reader instanceof JsonReader)) throw new Error('the file is empty');
}
