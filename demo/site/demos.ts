import { outline } from './editor/outline.js';
import { findReferences } from './files/references.js';
import { toDataUrl } from './preview/file-server.js';
import { applyEdits } from './preview/page.js';
import { loadSamples, withSamples } from './preview/samples.js';

const sources = import.meta.glob<string>('../{examples,lessons}/*.html', {
  query: '?raw',
  import: 'default',
});

/** A demo as its author wrote it, with the library's script beside it. */
export async function demoMarkup(path: string): Promise<string> {
  const load = sources[`../${path}`];
  if (!load) throw new Error(`There is no demo at ${path}.`);
  return (await load()).replace('../../dist/gl-elements.min.js', 'gl-elements.min.js');
}

/** The same with its pictures, models and tables in data URLs, so that it needs no file but the library. */
export async function portableDemo(path: string): Promise<string> {
  const markup = await demoMarkup(path);
  await loadSamples(markup);
  const files = withSamples(new Map(), markup);
  const edits = findReferences(markup, outline(markup))
    .filter(({ url }) => files.has(url))
    .map(async ({ from, to, url }) => ({ from, to, insert: await toDataUrl(files.get(url)!) }));
  return applyEdits(markup, await Promise.all(edits));
}
