// Shows the demo that the address names, with its markup.
import { demoMarkup, portableDemo } from './demos.js';
import { copyOnClick, create } from './dom.js';
import { highlightBlocks } from './editor/highlight.js';

const path = new URLSearchParams(location.search).get('demo') ?? '';
const markup = await demoMarkup(path).catch(() => undefined);

if (markup) {
  const { title } = new DOMParser().parseFromString(markup, 'text/html');
  document.title = `${title} · gl-elements`;
  document.querySelector('h1')!.textContent = title;
  document.querySelector('#content')!.prepend(create('iframe', { title, src: path }));

  document.querySelector('code')!.textContent = markup;
  highlightBlocks(document);
  copyOnClick(document.querySelector('#copy')!, () => portableDemo(path));
  document.querySelector<HTMLAnchorElement>('#edit')!.href = `playground.html?demo=${path}`;
  document.querySelector<HTMLAnchorElement>('#alone')!.href = path;
  for (const part of document.querySelectorAll<HTMLElement>('main [hidden]')) part.hidden = false;
}
