// The pictures, models and tables of the demos, which any markup in the editor can use by name.
import { fetchFile } from '../dom.js';
import type { Files } from '../files/names.js';

declare const SAMPLE_NAMES: string[];

/** A sample that failed to load is kept as undefined, and the result then says that it is missing. */
const loaded = new Map<string, Blob | undefined>();

const namedIn = (markup: string): string[] => SAMPLE_NAMES.filter((name) => markup.includes(name));

export const lacksSamples = (markup: string): boolean => namedIn(markup).some((name) => !loaded.has(name));

export async function loadSamples(markup: string): Promise<void> {
  const load = async (name: string): Promise<void> => {
    const blob = fetchFile(`examples/${name}`).then((response) => response.blob());
    loaded.set(name, await blob.catch(() => undefined));
  };
  await Promise.all(
    namedIn(markup)
      .filter((name) => !loaded.has(name))
      .map(load),
  );
}

/** Adds the loaded samples that the markup names. A file of the same name wins. */
export function withSamples(files: Files, markup: string): Files {
  const samples = namedIn(markup).flatMap((name) => {
    const blob = loaded.get(name);
    return blob ? [[name, blob] as const] : [];
  });
  return new Map([...samples, ...files]);
}
