// The HTML that the site's pages share, and the lists that are made from its folders.
import { DEMO_FOLDERS, describePage, listPages } from './pages.js';

const LOGO = `<svg viewBox="0 0 32 32" width="28" height="28" aria-hidden="true">
  <path d="M16 6 5 26h22z" fill="none" stroke="currentColor" stroke-width="1.5" />
  <circle cx="16" cy="6" r="4.5" fill="#f0442e" />
  <circle cx="5" cy="26" r="4.5" fill="#14b36b" />
  <circle cx="27" cy="26" r="4.5" fill="#3d6bff" />
</svg>`;

const FOOTER = `<footer><p>gl-elements is free software under the MIT licence.</p></footer>`;

function header(path, root) {
  const links = [
    ['Gallery', 'index.html#gallery', path === 'demo.html'],
    ['Presets', 'presets.html', path === 'presets.html'],
    ['Course', listPages('course')[0].path, path.startsWith('course/')],
    ['Playground', 'playground.html', path === 'playground.html'],
    ['Docs', 'docs.html', path === 'docs.html'],
  ].map(
    ([text, href, current]) => `<a href="${root}${href}"${current ? ' aria-current="true"' : ''}>${text}</a>`,
  );
  return `<header class="masthead">
    <a class="brand" href="${root}index.html">${LOGO}<span>gl-elements</span></a>
    <nav aria-label="Site">${links.join('')}</nav>
  </header>`;
}

function card({ path, title, description }) {
  // Examples stand in groups, each under a heading of its own.
  const heading = path.startsWith('examples/') ? 'h4' : 'h3';

  return `<li class="card" data-path="${path}">
    <div class="picture" inert></div>
    <${heading} class="title"><a href="demo.html?demo=${path}">${title}</a></${heading}>
    <p>${description}</p>
    <div class="actions">
      <a href="playground.html?demo=${path}" aria-label="Edit ${title}">Edit</a>
      <button type="button">Copy markup</button>
    </div>
  </li>`;
}

const CARDS = /<!-- cards: (.*?) -->/gs;

/** `<!-- cards: a b -->` stands for the examples of those names, and a folder's name for all of its other pages. */
function fillCards(html) {
  const named = [...html.matchAll(CARDS)].flatMap(([, names]) => names.split(/\s+/));
  const isNamed = ({ path }, name) => path === `examples/${name}.html`;
  const find = (name) =>
    DEMO_FOLDERS.includes(name)
      ? listPages(name).filter((page) => !named.some((other) => isNamed(page, other)))
      : listPages('examples').filter((page) => isNamed(page, name));
  return html.replace(CARDS, (_comment, names) => names.split(/\s+/).flatMap(find).map(card).join(''));
}

function courseLinks(root, current) {
  const link = ({ path, title }) =>
    `<li><a href="${root}${path}"${path === current ? ' aria-current="page"' : ''}><span>${title}</span></a></li>`;
  return listPages('course').map(link).join('');
}

function lesson(path, title, body) {
  const lessons = listPages('course');
  const index = lessons.findIndex((other) => other.path === path);
  const previous = lessons[index - 1];
  const next = lessons[index + 1] ?? { path: 'playground.html', title: 'The playground' };
  return `<main class="lesson">
    <nav aria-label="Lessons"><ol class="steps">${courseLinks('../', path)}</ol></nav>
    <h1><small>Lesson ${index + 1} of ${lessons.length}</small> ${title}</h1>
    ${body}
    <nav class="pager" aria-label="Previous and next">
      ${previous ? `<a rel="prev" href="../${previous.path}">← ${previous.title}</a>` : ''}
      <a rel="next" class="button primary" href="../${next.path}">${next.title} →</a>
    </nav>
  </main>
  <script type="module" src="/site/bench.ts"></script>`;
}

/** Makes a whole page of one that holds only a title, a description and its content. */
export function layOut(path, source) {
  const { title, description } = describePage(source);
  const root = '../'.repeat(path.split('/').length - 1) || './';
  const body = fillCards(source)
    .replace(/^.*?<meta\s.*?\/>/s, '')

    .replace('<!-- course -->', () => courseLinks(root));
  return `<!doctype html>
<html lang="en" data-root="${root}" data-page="${path}">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content" />
    <title>${title} · gl-elements</title>
    <meta name="description" content="${description}" />
    <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(LOGO.replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg" color="gray"'))}" />
    <link rel="stylesheet" href="/site/styles/site.css" />
  </head>
  <body>
    ${header(path, root)}
    ${path.startsWith('course/') ? lesson(path, title, body) : body}
    ${path === 'playground.html' ? '' : FOOTER}
  </body>
</html>`;
}
