import { css } from '@lit/reactive-element';
import type { Problem } from '../problems.js';

const MAX_SHOWN_PROBLEMS = 10;

// - Shapes are not displayed, so that they cost no layout.
// - Labels are positioned from the canvas's top left. They escape their slot, which clips stray text.
// - The canvas gets no events, since it is replaced along with its context, perhaps in the middle of a click.
// - Where the picture follows the pointer, a swipe that starts upwards or downwards still scrolls the page.
// - The focus ring is drawn inside, since the scene would clip it.
const STYLES = css`
  :host {
    display: inline-block;
    contain: content;
    min-width: 0;
    min-height: 0;
  }
  :host([hidden]),
  slot:not([name])::slotted(:not(gl-label, [gl-pinned])),
  [hidden],
  pre:empty {
    display: none !important;
  }
  :host > div,
  slot[name],
  pre {
    position: absolute;
    inset: 0;
    display: block;
  }
  :host > div {
    padding: inherit;
  }
  .tracked {
    touch-action: pan-y pinch-zoom;
  }
  .steered {
    touch-action: pan-y;
    outline-offset: -3px;
    -webkit-user-select: none;
    user-select: none;
  }
  #content {
    bottom: auto;
    padding-bottom: 0;
  }
  #content > div {
    position: relative;
    isolation: isolate;
  }
  slot:not([name]) {
    display: block;
    height: 0;
    overflow: hidden;
  }
  canvas,
  [name='poster']::slotted(*) {
    display: block;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
  canvas {
    object-fit: fill;
    pointer-events: none;
  }
  [name='overlay'] {
    pointer-events: none;
  }
  [name='overlay']::slotted(*) {
    pointer-events: auto;
  }
  pre {
    top: auto;
    max-height: 60%;
    margin: 0;
    padding: 0.5em;
    overflow: auto;
    font: 12px monospace;
    white-space: pre-wrap;
    color: #fff;
    background: #700e;
  }
  #hairline {
    position: absolute;
    border: 0.01px solid;
    visibility: hidden;
  }
`;

/** In CSS pixels. A side that is not given keeps the default shape, 300×150. */
export function sizeFromAttributes(width: number | undefined, height: number | undefined): [number, number] {
  const across = width ?? (height ?? 150) * 2;
  return [across, height ?? across / 2];
}

/** A scene's shadow tree: what surrounds its canvas. */
export class SceneShadowDom {
  /** Holds the canvas. */
  readonly picture: HTMLElement;
  /** Its border is one device pixel, so its size in CSS pixels changes with `zoom`. */
  readonly hairline: HTMLElement;
  /** Where the scene's tags are slotted. */
  readonly content: HTMLElement;
  readonly problems = new Set<Problem>();
  /** How many cameras take input from the picture. */
  steered = 0;
  readonly #root: ShadowRoot;
  readonly #contentBox: HTMLElement;
  readonly #poster: HTMLElement;
  readonly #fallback: HTMLElement;
  readonly #errors: HTMLElement;
  #sheet: CSSStyleSheet | undefined;
  #sizeRule = '';
  #shown: string | undefined;

  constructor(host: HTMLElement) {
    const root = (this.#root = host.attachShadow({ mode: 'open' }));
    const add = (tag: string, properties?: object, parent: ParentNode = root): HTMLElement =>
      parent.appendChild(Object.assign(document.createElement(tag), properties));
    this.hairline = add('i', { id: 'hairline' });
    this.picture = add('div', { id: 'picture', part: 'picture' });
    this.#contentBox = add('div', { id: 'content', hidden: true });
    this.content = add('slot', {}, add('div', {}, this.#contentBox));
    this.#poster = add('slot', { name: 'poster' });
    this.#fallback = add('slot', { name: 'fallback', hidden: true });
    add('slot', { name: 'overlay' });
    this.#errors = add('pre', { role: 'alert', part: 'errors', hidden: true, tabIndex: 0 });
  }

  /** Sizes the host as an `<img>` is sized: by rules that any of the page's own override. Returns whether they changed. */
  setSize(width: number | undefined, height: number | undefined): boolean {
    const root = this.#root;
    const [across, down] = sizeFromAttributes(width, height);
    // WebKit's `fit-content` does not shrink with the height, but its own `intrinsic` does.
    const rule =
      `:host{width:${(width ?? height) ? across + 'px' : 'fit-content;width:intrinsic'};aspect-ratio:${across}/${down}}` +
      // As with an image, its preferred width shrinks in a narrow cell.
      `:host::before{content:'';display:grid;grid-template-columns:minmax(0,${across}px)}`;
    // A sheet belongs to one document, and is dropped when the host is adopted into another.
    if (!root.adoptedStyleSheets.includes(this.#sheet!)) {
      const view = root.ownerDocument.defaultView;
      if (!view) return false;
      root.adoptedStyleSheets = [(this.#sheet = new view.CSSStyleSheet()), ...root.adoptedStyleSheets];
    } else if (rule === this.#sizeRule) return false;
    this.#sheet!.replaceSync(STYLES.cssText + (this.#sizeRule = rule));
    return true;
  }

  /**
   * Displays the slot and hides each tag in it instead, which has the browser compute their styles. Labels need
   * that, and so does reading a tag's styles, which WebKit leaves stale under a hidden slot.
   */
  displayContent(): void {
    this.#contentBox.removeAttribute('hidden');
  }

  setAlt(alt: string): void {
    const { picture, steered } = this;
    picture.role = steered ? 'application' : alt ? 'img' : null;
    picture.ariaLabel = alt || (steered ? 'Interactive view' : null);
  }

  show(what: 'picture' | 'fallback'): void {
    if (this.#shown === (this.#shown = what)) return;
    this.#fallback.hidden = what !== 'fallback';
    // With no fallback to show, the poster is better than nothing.
    this.#poster.hidden =
      what !== 'fallback' || (this.#fallback as HTMLSlotElement).assignedNodes().length > 0;
  }

  showErrors(on: boolean): void {
    if (this.#errors.hidden !== on) return;
    this.#errors.hidden = !on;
    this.#writeErrors();
  }

  setProblem(problem: Problem, present: boolean): void {
    this.problems[present ? 'add' : 'delete'](problem);
    this.#writeErrors();
  }

  #writeErrors(): void {
    const messages: string[] = [];
    for (const { detail } of this.#errors.hidden ? [] : this.problems) {
      if (messages.push(detail.message) === MAX_SHOWN_PROBLEMS) break;
    }
    this.#errors.textContent = messages.join('\n');
  }
}
