import { highlightCode } from '@lezer/highlight';
import type { CodeBench } from './bench.js';
import { copyOnClick, create } from './dom.js';
import { highlighter, markup } from './editor/language.js';

/** Pictures and large meshes are written out at the end of a page, and nobody reads those. */
const MAX_LINES = 1500;
const MAX_LINE_LENGTH = 200;

function highlightLines(text: string): HTMLElement[] {
  const lines = [create('span', { className: 'line' })];
  const put = (part: string, className: string): void =>
    lines.at(-1)!.append(className ? create('span', { className }, part) : part);
  const endLine = (): void => {
    put('\n', '');
    lines.push(create('span', { className: 'line' }));
  };
  highlightCode(text, markup.language.parser.parse(text), highlighter, put, endLine);
  return lines;
}

/** The plain WebGL that a lesson's markup makes. It follows the editor, and marks the lines that an edit changed. */
export class PlainWebGl {
  readonly element: HTMLDetailsElement;
  readonly #bench: CodeBench;
  readonly #code = create('pre', { tabIndex: 0, role: 'group', ariaLabel: 'Plain WebGL' });
  readonly #status = create('small');
  #html = '';
  #lines: string[] = [];
  #isStale = false;
  #isSeen = false;
  /** Counts requests, so that a late answer is dropped. */
  #request = 0;

  constructor(bench: CodeBench) {
    this.#bench = bench;
    const copy = create('button', { className: 'copy' }, 'Copy');
    copyOnClick(copy, () => this.#html);
    const summary = create('summary', {}, 'The same in plain WebGL ', this.#status);
    this.element = create('details', { className: 'webgl', open: true }, summary, copy, this.#code);
    bench.addEventListener('drawn', () => {
      this.#isStale = true;
      void this.#update();
    });
    // Writing it compiles every shader again, so that waits until someone can see it.
    new IntersectionObserver((entries) => {
      this.#isSeen = entries.at(-1)!.isIntersecting;
      void this.#update();
    }).observe(this.#code);
  }

  async #update(): Promise<void> {
    if (!this.#isStale || !this.#isSeen) return;
    this.#isStale = false;
    const request = ++this.#request;
    const answer = await this.#bench.webGl().catch((error: Error) => error);
    if (request !== this.#request) return;
    if (answer instanceof Error) this.#status.textContent = answer.message;
    else this.#show(answer);
  }

  #show(html: string): void {
    const all = html.trimEnd().split('\n');
    this.#status.textContent = `${all.length} lines${all.length > MAX_LINES ? `, of which ${MAX_LINES} are shown` : ''}`;
    if (this.#html === (this.#html = html)) return;
    const before = new Set(this.#lines);
    this.#lines = all
      .slice(0, MAX_LINES)
      .map((line) => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH / 2)}…` : line));
    const lines = highlightLines(this.#lines.join('\n'));
    const changed = before.size ? lines.filter((_, index) => !before.has(this.#lines[index])) : [];
    for (const line of changed) line.classList.add('changed');
    const code = this.#code;
    const { scrollTop } = code;
    code.replaceChildren(...lines);
    // The comments repeat the markup, so the line to go to is one of code. At first that is the first tag's.
    const target = before.size
      ? (changed.findLast((line) => !/^\s*\/\//.test(line.textContent)) ?? changed[0])
      : lines.find((line) => /^\s*\/\/ <gl-/.test(line.textContent));
    const top = target?.offsetTop ?? scrollTop;
    const isInView = before.size && top >= scrollTop && top < scrollTop + code.clientHeight - 30;
    code.scrollTop = isInView ? scrollTop : top - (before.size ? code.clientHeight / 2 : 8);
  }
}
