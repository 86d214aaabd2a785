// Turns the editor's markup, which is a few tags or a whole document, into a page that runs.
import { siteUrl } from '../dom.js';
import { isLibraryScript, isLibraryTag, type Edit, type SourceElement } from '../editor/outline.js';
import { findFile, type Files } from '../files/names.js';
import { findReferences } from '../files/references.js';
import { bridge } from './bridge.js';
import { fileTable, SERVE_FILES, toDataUrl } from './file-server.js';
import { dataUrl, importMapScript, LIBRARY, needsModules } from './library.js';
import { guardLoops, loopGuard } from './loop-guard.js';
import { serveVideos } from './video.js';
import { serveWebGl } from './webgl.js';

const EMPTY_IMPORT_MAP = '<script type="importmap">{}</script>';
const EMPTY_FILE_TABLE = '<script type="application/json"></script>';
/** Encoded, it is one line, and its errors are not taken for the page's. */
const PRELUDE = dataUrl(
  'text/javascript',
  `(${loopGuard})(); (${serveVideos})(); (${serveWebGl})(); (${bridge})(${SERVE_FILES});`,
);

/** For markup that is not a whole document: a scene without a size takes the room that is left. */
export const FRAGMENT_STYLE = [
  'html { height: 100%; color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }',
  'body { height: 100%; margin: 0; display: flex; flex-direction: column }',
  'body > gl-scene:not([width], [height]) { flex: 1; width: 100%; min-height: 0; aspect-ratio: auto }',
  'body > :not(gl-scene) { margin: 0.6em 1em }',
  'input { vertical-align: middle }',
].join(' ');

export const isDocument = (elements: SourceElement[]): boolean =>
  elements.some(({ name }) => /^(html|head|body)$/.test(name));

export function applyEdits(text: string, edits: Edit[]): string {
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

/**
 * Drops the markup's own link to the library, and gives a `draft:` URL to each file that the browser loads
 * by itself, which `embedFiles` replaces. Line numbers stay.
 */
export function commonEdits(text: string, elements: SourceElement[], files: Files): Edit[] {
  const links = elements
    .filter((element) => isLibraryScript(text, element))
    .map(({ whole: { from, to } }) => ({ from, to, insert: text.slice(from, to).replace(/./g, '') }));
  const urls = findReferences(text, elements).flatMap(({ from, to, url, isNative }) => {
    const name = isNative && findFile(files, url);
    return name ? { from, to, insert: `draft:/${name}?native` } : [];
  });
  return [...links, ...urls];
}

export async function embedFiles(page: string, files: Files): Promise<string> {
  // The pieces at odd places are names.
  const pieces = page.split(/draft:\/([^\s?"']+)\?native/);
  const embed = (piece: string, at: number): string | Promise<string> =>
    at % 2 && files.has(piece) ? toDataUrl(files.get(piece)!) : piece;
  return (await Promise.all(pieces.map(embed))).join('');
}

/** The page for the frame. Each line has the number that it has in the editor, and each tag its index. */
export function framePage(text: string, elements: SourceElement[], files: Files): string {
  const stamps = elements.flatMap((element, index) =>
    isLibraryTag(element) ? [{ from: element.to, to: element.to, insert: ` data-source="${index}"` }] : [],
  );
  return (
    `<!doctype html>${EMPTY_FILE_TABLE}<script src="${PRELUDE}"></script>` +
    (needsModules(text) ? EMPTY_IMPORT_MAP : '') +
    `<script src="${siteUrl(`dist/${LIBRARY}`)}"></script>` +
    (isDocument(elements) ? '' : `<html lang="en"><title>Result</title><style>${FRAGMENT_STYLE}</style>`) +
    applyEdits(text, [...stamps, ...commonEdits(text, elements, files), ...guardLoops(text, elements)])
  );
}

/** Adds the files and the modules to a frame's page. They are large, so are left out while versions are compared. */
export async function fillPage(page: string, files: Files): Promise<string> {
  const table = await fileTable(files);
  // Without its modules the page still runs, and the library says what is missing.
  const modules =
    page.includes(EMPTY_IMPORT_MAP) && (await importMapScript(siteUrl('dist/')).catch(() => ''));
  return (await embedFiles(page, files))
    .replace(EMPTY_IMPORT_MAP, () => modules || EMPTY_IMPORT_MAP)
    .replace(EMPTY_FILE_TABLE, () => table);
}
