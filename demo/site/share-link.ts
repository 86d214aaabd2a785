// The fragment of a playground link. People keep links, so a version never changes once it is out:
// a new format gets a new number, and the old ones stay readable. See docs/playground.md.

const VERSION = 1;
const MAX_BYTES = 1_000_000;
const LIMIT = `the limit of ${MAX_BYTES.toLocaleString('en')} bytes`;
const DAMAGED = 'This link is damaged: part of it is missing or was changed. Ask for it to be sent again.';
/** Small, because a browser may expand all that it is given at once, up to a thousandfold. */
const CHUNK_BYTES = 1024;

/** The text to put after `#`. */
export async function encodeLink(markup: string): Promise<string> {
  const text = new Blob([markup]);
  if (text.size > MAX_BYTES) throw new Error(`This markup is over ${LIMIT} for a link. Download it instead.`);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream('gzip'))).bytes();
  return `v${VERSION}.${packed.toBase64({ alphabet: 'base64url', omitPadding: true })}`;
}

/** The markup in the text after `#`. Throws an error that can be shown to the visitor. */
export async function decodeLink(fragment: string): Promise<string> {
  // Mail wraps long links, and chat adds the punctuation that follows one. The checksum catches worse.
  const clean = fragment.replace(/\s|%(20|0[9AD])/gi, '');
  const [, version, data] = /^v(\d{1,9})\.([\w-]*)/.exec(clean) ?? [];
  if (!version) throw new Error(DAMAGED);
  if (Number(version) !== VERSION)
    throw new Error(`This link is of version ${version}, and this playground reads version ${VERSION}.`);
  const markup = await expand(data).catch((cause) => {
    throw new Error(DAMAGED, { cause });
  });
  if (markup === undefined) throw new Error(`This link expands past ${LIMIT}, so it was not opened.`);
  return markup;
}

/** Gives nothing as soon as the limit is passed. */
async function expand(data: string): Promise<string | undefined> {
  const packed = Uint8Array.fromBase64(data, { alphabet: 'base64url' });
  let offset = 0;
  const reader = new ReadableStream<BufferSource>({
    pull(controller): void {
      if (offset >= packed.length) controller.close();
      else controller.enqueue(packed.subarray(offset, (offset += CHUNK_BYTES)));
    },
  })
    .pipeThrough(new DecompressionStream('gzip'))
    .getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_BYTES;) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
