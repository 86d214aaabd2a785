// Shows the preset that the address names, with its controls and markup.
import presets, { type Preset } from 'virtual:presets';
import { copyOnClick, create, siteUrl } from '../dom.js';
import { highlightBlocks } from '../editor/highlight.js';
import { LIBRARY } from '../preview/library.js';
import { encodeLink } from '../share-link.js';
import '../uniforms/controls.js';
import type { Uniform } from '../uniforms/declarations.js';
import './presets.css';
import { attributesOf, controlsOf, markupOf, type Use } from './settings.js';

const find = <T extends HTMLElement>(selector: string): T =>
  document.querySelector<T>(`.presets ${selector}`)!;
const stage = find('#stage');
const form = find<HTMLFormElement>('form');
const panel = document.querySelector('uniform-controls')!;

let preset: Preset;
let controls: Uniform[];

function readUse(): Use {
  const data = new FormData(form);
  return { subject: data.get('subject') as string, hover: data.has('hover'), paused: data.has('paused') };
}

/** The markup names a picture of the demos, which lie in another folder. */
function run(container: HTMLElement, markup: string): void {
  container.innerHTML = markup.replace('src="', `src="${siteUrl('examples/')}`);
}

function showCode(block: HTMLElement, text: string): void {
  block.firstElementChild!.textContent = text;
  highlightBlocks(block);
}

function showMarkup(): string {
  const markup = markupOf(preset, controls, readUse());
  showCode(find('#markup'), markup);
  void encodeLink(markup).then((link) => (find<HTMLAnchorElement>('#edit').href = `playground.html#${link}`));
  return markup;
}

function restart(): void {
  const isEffect = preset.kind === 'effect';
  const [subject, hover] = form.children as HTMLCollectionOf<HTMLElement>;
  subject.hidden = !isEffect;
  hover.hidden = !isEffect || readUse().subject === 'scene';
  run(stage, showMarkup());
}

function choose(): void {
  preset = presets.find(({ name }) => `#${name}` === location.hash) ?? presets[0];
  panel.uniforms = controls = controlsOf(preset);
  find('#name').textContent = preset.name;
  find('#description').textContent = preset.description;
  showCode(find('#source'), preset.source);
  for (const link of find('nav').querySelectorAll('a'))
    link.ariaCurrent = String(link.hash === `#${preset.name}`);
  restart();
}

/** A thumbnail moves only while it is pointed at, so that the page has one moving picture. */
function addThumbnail(each: Preset): void {
  const picture = create('div', { inert: true });
  run(picture, markupOf(each, controlsOf(each), { subject: 'image', hover: false, paused: true }));
  const link = create('a', { href: `#${each.name}` }, picture, each.name);
  link.onpointerenter = link.onpointerleave = ({ type }): boolean =>
    picture.firstElementChild!.toggleAttribute('paused', type === 'pointerleave');
  find(`#${each.kind}`).append(create('li', {}, link));
}

document.head.append(create('script', { src: siteUrl(`dist/${LIBRARY}`) }));
presets.forEach(addThumbnail);
choose();

addEventListener('hashchange', choose);
find('#reset').addEventListener('click', choose);
form.addEventListener('input', restart);
panel.addEventListener('uniform-input', ({ detail: { index, value } }) => {
  controls[index].value = value;
  for (const attribute of attributesOf(controls)) find('#stage [preset]').setAttribute(...attribute);
  showMarkup();
});
copyOnClick(find('#copy'), () => find('#markup').textContent);
