// Searches the docs by section. It loads when the visitor first types.
import MiniSearch from 'minisearch';
import { create } from '../dom.js';
import { pages, pageUrl, render, titleOf } from './pages.js';

const MAX_RESULTS = 20;
const EXCERPT_LENGTH = 180;

interface Section {
  id: number;
  url: string;
  page: string;
  heading: string;
  text: string;
}

const sections: Section[] = [];
for (const path of pages.keys()) {
  for (const { localName, id, textContent } of render(path).children) {
    if (/^h[1-4]$/.test(localName)) {
      const url = pageUrl(path) + (id && `#${id}`);
      sections.push({ id: sections.length, url, page: titleOf(path), heading: textContent, text: '' });
    } else sections.at(-1)!.text += `${textContent.replace(/\s+/g, ' ')} `;
  }
}

const index = new MiniSearch<Section>({
  fields: ['page', 'heading', 'text'],
  // The default would keep the angle brackets of a tag as part of its name.
  tokenize: (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [],
  searchOptions: { boost: { heading: 4, page: 2 }, prefix: true, fuzzy: 0.2, combineWith: 'AND' },
});
index.addAll(sections);

/** The text round the first word that matched. Words have only letters and digits, so they need no escaping. */
function excerpt(text: string, words: string[]): (Node | string)[] {
  const pattern = new RegExp(`\\b(${words.join('|')})\\b`, 'i');
  const start = text.lastIndexOf(' ', text.search(pattern) - EXCERPT_LENGTH / 3) + 1;
  const end = text.indexOf(' ', start + EXCERPT_LENGTH);
  const part = `${start ? '… ' : ''}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  return part.split(pattern).map((piece, at) => (at % 2 ? create('mark', {}, piece) : piece));
}

/** The best sections for a query, as items of a list. */
export function search(query: string): HTMLElement[] {
  return index
    .search(query)
    .slice(0, MAX_RESULTS)
    .map(({ id, terms }) => {
      const { url, page, heading, text } = sections[id];
      const link = create('a', { href: url }, url.includes('#') ? `${page}: ${heading}` : page);
      return create('li', {}, link, create('p', {}, ...excerpt(text, terms)));
    });
}
