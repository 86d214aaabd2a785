/**
 * The folder of the library's files, their names with spaces between, and by number those of each feature, its own first.
 * The build adds this to `dist/auto.js`. A user's bundler makes chunks of its own, and preloads them itself.
 */
declare const FILES_BY_FEATURE:
  { folder: string; names: string; features: Record<string, number[]> } | undefined;

const files =
  typeof FILES_BY_FEATURE === 'object' && /\/auto\.js($|\?)/.test(import.meta.url)
    ? FILES_BY_FEATURE
    : undefined;
const preloaded = new Set<string>();
const failed = new Set<string>();

const urlOf = (name: string): string => new URL(`${files!.folder}${name}.js`, import.meta.url).href;

function preload(href: string): void {
  if (preloaded.has(href)) return;
  preloaded.add(href);
  const nonce = document.querySelector<HTMLElement>('script[nonce]')?.nonce ?? '';
  const onerror = (): unknown => failed.add(href);
  document.head.append(
    Object.assign(document.createElement('link'), { rel: 'modulepreload', href, nonce, onerror }),
  );
}

/** A preset's file lies beside those of the features. */
export function preloadPreset(name: string | null): void {
  if (files && /^[a-z-]+$/.test(name ?? '')) preload(urlOf(`preset-${name}`));
}

/**
 * Fetches all of a feature's files at once, where imports would find them one round trip after another, and runs
 * `load`. An error names the file at fault. `attempt` counts from 0.
 */
export async function fetchModule(
  feature: string,
  attempt: number,
  load: () => Promise<unknown>,
): Promise<void> {
  const urls = files?.features[feature].map((number) => urlOf(files.names.split(' ')[number])) ?? [];
  urls.forEach(preload);
  try {
    await load().catch((error: Error) => {
      if (!attempt || !urls[0] || feature === 'core') throw error;
      // Some browsers never ask again for a module that failed, except under another URL.
      return import(/* @vite-ignore */ `${urls[0]}?attempt=${attempt}`);
    });
  } catch (cause) {
    const url = urls.find((each) => failed.has(each)) ?? urls[0];
    throw url
      ? new Error(
          `cannot load ${url}; check the connection, and that all of the library's files are served`,
          { cause },
        )
      : cause;
  }
}
