import { css } from '@lit/reactive-element';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { adoptStyles } from '../../core/dom/adopt-styles.js';
import type { Point } from './polygon.js';

// A swipe that starts upwards or downwards still scrolls the page.
const STYLES = css`
  #picture:has(+ .brush) {
    touch-action: pan-y;
    -webkit-user-select: none;
    user-select: none;
  }
  div.brush {
    padding: 0;
    pointer-events: none;
    outline-offset: -3px;
  }
  .brush svg {
    display: block;
    width: 100%;
    height: 100%;
    stroke: currentColor;
  }
  .brush polygon {
    fill: currentColor;
    fill-opacity: 0.08;
    stroke-dasharray: 4 3;
  }
  .brush:not(:focus-visible) path {
    display: none;
  }
  .brush p {
    position: absolute;
    top: 0;
    clip-path: inset(50%);
  }
`;

const INSTRUCTIONS = 'Selection. Arrow keys move the cursor, Enter starts and ends, and Escape clears.';

/** What a brush shows over the picture, and what takes its keys. Places are in CSS pixels from the scene's top left. */
export class Outline {
  readonly element: HTMLElement;
  readonly #svg: SVGElement;
  readonly #polygon: SVGElement;
  readonly #cursor: SVGElement;
  readonly #status: HTMLElement;

  constructor({ ownerDocument: page, dom: { picture } }: GlScene) {
    const add = (parent: Element, tag: string): SVGElement =>
      parent.appendChild(page.createElementNS('http://www.w3.org/2000/svg', tag));
    const properties = { className: 'brush', tabIndex: 0, role: 'application' };
    this.element = Object.assign(page.createElement('div'), properties);
    this.#svg = add(this.element, 'svg');
    this.#polygon = add(this.#svg, 'polygon');
    this.#polygon.part.add('brush');
    this.#cursor = add(this.#svg, 'path');
    this.#status = this.element.appendChild(Object.assign(page.createElement('p'), { role: 'status' }));
    adoptStyles(picture.getRootNode() as ShadowRoot, STYLES);
    picture.after(this.element);
  }

  /** `area` is the left, top, right and bottom of the plot, to which it is clipped. */
  draw(
    [left, top, right, bottom]: readonly number[],
    polygon: readonly Point[],
    cursor: Point,
    label = '',
  ): void {
    const [width, height] = [right - left, bottom - top];
    this.element.ariaLabel = label || INSTRUCTIONS;
    this.element.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    this.#svg.setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
    this.#polygon.setAttribute('points', polygon.join(' '));
    this.#cursor.setAttribute('d', `M${cursor}m-8 0h16m-8-8v16`);
  }

  /** Tells a screen reader. */
  say(text: string): void {
    this.#status.textContent = text;
  }
}
