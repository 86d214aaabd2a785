import { isolateHistory } from '@codemirror/commands';
import type { Diagnostic } from '@codemirror/lint';
import type { EditorState, Text } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { create } from './dom.js';
import { checkMarkup, placeProblem } from './editor/diagnostics.js';
import { createState } from './editor/editor.js';
import { hasScripts, outline, type Edit, type SourceElement } from './editor/outline.js';
import { showProblems } from './editor/problem-list.js';
import { ExampleBar } from './example-bar.js';
import type { Files } from './files/names.js';
import { PlainWebGl } from './plain-webgl.js';
import type { Problem } from './preview/bridge.js';
import { Preview } from './preview/preview.js';
import type { VideoJob } from './preview/video.js';
import { lacksSamples, loadSamples, withSamples } from './preview/samples.js';
import './uniforms/controls.js';
import type { UniformInput } from './uniforms/controls.js';
import { findUniforms } from './uniforms/in-markup.js';

/** A script is run only after a real pause, since half of one can do anything. */
const PAUSE_MILLISECONDS = { tags: 120, scripts: 700 };
const SETTLE_MILLISECONDS = 5000;

declare global {
  interface HTMLElementEventMap {
    edit: CustomEvent<{ replacesAll: boolean }>;
  }
}

/**
 * Editable markup beside its running result. Each `<textarea>` inside is an example, and several get tabs
 * from their labels. With `bare` it has no buttons, and waits for `load`. Fires `edit`.
 */
export class CodeBench extends HTMLElement {
  readonly view = new EditorView();
  /** Markup that nobody would miss, which a pasted shader may replace. */
  starter = '';
  /** The errors and warnings of the latest run. */
  problems: Diagnostic[] = [];
  readonly #preview = new Preview((problems) => this.#mark(problems));
  readonly #problemList = create('div', { className: 'problems', role: 'status' });
  readonly #controls = create('uniform-controls');
  readonly #uniforms = create(
    'details',
    { className: 'uniforms', hidden: true, open: matchMedia('(width >= 56rem)').matches },
    create('summary', {}, 'Uniforms'),
    this.#controls,
  );
  #files: Files = new Map();
  /** What the frame was last given. */
  #running: { doc: Text; elements: SourceElement[] } | undefined;
  #timer = 0;

  get markup(): string {
    return this.view.state.doc.toString();
  }

  set files(files: Files) {
    if (this.#files !== (this.#files = files)) this.#runLater();
  }

  connectedCallback(): void {
    const examples = [...this.querySelectorAll('textarea')];
    const keys = create('p', { className: 'keys', ariaHidden: 'true' }, 'Esc, then Tab, leaves the editor');
    const source = create('div', { className: 'source' }, this.view.dom, this.#problemList, keys);
    this.replaceChildren(
      source,
      create('div', { className: 'output' }, this.#preview.element, this.#uniforms),
    );
    this.#controls.addEventListener('uniform-input', ({ detail }) => this.#setUniform(detail));
    if (!this.hasAttribute('bare')) source.prepend(new ExampleBar(this, examples).element);
    if (this.closest('.lesson')) this.append(new PlainWebGl(this).element);
  }

  /** Shows new markup, or an earlier state of the editor with its history. */
  load(markup: string | EditorState, files: Files = new Map()): void {
    const isNew = typeof markup === 'string';
    const isDisposable = (doc: string): boolean => doc === this.starter;
    this.view.setState(isNew ? createState(markup, (update) => this.#edited(update), isDisposable) : markup);
    // A whole document starts with its styles, which are not what the reader came for.
    const start = isNew && /^\s*<!doctype/i.test(markup) ? this.markup.search(/<gl-scene\b/i) : 0;
    if (start > 0)
      this.view.dispatch({
        selection: { anchor: start },
        effects: EditorView.scrollIntoView(start, { y: 'start', yMargin: 60 }),
      });
    this.#files = files;
    this.#problemList.replaceChildren();
    this.#run(true);
  }

  /** Makes an edit that is a step of its own for Undo. */
  edit(change: Edit): void {
    this.view.dispatch({
      changes: change,
      selection: { anchor: change.from },
      scrollIntoView: true,
      annotations: isolateHistory.of('full'),
    });
  }

  restart(): void {
    this.#preview.stop();
    this.#run(true);
  }

  /** Waits until the latest markup has been drawn, but not for one that never will be. */
  async settle(): Promise<void> {
    if (this.dataset.state !== 'running') return;
    const signal = AbortSignal.timeout(SETTLE_MILLISECONDS);
    await new Promise((resolve) => {
      this.addEventListener('drawn', resolve, { signal });
      signal.onabort = resolve;
    });
  }

  async picture(): Promise<Blob> {
    await this.settle();
    return this.#preview.picture();
  }

  async video(job: VideoJob): Promise<Blob> {
    await this.settle();
    return this.#preview.video(job);
  }

  /** The text of a page that draws the result in plain WebGL. */
  async webGl(): Promise<string> {
    await this.settle();
    return this.#preview.webGl();
  }

  inspect(isOpen: boolean): void {
    this.#preview.inspect(isOpen);
  }

  #run(afresh: boolean): void {
    clearTimeout(this.#timer);
    const { markup } = this;
    const elements = outline(markup);
    const uniforms = (this.#controls.uniforms = findUniforms(markup, elements));
    this.#uniforms.hidden = !uniforms.length;
    this.dataset.state = 'running';
    this.#running = { doc: this.view.state.doc, elements };
    if (lacksSamples(markup)) void loadSamples(markup).then(() => this.#run(true));
    else this.#preview.show(markup, elements, withSamples(this.#files, markup), afresh);
  }

  get #hasScripts(): boolean {
    const { doc, elements } = this.#running!;
    return hasScripts(doc.toString(), elements);
  }

  #runLater(): void {
    this.dataset.state = 'running';
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => this.#run(false),
      PAUSE_MILLISECONDS[this.#hasScripts ? 'scripts' : 'tags'],
    );
  }

  #edited({ changes, startState }: ViewUpdate): void {
    let replaced = 0;
    changes.iterChangedRanges((from, to) => (replaced += to - from));
    this.#runLater();
    this.dispatchEvent(
      new CustomEvent('edit', { detail: { replacesAll: replaced === startState.doc.length } }),
    );
  }

  #setUniform({ index, name, value }: UniformInput): void {
    const uniform = findUniforms(this.markup, outline(this.markup))[index];
    if (uniform?.name !== name) return;
    this.view.dispatch({ changes: uniform.edit(value) });
    // A drag has no pauses to wait for.
    if (!this.#hasScripts) this.#run(false);
  }

  #mark(problems: Problem[]): void {
    const { doc, elements } = this.#running!;
    // The places would be wrong, and another run is on its way.
    if (doc !== this.view.state.doc) return;
    this.problems = [
      ...problems.map((problem) => placeProblem(doc, elements, problem)),
      ...checkMarkup(doc.toString(), elements, withSamples(this.#files, doc.toString())),
    ];
    showProblems(this.view, this.#problemList, this.problems);
    this.dataset.state = 'drawn';
    this.dispatchEvent(new Event('drawn'));
  }
}

customElements.define('code-bench', CodeBench);
