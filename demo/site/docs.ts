// Shows the README and docs/*.md, so that the manual is written once.
import { marked } from 'marked';
import { create, siteUrl } from './dom.js';
import { highlightBlocks } from './editor/highlight.js';

const README = 'README.md';

/** By path in the repository. */
const byPath = <T>(files: Record<string, T>): Map<string, T> =>
  new Map(Object.entries(files).map(([path, file]) => [path.replace('../../', ''), file]));

const pages = byPath(
  import.meta.glob<string>(['../../README.md', '../../docs/*.md'], {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);
const pictures = byPath(
  import.meta.glob<string>('../../docs/**/*.{png,jpg,webp,gif,svg}', {
    query: '?url',
    import: 'default',
    eager: true,
  }),
);

const nameOf = (path: string): string => path.replace(/^docs\/|\.md$/g, '');
const pageUrl = (path: string): string => (path === README ? 'docs.html' : `docs.html?page=${nameOf(path)}`);
const titleOf = (path: string): string =>
  path === README ? 'Getting started' : /^# (.*)/m.exec(pages.get(path)!)![1].replaceAll('`', '');

/** Markdown's links lead to files of the repository, of which the site has only some. */
function relink(content: DocumentFragment, current: string): void {
  const resolve = (href: string): URL => new URL(href, `file:///${current}`);
  for (const image of content.querySelectorAll('img'))
    image.src = pictures.get(resolve(image.getAttribute('src')!).pathname.slice(1)) ?? image.src;
  for (const link of content.querySelectorAll('a[href]')) {
    const { protocol, pathname, hash } = resolve(link.getAttribute('href')!);
    const path = pathname.slice(1);
    if (protocol !== 'file:') continue;
    if (pages.has(path)) link.setAttribute('href', pageUrl(path) + hash);
    else if (/^demo\/.*\.html$/.test(path)) link.setAttribute('href', siteUrl(path.replace('demo/', '')));
    else link.replaceWith(...link.childNodes);
  }
}

function render(path: string): DocumentFragment {
  const { content } = create('template', { innerHTML: marked(pages.get(path)!, { async: false }) });
  relink(content, path);
  highlightBlocks(content);
  for (const heading of content.querySelectorAll('h2, h3, h4'))
    heading.id = heading.textContent
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  for (const cell of content.querySelectorAll('th:empty')) cell.replaceWith(create('td'));
  // These scroll sideways on a narrow screen, which a keyboard must be able to do too.
  for (const box of content.querySelectorAll<HTMLElement>('pre, table')) box.tabIndex = 0;
  return content;
}

const wanted = new URLSearchParams(location.search).get('page') ?? nameOf(README);
const current = [...pages.keys()].find((path) => nameOf(path) === wanted);
// In the order in which the README last names them.
const rank = (path: string): number =>
  path === README ? -Infinity : (pages.get(README)?.lastIndexOf(path) ?? 0);
const links = [...pages.keys()]
  .sort((a, b) => rank(a) - rank(b))
  .map((path) =>
    create('a', { href: pageUrl(path), ariaCurrent: path === current ? 'page' : null }, titleOf(path)),
  );
document.querySelector('.docs nav')!.append(...links);
document.querySelector('.docs article')!.append(current ? render(current) : create('h1', {}, 'No such page'));
if (current) document.title = `${titleOf(current)} · gl-elements`;
document.getElementById(location.hash.slice(1))?.scrollIntoView();
