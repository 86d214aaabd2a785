// The library's own files, for pages that cannot fetch them: a download has no server, and a sandboxed
// frame may import modules only from a host that allows every origin.
import { fetchFile } from '../dom.js';

export const LIBRARY = 'gl-elements.min.js';
const MODULE_NAME = /gl-elements-[\w-]+\.js/g;

const files = new Map<string, string>();

export const dataUrl = (type: string, text: string): string =>
  `data:${type};charset=utf-8,${encodeURIComponent(text)}`;

export async function libraryFile(name: string): Promise<string> {
  if (!files.has(name)) files.set(name, await (await fetchFile(`dist/${name}`)).text());
  return files.get(name)!;
}

/** Only models are read by modules that load on demand. */
export const needsModules = (markup: string): boolean => /gl-model/i.test(markup);

const PARTS = { export: /\btoWebGL\b/, inspector: /gl-inspector/i, recording: /\.record\(/ };

/** The plain scripts that the library would load on demand for some markup. It uses any that have already run. */
export const partsFor = (markup: string): string[] =>
  Object.entries(PARTS).flatMap(([name, sign]) => (sign.test(markup) ? `gl-elements.${name}.js` : []));

/** An import map that holds those modules, for a library that looks for them in `folder`. */
export async function importMapScript(folder: string): Promise<string> {
  const imports: Record<string, string> = {};
  const names = new Set((await libraryFile(LIBRARY)).match(MODULE_NAME));
  for (const name of names) {
    // Nothing is relative to a data URL, so the modules import each other by bare names.
    const text = (await libraryFile(name)).replaceAll('./gl-elements-', 'gl-elements-');
    imports[name] = dataUrl('text/javascript', text);
    imports[folder + name] = dataUrl('text/javascript', `export * from '${name}'`);
    for (const other of text.match(MODULE_NAME) ?? []) names.add(other);
  }
  return `<script type="importmap">${JSON.stringify({ imports })}</script>`;
}
