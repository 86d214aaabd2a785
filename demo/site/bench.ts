import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { copyOnClick, create, siteUrl } from './dom.js';
import { checkMarkup, placeProblem } from './editor/diagnostics.js';
import { createState } from './editor/editor.js';
import { outline, type SourceElement } from './editor/outline.js';
import type { Problem } from './preview/bridge.js';
import { hasScripts } from './preview/page.js';
import { Preview } from './preview/preview.js';
import { encodeLink } from './share-link.js';

/** A script is run only after a real pause, since half of one can do anything. */
const PAUSE_MILLISECONDS = { tags: 120, scripts: 700 };
const MAX_LISTED = 20;

/**
 * Editable markup beside its running result. Each `<textarea>` inside is a sample, and several get tabs
 * from their labels. With `bare` it has no buttons, and waits for `load`. Fires `edit`.
 */
export class CodeBench extends HTMLElement {
  readonly #view = new EditorView();
  readonly #preview = new Preview((problems) => this.#mark(problems));
  readonly #problems = create('div', { className: 'problems', role: 'status' });
  /** What the frame was last given. */
  #running: { doc: Text; elements: SourceElement[] } | undefined;
  #original = '';
  #timer = 0;

  get markup(): string {
    return this.#view.state.doc.toString();
  }

  connectedCallback(): void {
    const samples = [...this.querySelectorAll('textarea')];
    const source = create('div', { className: 'source' }, this.#view.dom, this.#problems);
    this.replaceChildren(source, this.#preview.element);
    if (this.hasAttribute('bare')) return;
    source.prepend(create('div', { className: 'bar' }, this.#createTabs(samples), this.#createActions()));
    this.load(samples[0].value.trimEnd());
  }

  load(markup: string): void {
    this.#original = markup;
    this.#view.setState(createState(markup, () => this.#edit()));
    // A whole document starts with its styles, which are not what the reader came for.
    const start = /^\s*<!doctype/i.test(markup) ? this.markup.search(/<gl-scene\b/i) : 0;
    if (start > 0)
      this.#view.dispatch({
        selection: { anchor: start },
        effects: EditorView.scrollIntoView(start, { y: 'start', yMargin: 60 }),
      });
    this.#problems.replaceChildren();
    this.run(true);
  }

  run(afresh: boolean): void {
    clearTimeout(this.#timer);
    this.dataset.state = 'running';
    this.#running = { doc: this.#view.state.doc, elements: outline(this.markup) };
    this.#preview.show(this.markup, this.#running.elements, afresh);
  }

  async picture(): Promise<Blob> {
    if (this.dataset.state === 'running') {
      const signal = AbortSignal.timeout(5000);
      await new Promise((resolve) => {
        this.addEventListener('drawn', resolve, { signal });
        signal.onabort = resolve;
      });
    }
    return this.#preview.picture();
  }

  #edit(): void {
    const { doc, elements } = this.#running!;
    const pause = PAUSE_MILLISECONDS[hasScripts(doc.toString(), elements) ? 'scripts' : 'tags'];
    this.dataset.state = 'running';
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.run(false), pause);
    this.dispatchEvent(new Event('edit'));
  }

  #mark(problems: Problem[]): void {
    const { doc, elements } = this.#running!;
    // The places would be wrong, and another run is on its way.
    if (doc !== this.#view.state.doc) return;
    const diagnostics = [
      ...problems.map((problem) => placeProblem(doc, elements, problem)),
      ...checkMarkup(doc.toString(), elements),
    ];
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    this.#problems.replaceChildren(
      ...diagnostics.slice(0, MAX_LISTED).map((each) => this.#createProblem(each)),
    );
    this.dataset.state = 'drawn';
    this.dispatchEvent(new Event('drawn'));
  }

  #createProblem({ from, to, message, severity }: Diagnostic): HTMLElement {
    const view = this.#view;
    const onclick = (): void => {
      view.dispatch({ selection: { anchor: Math.min(from, view.state.doc.length) }, scrollIntoView: true });
      view.focus();
    };
    const place = create('b', {}, to ? `Line ${view.state.doc.lineAt(from).number}` : 'Page');
    return create('button', { className: severity, onclick }, place, ' ', create('span', {}, message));
  }

  #createTabs(samples: HTMLTextAreaElement[]): HTMLElement {
    if (samples.length === 1) return create('span', { className: 'hint' }, 'Edit the markup');
    const tabs = samples.map(({ ariaLabel, value }, index) => {
      const onclick = (): void => {
        tabs.forEach((tab, other) => (tab.ariaPressed = String(other === index)));
        this.load(value.trimEnd());
      };
      return create('button', { ariaPressed: String(index === 0), onclick }, ariaLabel!);
    });
    return create('div', { className: 'tabs', role: 'group', ariaLabel: 'Examples' }, ...tabs);
  }

  #createActions(): HTMLElement {
    const copy = create('button', {}, 'Copy');
    copyOnClick(copy, () => this.markup);
    const open = async (): Promise<void> =>
      location.assign(siteUrl(`playground.html#${await encodeLink(this.markup)}`));
    return create(
      'div',
      { className: 'actions' },
      create('button', { onclick: () => this.load(this.#original) }, 'Reset'),
      copy,
      create('button', { onclick: open }, 'Open in playground'),
    );
  }
}

customElements.define('code-bench', CodeBench);
