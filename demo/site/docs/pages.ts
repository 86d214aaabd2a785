// The README and docs/*.md as pages of the site, so that the manual is written once.
import { marked, type Tokens } from 'marked';
import { create, siteUrl } from '../dom.js';

const README = 'README.md';

/** By path in the repository. */
const byPath = <T>(files: Record<string, T>): Map<string, T> =>
  new Map(Object.entries(files).map(([path, file]) => [path.replace('../../../', ''), file]));

export const pages = byPath(
  import.meta.glob<string>(['../../../README.md', '../../../docs/*.md'], {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);
const pictures = byPath(
  import.meta.glob<string>('../../../docs/**/*.{png,jpg,webp,gif,svg}', {
    query: '?url',
    import: 'default',
    eager: true,
  }),
);

export const nameOf = (path: string): string => path.replace(/^docs\/|\.md$/g, '');
export const pageUrl = (path: string): string => `docs.html?page=${nameOf(path)}`;
export const titleOf = (path: string): string =>
  path === README ? 'Overview' : /^# (.*)/m.exec(pages.get(path)!)![1].replaceAll('`', '');

/** The site's navigation is the README's last table: a row has a topic, and links to its pages. */
export function listGroups(): { title: string; links: { text: string; path: string }[] }[] {
  const table = marked.lexer(pages.get(README)!).findLast(({ type }) => type === 'table') as Tokens.Table;
  return table.rows.map(([topic, cell], row) => ({
    title: topic.text,
    links: [
      ...cell.tokens.flatMap((link) => (link.type === 'link' ? { text: link.text, path: link.href } : [])),
      ...(row ? [] : [{ text: titleOf(README), path: README }]),
    ],
  }));
}

/** Markdown's links lead to files of the repository, of which the site has only some. */
function relink(content: DocumentFragment, current: string): void {
  const resolve = (href: string): URL => new URL(href, `file:///${current}`);
  for (const image of content.querySelectorAll('img'))
    image.src = pictures.get(resolve(image.getAttribute('src')!).pathname.slice(1)) ?? image.src;
  for (const link of content.querySelectorAll<HTMLAnchorElement>('a[href]')) {
    const { protocol, pathname, hash } = resolve(link.getAttribute('href')!);
    const path = pathname.slice(1);
    if (protocol !== 'file:') continue;
    if (pages.has(path)) link.href = pageUrl(path) + hash;
    else if (path.startsWith('dist/')) Object.assign(link, { href: siteUrl(path), download: '' });
    else if (/^demo\/(examples|lessons)\/.*\.html$/.test(path)) link.href = `demo.html?demo=${path.slice(5)}`;
    else if (/^demo\/.*\.html$/.test(path)) link.href = siteUrl(path.slice(5)) + hash;
    else link.replaceWith(...link.childNodes);
  }
}

/** A block of code keeps what follows its language, such as `fragment`, in `data-note`. */
marked.use({
  renderer: {
    code({ text, lang = '' }): string {
      const [language, note = ''] = lang.split(' ');
      const block = create('pre', {}, create('code', { className: `language-${language}` }, text));
      block.dataset.note = note;
      return block.outerHTML;
    },
  },
});

export function render(path: string): DocumentFragment {
  const { content } = create('template', { innerHTML: marked(pages.get(path)!, { async: false }) });
  relink(content, path);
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
