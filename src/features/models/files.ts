import type { TextureSource } from '../../core/scene/texture-source.js';
import { fetchFile } from '../../core/dom/fetch.js';
import { checkBytes } from './limits.js';
import { decodePicture } from './decode-image.js';

export interface GlProgressDetail {
  /** Bytes received, of all the model's files. */
  loaded: number;
  /** Bytes known of so far. It grows as more files are found, or where a server does not say. */
  total: number;
}

/** The files of one model: their download, and the faults that it can be drawn in spite of. */
export class Files {
  readonly faults = new Set<string>();
  readonly #signal: AbortSignal;
  readonly #onProgress: (progress: GlProgressDetail) => void;
  #loaded = 0;
  #total = 0;

  constructor(signal: AbortSignal, onProgress: (progress: GlProgressDetail) => void) {
    this.#signal = signal;
    this.#onProgress = onProgress;
  }

  async fetch(url: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.read(await fetchFile(url, this.#signal));
  }

  async read(response: Response): Promise<Uint8Array<ArrayBuffer>> {
    // A download that `auto.js` began has no signal of its own.
    const reader = response.body?.pipeThrough(new TransformStream(), { signal: this.#signal }).getReader();
    const chunks: Uint8Array[] = [];
    let expected = Number(response.headers.get('content-length'));
    let length = 0;
    checkBytes((this.#total += expected), 'its files');
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      chunks.push(chunk);
      length += chunk.length;
      checkBytes((this.#total += Math.max(0, length - expected)), 'its files');
      expected = Math.max(expected, length);
      this.#onProgress({ loaded: (this.#loaded += chunk.length), total: this.#total });
    }
    const bytes = new Uint8Array(length);
    chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
    return bytes;
  }

  /** Notes a fault, and gives nothing in place of what failed. */
  readonly forgive = (error: Error): undefined => void this.faults.add(error.message);

  decode(
    bytes: Uint8Array,
    name: string,
    blended: boolean,
    flip = false,
  ): Promise<TextureSource | undefined> {
    return decodePicture(bytes, blended, flip).catch(() =>
      this.forgive(new Error(`${name} is not a picture that this browser reads`)),
    );
  }
}

/** The URL of a file that another one names. */
export function resolvePath(path: string, base: string): string {
  try {
    return new URL(path, base).href;
  } catch {
    const remedy = /^(data|blob):/.test(base) ? 'a data: or blob: URL; use a .glb file' : 'its URL';
    throw new Error(`it needs ${path}, which cannot be found from ${remedy}`);
  }
}
