import { undo } from '@codemirror/commands';
import type { EditorState } from '@codemirror/state';
import type { CodeBench } from './bench.js';
import { copyOnClick, create, siteUrl } from './dom.js';
import { Draft } from './drafts/draft.js';
import { exampleId } from './drafts/store.js';
import { encodeLink } from './share-link.js';

interface Example {
  original: string;
  draft: Draft;
  tab: HTMLButtonElement;
  /** The editor as it was left, with its history. */
  state?: EditorState;
}

/** The tabs and buttons above a lesson's or the front page's editor. Edits are kept, as drafts. */
export class ExampleBar {
  readonly element: HTMLElement;
  readonly #bench: CodeBench;
  readonly #examples: Example[];
  readonly #reset = create('button', { onclick: () => this.#resetOrUndo() }, 'Reset');
  readonly #hint = create('span', { className: 'hint' });
  readonly #warning = create('p', { className: 'unsaved', role: 'status' });
  #current: Example | undefined;
  #wasReset = false;

  constructor(bench: CodeBench, textareas: HTMLTextAreaElement[]) {
    this.#bench = bench;
    this.#examples = textareas.map(({ ariaLabel, defaultValue }, index) => {
      const original = defaultValue.trimEnd();
      const onclick = (): void => {
        this.#select(this.#examples[index]);
        history.replaceState({ ...history.state, tab: index }, '');
      };
      return {
        original,
        draft: new Draft(exampleId(document.documentElement.dataset.page!, ariaLabel!), original),
        tab: create('button', { onclick }, ariaLabel!),
      };
    });
    const tabs = this.#examples.map(({ tab }) => tab);
    this.element = create(
      'div',
      { className: 'bar' },
      tabs.length > 1
        ? create('div', { className: 'tabs', role: 'group', ariaLabel: 'Examples' }, ...tabs)
        : this.#hint,
      this.#createActions(),
      this.#warning,
    );
    bench.addEventListener('edit', () => {
      this.#current!.draft.save(bench.markup);
      this.#update(false);
    });
    this.#select(this.#examples[history.state?.tab] ?? this.#examples[0]);
  }

  #select(example: Example): void {
    if (this.#current) this.#current.state = this.#bench.view.state;
    this.#current = example;
    this.#bench.starter = example.original;
    this.#bench.load(example.state ?? example.draft.markup);
    this.#update(false);
  }

  /** A phone has no key for Undo, so the button offers it until the next edit. */
  #resetOrUndo(): void {
    const bench = this.#bench;
    const { original } = this.#current!;
    const resets = bench.markup !== original;
    if (this.#wasReset) undo(bench.view);
    else if (resets) bench.edit({ from: 0, to: bench.markup.length, insert: original });
    bench.restart();
    this.#update(resets);
  }

  #update(wasReset: boolean): void {
    const { draft, original } = this.#current!;
    this.#wasReset = wasReset;
    this.#reset.textContent = wasReset ? 'Undo reset' : 'Reset';
    this.#hint.textContent = draft.markup === original ? 'Edit the markup' : 'Your edit';
    this.#warning.textContent = draft.problem;
    for (const example of this.#examples) {
      example.tab.ariaPressed = String(example === this.#current);
      example.tab.title = example.draft.markup === example.original ? '' : 'Edited';
    }
  }

  #createActions(): HTMLElement {
    const copy = create('button', {}, 'Copy');
    copyOnClick(copy, () => this.#bench.markup);
    const open = async (): Promise<void> =>
      location.assign(siteUrl(`playground.html#${await encodeLink(this.#bench.markup)}`));
    return create(
      'div',
      { className: 'actions' },
      this.#reset,
      copy,
      create('button', { onclick: open }, 'Open in playground'),
    );
  }
}
