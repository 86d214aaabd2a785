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
