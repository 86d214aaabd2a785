// Gives a page a draft's files by name. A sandboxed frame can have no service worker and a downloaded page
// has no server, so the files are in the page itself, and a script answers the requests for them.
import { fileName, type Files } from '../files/names.js';

const dataUrls = new WeakMap<Blob, Promise<string>>();

export function toDataUrl(blob: Blob): Promise<string> {
  if (!dataUrls.has(blob)) {
    const type = /^[\w.+-]+\/[\w.+-]+$/.test(blob.type) ? blob.type : '';
    const read = blob.bytes().then((bytes) => `data:${type};base64,${bytes.toBase64()}`);
    dataUrls.set(blob, read);
  }
  return dataUrls.get(blob)!;
}

/** The element that holds the files, on one line. It goes just before the script that runs `SERVE_FILES`. */
export async function fileTable(files: Files): Promise<string> {
  const entries = [...files].map(async ([name, blob]) => [name.toLowerCase(), await toDataUrl(blob)]);
  return `<script type="application/json">${JSON.stringify(await Promise.all(entries))}</script>`;
}

/**
 * Runs in the page, from its own text, so it can use nothing from outside itself. Returns a function that
 * turns a URL into the one to load.
 */
function serveFiles(nameOf: (path: string) => string): (url: string) => string {
  const table = document.currentScript!.previousElementSibling!;
  const stored = new Map<string, string>(JSON.parse(table.textContent));
  table.textContent = '';
  const opened = new Map<string, string>();

  const isInFrame = location.protocol === 'about:';

  function open(name: string): string | undefined {
    const [, type, base64] = stored.get(name)?.split(/^data:|;base64,/) ?? [];
    if (base64 === undefined) return opened.get(name);
    // A downloaded page has to run in browsers that lack Uint8Array.fromBase64.
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    stored.delete(name);
    opened.set(name, `${URL.createObjectURL(new Blob([bytes], { type }))}#${name}`);
    return opened.get(name);
  }

  function resolve(url: string): string {
    const path = url.replace(/^draft:\//, '');
    if (/^($|#|[a-z][\w+.-]*:|\/\/)/i.test(path)) return url;
    const found = open(nameOf(path.split(/[?#]/)[0]).toLowerCase());
    // Beside a downloaded page there may be more files. In the frame, a missing one gets a URL that fails quietly.
    return found ?? (isInFrame ? `data:,draft:/${path}` : new URL(path, document.baseURI).href);
  }

  // The library resolves names against this, and would refuse a `file:` URL without asking for it.
  Object.defineProperty(Element.prototype, 'baseURI', {
    get: () => (document.head.querySelector('base[href]') ? document.baseURI : 'draft:/'),
  });

  const ownFetch = fetch;
  window.fetch = async (input, options): Promise<Response> => {
    if (input instanceof Request) return ownFetch(input, options);
    const url = resolve(String(input));
    if (url.startsWith('data:,draft:')) return new Response(null, { status: 404 });
    const response = await ownFetch(url, options);
    // A model's other files are looked for beside this URL.
    return url === input ? response : Object.defineProperty(response, 'url', { value: String(input) });
  };

  for (const { prototype } of [HTMLImageElement, HTMLMediaElement]) {
    const { set } = Object.getOwnPropertyDescriptor(prototype, 'src')!;
    Object.defineProperty(prototype, 'src', {
      set(this: Element, url: unknown): void {
        set!.call(this, resolve(String(url)));
      },
    });
  }
  return resolve;
}

export const SERVE_FILES = `(${serveFiles})(${fileName})`;

export const missingFile = (name: string): string =>
  `there is no file named ${name}. Drop it on the playground, or give a full URL`;

/** The library's message, with names in place of the URLs above, and with remedies that apply here. */
export function explainFileError(message: string): string {
  return message
    .replace(/(data:,)?draft:\/|blob:null\/[\w-]+#/g, 'draft:/')
    .replace(/cannot load draft:\/(\S+): HTTP 404.*/, (_all, path) => missingFile(fileName(path)))
    .replaceAll('draft:/', '')
    .replace('host the file beside the page', 'save the file and drop it on the playground');
}
