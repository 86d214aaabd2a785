// Turns the editor's markup, which is a few tags or a whole document, into a page that runs.
import { siteUrl } from '../dom.js';
import { attributeText, isLibraryTag, outline, type SourceElement, type Span } from '../editor/outline.js';
import { bridge } from './bridge.js';
import hills from './hills.svg?raw';
import { dataUrl, importMap, LIBRARY, libraryFile, needsModules } from './library.js';

const EMPTY_IMPORT_MAP = '<script type="importmap">{}</script>';
const VIEWPORT = '<meta name="viewport" content="width=device-width, initial-scale=1" />';

/** For markup that is not a whole document: a scene without a size takes the room that is left. */
const FRAGMENT_STYLE = [
  'html { height: 100%; color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }',
  'body { height: 100%; margin: 0; display: flex; flex-direction: column }',
  'body > gl-scene:not([width], [height]) { flex: 1; width: 100%; min-height: 0; aspect-ratio: auto }',
  'body > :not(gl-scene) { margin: 0.6em 1em }',
  'input { vertical-align: middle }',
].join(' ');

type Edit = Span & { insert: string };

const isDocument = (elements: SourceElement[]): boolean =>
  elements.some(({ name }) => /^(html|head|body)$/.test(name));

const importMapScript = async (folder: string): Promise<string> =>
  `<script type="importmap">${await importMap(folder)}</script>`;

function applyEdits(text: string, edits: Edit[]): string {
  let end = 0;
  const parts = edits
    .sort((a, b) => a.from - b.from)
    .map(({ from, to, insert }) => {
      const part = text.slice(end, from) + insert;
      end = to;
      return part;
    });
  return parts.join('') + text.slice(end);
}

const isLibraryScript = (text: string, element: SourceElement): boolean =>
  element.name === 'script' &&
  /(^|\/)gl-elements(\.min)?\.js$/.test(attributeText(text, element, 'src') ?? '');

/** Drops the markup's own link to the library, and embeds the sample picture. Line numbers stay. */
function commonEdits(text: string, elements: SourceElement[]): Edit[] {
  return elements.flatMap((element): Edit[] => {
    const { from, to } = element.whole;
    if (isLibraryScript(text, element)) return [{ from, to, insert: text.slice(from, to).replace(/./g, '') }];
    return element.attributes.flatMap(({ value }) =>
      value && text.slice(value.from, value.to) === 'hills.svg'
        ? [{ from: value.from, to: value.to, insert: dataUrl('image/svg+xml', hills) }]
        : [],
    );
  });
}

/** Whether the page runs code of its own, whose effects an edit in place could not undo. */
export function hasScripts(text: string, elements: SourceElement[]): boolean {
  return elements.some(
    (element) =>
      element.name === 'script' &&
      !isLibraryScript(text, element) &&
      /^$|module|javascript|importmap/i.test(attributeText(text, element, 'type') ?? ''),
  );
}

/** The page for the frame. Each line has the number that it has in the editor, and each tag its index. */
export function framePage(text: string, elements: SourceElement[]): string {
  const stamps = elements.flatMap((element, index) =>
    isLibraryTag(element) ? [{ from: element.to, to: element.to, insert: ` data-source="${index}"` }] : [],
  );
  return (
    `<!doctype html><script src="${dataUrl('text/javascript', `(${bridge})()`)}"></script>` +
    (needsModules(text) ? EMPTY_IMPORT_MAP : '') +
    `<script src="${siteUrl(`dist/${LIBRARY}`)}"></script>` +
    (isDocument(elements) ? '' : `<html lang="en"><title>Result</title><style>${FRAGMENT_STYLE}</style>`) +
    applyEdits(text, [...stamps, ...commonEdits(text, elements)])
  );
}

/** Fills the import map of a frame's page. It is large, so it is left out while versions are compared. */
export async function withModules(page: string): Promise<string> {
  if (!page.includes(EMPTY_IMPORT_MAP)) return page;
  const script = await importMapScript(siteUrl('dist/'));
  return page.replace(EMPTY_IMPORT_MAP, () => script);
}

/** One file that holds the markup and the library, and needs no server. */
export async function standalonePage(text: string): Promise<string> {
  const elements = outline(text);
  const library = await libraryFile(LIBRARY);
  // HTML would end the script at either of these, even in a string.
  const script = `<script>${library.replace(/<(?=\/script|!--)/gi, '\\x3C')}</script>`;
  const edits = commonEdits(text, elements);
  // The encoding has to be stated within the first kilobyte.
  const head = `<meta charset="utf-8" />\n${needsModules(text) ? await importMapScript('./') : ''}${script}`;
  if (isDocument(elements)) {
    const parent =
      elements.find(({ name }) => name === 'head') ?? elements.find(({ name }) => name === 'html');
    const at = parent?.content.from ?? elements[0].whole.from;
    return applyEdits(text, [{ from: at, to: at, insert: `\n${head}` }, ...edits]);
  }
  return `<!doctype html>
<html lang="en">
<head>
${head}
${VIEWPORT}
<title>Scene</title>
<style>${FRAGMENT_STYLE}</style>
</head>
<body>
${applyEdits(text, edits)}
</body>
</html>
`;
}
