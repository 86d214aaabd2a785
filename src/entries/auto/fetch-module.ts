/**
 * The names of the library's files, relative to `auto.js`, and by their numbers those of each feature, its own first.
 * The build adds this to `dist/auto.js`. A user's bundler makes chunks of its own, and preloads them itself.
 */
declare const FILES_BY_FEATURE: { names: string[]; features: Record<string, number[]> } | undefined;

const files =
  typeof FILES_BY_FEATURE === 'object' && /\/auto\.js($|\?)/.test(import.meta.url)
    ? FILES_BY_FEATURE
    : undefined;
const preloaded = new Set<string>();
const failed = new Set<string>();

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
  if (files && /^[a-z-]+$/.test(name ?? ''))
    preload(new URL(`preset-${name}.js`, new URL(files.names[0], import.meta.url)).href);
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
  const urls =
    files?.features[feature].map((number) => new URL(files.names[number], import.meta.url).href) ?? [];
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
