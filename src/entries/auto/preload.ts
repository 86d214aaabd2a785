/**
 * The names of the library's files, relative to `auto.js`, and by their numbers those that each feature consists of.
 * The build adds this to `dist/auto.js`. A user's bundler makes chunks of its own, and preloads them itself.
 */
declare const FILES_BY_FEATURE: { names: string[]; features: Record<string, number[]> } | undefined;

const files =
  typeof FILES_BY_FEATURE === 'object' && /\/auto\.js($|\?)/.test(import.meta.url)
    ? FILES_BY_FEATURE
    : undefined;
const requests = new Map<string, Promise<void>>();

function request(url: string): Promise<void> {
  const link = Object.assign(document.createElement('link'), {
    // Not `modulepreload`: browsers remember a module that failed, and never ask for it again.
    rel: 'preload',
    as: 'script',
    crossOrigin: 'anonymous',
    nonce: document.querySelector<HTMLElement>('script[nonce]')?.nonce ?? '',
    href: url,
  });
  return new Promise<void>((resolve, reject) => {
    link.onload = () => resolve();
    link.onerror = () => {
      requests.delete(url);
      link.remove();
      reject(
        new Error(`cannot load ${url}; check the connection, and that all of the library's files are served`),
      );
    };
    document.head.append(link);
  });
}

/** Fetches all of a feature's files at once, where imports would find them one round trip after another. */
export function preload(feature: string): Promise<unknown> {
  const urls =
    files?.features[feature].map((number) => new URL(files.names[number], import.meta.url).href) ?? [];
  return Promise.all(urls.map((url) => requests.get(url) ?? requests.set(url, request(url)).get(url)));
}
