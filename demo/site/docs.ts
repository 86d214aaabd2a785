// The docs: the page that the address names, the list of pages, and the search box.
import { addExamples } from './docs/examples.js';
import { listGroups, nameOf, pages, pageUrl, render, titleOf } from './docs/pages.js';
import { create } from './dom.js';
import { highlightBlocks } from './editor/highlight.js';

const wanted = new URLSearchParams(location.search).get('page') ?? 'start';
const current = [...pages.keys()].find((path) => nameOf(path) === wanted);
const article = document.querySelector('article')!;
const results = document.querySelector<HTMLElement>('.results')!;
const input = document.querySelector('input')!;

function showPage(): void {
  article.append(current ? render(current) : create('h1', {}, 'No such page'));
  highlightBlocks(article);
  addExamples(article);
  if (current) document.title = `${titleOf(current)} · gl-elements`;
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

function showNavigation(): void {
  const link = ({ text, path }: { text: string; path: string }): HTMLElement =>
    create('a', { href: pageUrl(path), ariaCurrent: path === current ? 'page' : null }, text);
  for (const { title, links } of listGroups())
    document.querySelector('.docs nav')!.append(create('h2', {}, title), ...links.map(link));
  const wide = matchMedia('(width >= 56rem)');
  const fold = (): boolean => (document.querySelector('details')!.open = wide.matches);
  wide.addEventListener('change', fold);
  fold();
}

/** The results stand in place of the page while the box has text. */
async function showResults(): Promise<void> {
  const items = input.value.trim() ? (await import('./docs/search.js')).search(input.value) : [];
  const query = input.value.trim();
  article.hidden = !!query;
  results.hidden = !query;
  results.querySelector('ol')!.replaceChildren(...items);
  results.querySelector('p')!.textContent = `${items.length ? 'Sections' : 'No section is'} about “${query}”`;
  if (query) scrollTo(0, 0);
}

showNavigation();
showPage();
input.addEventListener('input', showResults);
input.form!.addEventListener('submit', async (event) => {
  event.preventDefault();
  await showResults();
  results.querySelector('a')?.focus();
});
// A result may lie in this page, which has to be shown before the browser scrolls to it.
results.addEventListener('click', ({ target }) => {
  if (!(target instanceof HTMLAnchorElement) || target.search !== location.search) return;
  input.value = '';
  void showResults();
});
