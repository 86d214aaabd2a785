import { fetchFile, loadError } from '../../core/dom/fetch.js';
import type { Gpu } from '../../core/gl/gpu.js';
import { TextureSource } from '../../core/scene/texture-source.js';
import { decodePicture } from './decode-image.js';
import { checkBytes } from './limits.js';
import { loadCode } from './load-code.js';

export interface GlProgressDetail {
  /** Bytes received, of all the model's files. */
  loaded: number;
  /** Bytes known of so far. It grows as more files are found, or where a server does not say. */
  total: number;
}

export interface LoadOptions {
  signal: AbortSignal;
  onProgress(progress: GlProgressDetail): void;
  /** The GPU that is likely to draw the model, if there is one yet. */
  gpu(): Gpu | undefined;
}

/** Files that were given as objects get URLs from here on, so that paths are resolved as for any other. */
const LOCAL = 'file:///';

/** What to call a file in a message. */
export const nameOf = (url: string): string =>
  url.startsWith(LOCAL)
    ? url
        .slice(LOCAL.length)
        .replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`a=${escapes}`).get('a')!)
    : url;

const pathOf = (file: Partial<File>): string => file.webkitRelativePath || file.name || 'the file';

/** From the file's own name upwards. Case is ignored, as it is on most of the disks that models come from. */
const stepsOf = (path: string): string[] => path.normalize().toLowerCase().split(/[\\/]/).reverse();

/** The files of one model: their download, and the faults that it can be drawn in spite of. */
export class Files {
  readonly #options: LoadOptions;
  /** Those that were given as objects, the least deep in folders first. */
  readonly #local: Blob[];
  readonly #faults = new Set<string>();
  #loaded = 0;
  #total = 0;

  constructor(options: LoadOptions, local: Blob[]) {
    this.#options = options;
    this.#local = local.toSorted((a, b) => stepsOf(pathOf(a)).length - stepsOf(pathOf(b)).length);
  }

  /** The URL of the model itself, among the files that were given. */
  mainUrl(): string {
    const paths = this.#local.map(pathOf);
    // A name that starts with a dot is macOS's note about another file.
    const path =
      paths.length > 1 ? paths.find((each) => /^[^.].*\.(glb|gltf|obj)$/.test(stepsOf(each)[0])) : paths[0];
    if (!path) throw new Error(`none of the ${paths.length} files is a .glb, .gltf or .obj file`);
    return LOCAL + path.replace(/[%#?]/g, encodeURIComponent);
  }

  /** Of the files that were given and have the right name, it takes the one whose folders match best. */
  async open(url: string): Promise<Response> {
    if (!url.startsWith(LOCAL) || !this.#local.length) return fetchFile(url, this.#options.signal);
    const wanted = stepsOf(nameOf(url));
    const scores = this.#local.map((file) =>
      [...stepsOf(pathOf(file)), '/'].findIndex((step, i) => step !== wanted[i]),
    );
    const best = scores.reduce((most, score) => Math.max(most, score));
    if (!best) throw loadError(nameOf(url), 'it is not among the files that were given');
    const file = this.#local[scores.indexOf(best)];
    return new Response(file, { headers: { 'content-length': `${file.size}` } });
  }

  async fetch(url: string): Promise<Uint8Array<ArrayBuffer>> {
    return this.read(await this.open(url));
  }

  async read(response: Response): Promise<Uint8Array<ArrayBuffer>> {
    const { signal, onProgress } = this.#options;
    // A download that `auto.js` began has no signal of its own.
    const reader = response.body?.pipeThrough(new TransformStream(), { signal }).getReader();
    const chunks: Uint8Array[] = [];
    let expected = Number(response.headers.get('content-length'));
    let length = 0;
    checkBytes((this.#total += expected), 'its files');
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      chunks.push(chunk);
      length += chunk.length;
      checkBytes((this.#total += Math.max(0, length - expected)), 'its files');
      expected = Math.max(expected, length);
      onProgress({ loaded: (this.#loaded += chunk.length), total: this.#total });
    }
    const bytes = new Uint8Array(length);
    chunks.reduce((at, chunk) => (bytes.set(chunk, at), at + chunk.length), 0);
    return bytes;
  }

  /** Notes a fault, and gives nothing in place of what failed. */
  readonly forgive = (error: Error): undefined => void this.#faults.add(error.message);

  /** The first few faults since the last call, as one error. */
  takeFault(): Error | undefined {
    const message = [...this.#faults].sort().slice(0, 5).join('\n');
    this.#faults.clear();
    return message ? new Error(message) : undefined;
  }

  async decode(
    bytes: Uint8Array,
    name: string,
    blended: boolean,
    flip = false,
  ): Promise<TextureSource | undefined> {
    const isKtx = new TextDecoder().decode(bytes.subarray(1, 4)) === 'KTX';
    try {
      const picture = isKtx
        ? await (
            await loadCode(import(/* rare */ './ktx2.js'))
          ).readKtx2(bytes, new TextureSource(), this.#options.gpu)
        : await decodePicture(bytes, flip);
      picture.still = true;
      picture.isTranslucent = () => blended;
      return picture;
    } catch (error) {
      return this.forgive(
        isKtx
          ? loadError(name, (error as Error).message)
          : new Error(`${name} is not a picture that this browser reads`),
      );
    }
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
