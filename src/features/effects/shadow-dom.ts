import { css } from '@lit/reactive-element';
import { adoptStyles } from '../../core/dom/adopt-styles.js';
import { SceneShadowDom } from '../../core/dom/scene/shadow-dom.js';

// - The host stays inline and unpositioned, as it is before the script loads, so that the child does not move.
// - The canvas hangs from an empty inline box. That takes no room, and scrolls and is clipped along with the child.
// - Layout containment keeps the room for `overflow` from making the page scroll.
const STYLES = css`
  span {
    position: relative;
  }
  span *,
  ::slotted(:is(gl-uniform, gl-texture, gl-animate)) {
    position: absolute;
    top: 0;
    left: 0;
    pointer-events: none;
  }
  gl-effect-shader {
    display: none;
  }
  span > div {
    contain: layout;
  }
  canvas {
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
  #hairline {
    border: 0.01px solid;
  }
  i {
    visibility: hidden;
    white-space: pre;
  }
  pre:not(:empty) {
    margin: 0;
    padding: 0.5em;
    font: 12px monospace;
    white-space: pre-wrap;
    color: #fff;
    background: #700e;
  }
`;

/** In a flex or grid container, even an empty box would be an item. */
const CONTAINER_STYLES = css`
  :host {
    position: relative;
  }
  span {
    position: absolute;
  }
`;

/** An effect's shadow tree: a slot that shows the child as it is, and the picture that lies over it. */
export class EffectShadowDom extends SceneShadowDom {
  /** Has the box, transform and opacity of the child. */
  readonly frame = document.createElement('div');
  readonly #anchor = document.createElement('span');
  readonly #root: ShadowRoot;

  constructor(host: HTMLElement) {
    super(host);
    const root = (this.#root = host.shadowRoot!);
    this.frame.append(this.picture, this.hairline, root.querySelector('pre')!);
    this.#anchor.append(this.frame);
    root.replaceChildren(this.content, this.#anchor);
    this.picture.style.opacity = '0';
  }

  /** The child gives the size. */
  override setSize(): boolean {
    if (this.#root.ownerDocument.defaultView) adoptStyles(this.#root, STYLES);
    return false;
  }

  /** Call before measuring. The picture goes under a child that has controls, and over any other. */
  arrange(under: boolean): void {
    const anchor = this.#anchor;
    if (/flex|grid/.test(getComputedStyle(this.#root.host).display))
      adoptStyles(this.#root, CONTAINER_STYLES);
    if (under !== (anchor.nextSibling === this.content)) this.content[under ? 'before' : 'after'](anchor);
  }
}
