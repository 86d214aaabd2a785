// The ways in which work leaves the playground.
import { copyText, create } from '../dom.js';
import { outline } from '../editor/outline.js';
import { findReferences, neededFiles } from '../files/references.js';
import { standalonePage } from '../preview/standalone.js';
import { listNames, report, tell } from './notice.js';
import { bench, draft, updateAddress } from './workspace.js';

/** The result keeps its last good picture while a shader is broken, which hides what others would get. */
async function errorWarnings(consequence: string): Promise<string[]> {
  await bench.settle();
  const error = bench.problems.find(({ severity }) => severity === 'error');
  if (!error) return [];
  const { doc } = bench.view.state;
  const place = error.to ? `Line ${doc.lineAt(Math.min(error.from, doc.length)).number}` : 'The page';
  return [`${place} has an error, so ${consequence}.`];
}

export function download(name: string, blob: Blob): string {
  const href = URL.createObjectURL(blob);
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Downloaded ${name}.`;
}

export async function downloadHtml(): Promise<void> {
  const { html, leftOut } = await standalonePage(bench.markup, draft.files);
  const done = download('scene.html', new Blob([html], { type: 'text/html' }));
  const missing = `It does not include ${listNames(leftOut)}. For a page that draws offline, add files under Files and use their names.`;
  report(done, [...(leftOut.length ? [missing] : []), ...(await errorWarnings('the page may not draw'))]);
}

export async function downloadWebGl(): Promise<void> {
  tell('Writing the WebGL…');
  const done = download('webgl.html', new Blob([await bench.webGl()], { type: 'text/html' }));
  report(done, await errorWarnings('the page may lack a part of the scene'));
}

export async function downloadPng(): Promise<void> {
  tell('Taking the picture…');
  tell(download('scene.png', await bench.picture()));
}

export async function copyLink(): Promise<void> {
  const { markup } = bench;
  const link = updateAddress();
  const [, copying] = await Promise.allSettled([link, copyText(link)]);
  await link;
  const names = [...(await neededFiles(findReferences(markup, outline(markup)), draft.files))];
  const files = `A link cannot hold files, so others will not get ${listNames(names)}. Download HTML to share everything.`;
  const warnings = [
    ...(names.length ? [files] : []),
    ...(await errorWarnings('the link may not draw what you see')),
  ];
  const copied = copying.status === 'fulfilled';
  report(copied ? 'Link copied.' : 'The link is in the address bar. Copy it from there.', warnings);
}
