import { hasScripts, outline } from '../editor/outline.js';
import { findFile, type Files } from '../files/names.js';
import { findReferences, neededFiles } from '../files/references.js';
import { fileTable, SERVE_FILES } from './file-server.js';
import { importMapScript, LIBRARY, libraryFile, needsModules, partsFor } from './library.js';
import { applyEdits, commonEdits, embedFiles, FRAGMENT_STYLE, isDocument } from './page.js';
import { loadSamples, withSamples } from './samples.js';

const VIEWPORT = '<meta name="viewport" content="width=device-width, initial-scale=1" />';

/** HTML would end the script at either of these, even in a string. */
const inlineScript = (code: string): string =>
  `<script>${code.replace(/<(?=\/script|!--)/gi, '\\x3C')}</script>`;

/** One file that holds the markup, its files and the library. `leftOut` is what it names but does not hold. */
export async function standalonePage(text: string, own: Files): Promise<{ html: string; leftOut: string[] }> {
  const elements = outline(text);
  await loadSamples(text);
  const files = withSamples(own, text);
  const references = findReferences(text, elements);
  const leftOut = [...new Set(references.map(({ url }) => url))].filter((url) => !findFile(files, url));
  const needed = await neededFiles(
    references.filter(({ isNative }) => !isNative),
    files,
  );
  // A script can put a name together.
  if (hasScripts(text, elements)) for (const name of own.keys()) needed.add(name);
  const served = new Map([...files].filter(([name]) => needed.has(name)));

  const head = [
    // The encoding has to be stated within the first kilobyte.
    '<meta charset="utf-8" />',
    served.size && (await fileTable(served)) + inlineScript(SERVE_FILES),
    needsModules(text) && (await importMapScript('./')),
    ...(await Promise.all([...partsFor(text), LIBRARY].map(libraryFile))).map(inlineScript),
  ]
    .filter(Boolean)
    .join('\n');

  const edits = commonEdits(text, elements, files);
  if (isDocument(elements)) {
    const parent =
      elements.find(({ name }) => name === 'head') ?? elements.find(({ name }) => name === 'html');
    const at = parent?.content.from ?? elements[0].whole.from;
    const page = applyEdits(text, [{ from: at, to: at, insert: `\n${head}` }, ...edits]);
    return { html: await embedFiles(page, files), leftOut };
  }
  const html = `<!doctype html>
<html lang="en">
<head>
${head}
${VIEWPORT}
<title>Scene</title>
<style>${FRAGMENT_STYLE}</style>
</head>
<body>
${await embedFiles(applyEdits(text, edits), files)}
</body>
</html>
`;
  return { html, leftOut };
}
