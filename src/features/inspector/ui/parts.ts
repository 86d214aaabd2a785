// The small pieces that the views share.
import { h, type ComponentChild, type ComponentChildren } from 'preact';
import { startTag } from '../../export/trace/tags.js';
import type { Session } from '../session.js';

export const note = (...text: ComponentChildren[]): ComponentChild => h('p', { class: 'note' }, ...text);

export const button = (text: string, onClick: () => void, more: object = {}): ComponentChild =>
  h('button', { onClick, ...more }, text);

export const toolbar = (...controls: ComponentChildren[]): ComponentChild =>
  h('div', { class: 'toolbar' }, ...controls);

export const section = (title: string, ...content: ComponentChildren[]): ComponentChild =>
  h('section', { key: title }, h('div', { role: 'heading', 'aria-level': 3 }, title), ...content);

export function checkbox(label: string, checked: boolean, set: (checked: boolean) => void): ComponentChild {
  const onChange = (event: Event): void => set((event.target as HTMLInputElement).checked);
  return h('label', null, h('input', { type: 'checkbox', checked, onChange }), label);
}

export function select(
  label: string,
  options: string[],
  chosen: number,
  set: (index: number) => void,
): ComponentChild {
  const onChange = (event: Event): void => set((event.target as HTMLSelectElement).selectedIndex);
  const items = options.map((text, value) => h('option', { value }, text));
  return h('label', null, label, h('select', { value: chosen, onChange }, items));
}

/** A table that scrolls sideways by itself. The first cell of each row is its heading. */
export function table(
  name: string,
  heads: ComponentChildren[],
  rows: ComponentChildren[][],
  marked?: (row: number) => boolean,
): ComponentChild {
  const body = rows.map((cells, row) =>
    h(
      'tr',
      { class: marked?.(row) ? 'marked' : '' },
      cells.map((cell, at) => (at ? h('td', null, cell) : h('th', { scope: 'row' }, cell))),
    ),
  );
  const head = h(
    'tr',
    null,
    heads.map((cell) => h('th', { scope: 'col' }, cell)),
  );
  return h(
    'div',
    { class: 'scroller', role: 'group', 'aria-label': name, tabIndex: 0 },
    h('table', null, h('thead', null, head), h('tbody', null, body)),
  );
}

/** A start tag, with its name set apart from its attributes. */
export function tagText(element: Element): ComponentChild {
  const { localName } = element;
  return h(
    'code',
    { class: 'tag' },
    h('b', null, `<${localName}`),
    startTag(element).slice(localName.length + 1, -1),
    h('b', null, '>'),
  );
}

export const shortTag = ({ localName, id }: Element): string => `<${localName}${id && ` id="${id}"`}>`;

/** A button that chooses a tag. */
export const tagLink = (session: Session, element: Element): ComponentChild =>
  h(
    'button',
    { class: 'link', title: startTag(element), onClick: () => session.select(element) },
    shortTag(element),
  );

export const count = (number: number): string => number.toLocaleString('en');

export const plural = (number: number, one: string, many = `${one}s`): string =>
  `${count(number)} ${number === 1 ? one : many}`;

/** A number as short as a projector needs. */
export function number(value: number): string {
  const size = Math.abs(value);
  if (Number.isInteger(value) && size < 1e10) return `${value}`;
  return size >= 1e-3 && size < 1e6 ? `${+value.toFixed(4)}` : size < 1e-15 ? '0' : value.toExponential(2);
}

/** Numbers in aligned columns. With more than one column of `rows`, they are a matrix in WebGL's order. */
export function numbers(values: ArrayLike<number>, rows = values.length, isMatrix = false): ComponentChild {
  const lines = values.length / rows;
  const at = (index: number): number =>
    isMatrix ? (index % lines) * rows + Math.floor(index / lines) : index;
  const cells = Array.from(values, (_, index) => h('span', null, number(values[at(index)]), ' '));
  return h(
    'span',
    { class: isMatrix ? 'numbers matrix' : 'numbers', style: { '--columns': isMatrix ? lines : rows } },
    cells,
  );
}

/** A patch of a colour whose parts run from 0 to 1. */
export function swatch([red, green, blue, alpha = 1]: readonly number[]): ComponentChild {
  const color = `rgb(${[red, green, blue].map((part) => 255 * part).join(' ')} / ${alpha})`;
  return h('span', { class: 'swatch', style: { '--color': color } });
}

/** Returns a function that keeps its last result for as long as its arguments stay the same. */
export function remember<A extends unknown[], R>(compute: (...args: A) => R): (...args: A) => R {
  let last: { args: A; result: R } | undefined;
  return (...args) => {
    if (!last || args.some((arg, index) => arg !== last!.args[index]))
      last = { args, result: compute(...args) };
    return last.result;
  };
}
