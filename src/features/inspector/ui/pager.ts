import { h, type ComponentChild } from 'preact';
import { count } from './parts.js';

/** Shows a long list one page at a time. */
export class Pager {
  #page = 0;

  /** `what` names the items, in the plural. */
  constructor(
    readonly what: string,
    readonly size: number,
    readonly label = 'Page',
  ) {}

  /** Turns to the page that has an item. */
  show(index: number): void {
    this.#page = Math.max(0, Math.floor(index / this.size));
  }

  /** The indices on the current page of a list of some length. */
  indices(length: number): number[] {
    const start = Math.min(this.#page, Math.max(0, Math.ceil(length / this.size) - 1)) * this.size;
    return Array.from({ length: Math.min(this.size, length - start) }, (_, index) => start + index);
  }

  /** Returns undefined for a list that fits one page. */
  render(length: number, redraw: () => void): ComponentChild {
    const pages = Math.ceil(length / this.size);
    if (pages < 2) return null;
    const page = Math.min(this.#page, pages - 1);
    const turn = (to: number): void => {
      if (Number.isInteger(to)) this.#page = Math.max(0, Math.min(pages - 1, to));
      redraw();
    };
    // A button that is disabled would lose the focus.
    const step = (text: string, label: string, to: number): ComponentChild =>
      h(
        'button',
        {
          'aria-label': `${label} ${this.what}`,
          'aria-disabled': to < 0 || to >= pages,
          onClick: () => turn(to),
        },
        text,
      );
    const onChange = (event: Event): void => turn((event.target as HTMLInputElement).valueAsNumber - 1);
    const input = h('input', { type: 'number', min: 1, max: pages, onChange, ref: showing(page + 1) });
    return h(
      'div',
      { class: 'pager', role: 'group', 'aria-label': `Pages of ${this.what}` },
      step('‹', 'Previous', page - 1),
      h('label', null, this.label, input, `of ${count(pages)}`),
      step('›', 'Next', page + 1),
    );
  }
}

/** For the `ref` of an input: gives it a value when that changes, and otherwise leaves alone what is being typed. */
export const showing =
  (value: number) =>
  (input: HTMLInputElement | null): void => {
    if (input && input.dataset.shown !== `${value}`) input.value = input.dataset.shown = `${value}`;
  };
