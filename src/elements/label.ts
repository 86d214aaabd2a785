import { parseText } from '../values/scalars.js';
import { refuse } from '../values/text.js';
import { attribute } from './base/attribute.js';
import type { GlContainer } from './base/container.js';
import { GlNode } from './base/node.js';
import { Board } from './label/board.js';

/** It stands at the scene's top left corner, from which `translate` takes it to its point without a layout. */
const RULES = ':host{position:absolute;width:max-content;max-width:100%}:host{}';

/** For one axis: the inset that puts the anchored side on that corner, and the share of its size to move back. */
function align(anchor: string, start: string, end: string): [inset: string, share: number] {
  if (anchor.includes(start)) return [`${start}:0;`, 0];
  if (anchor.includes(end)) return [`${end}:100%;`, 0];
  return [`${start}:0;margin-${start}:0!important;`, 50];
}

function parseAnchor(value: unknown): string {
  const anchor = parseText(value).trim().toLowerCase();
  const words = anchor.split(/[\s-]+/);
  const known = words.every((word) => /^(top|bottom|left|right|cent(er|re)|middle)$/.test(word));
  return known && words.length < 3
    ? anchor
    : refuse(value, 'is not center, top, bottom, left, right or a corner such as top left');
}

/**
 * Ordinary HTML, pinned to a point in the scene. Style it as any element; `margin` keeps it off its point.
 *
 * @tag gl-label
 */
export class GlLabel extends GlNode {
  /** The part of the label that is on the point: `center`, a side such as `top`, or a corner such as `top left`. */
  @attribute(parseAnchor, 'center') anchor!: string;

  /** A rule of its own moves it, which leaves its `style` attribute to the author. */
  #rule: CSSStyleRule | undefined;
  #declarations = '';

  /** @internal */
  override leave(): void {
    if (this.scene) Board.of(this.scene).set(this, false);
    super.leave();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    if (!this.scene) return;
    const root = this.shadowRoot ?? this.attachShadow({ mode: 'open' });
    // A sheet belongs to one document, and is dropped when the label is adopted into another.
    if (!root.adoptedStyleSheets.length) {
      const sheet = new this.scene.viewport.window.CSSStyleSheet();
      sheet.replaceSync(RULES);
      root.adoptedStyleSheets = [sheet];
      root.replaceChildren(this.ownerDocument.createElement('slot'));
      this.#rule = sheet.cssRules[1] as CSSStyleRule;
      this.#declarations = '';
    }
    Board.of(this.scene).set(this, true);
  }

  /** @internal Null hides it. */
  pin(place: readonly number[] | null, depth: number): void {
    let declarations = 'display:none!important';
    if (place) {
      const [across, left] = align(this.anchor, 'left', 'right');
      const [down, up] = align(this.anchor, 'top', 'bottom');
      declarations = `${across}${down}z-index:${Math.round((1 - depth) * 1e6)};translate:calc(${place[0]}px - ${left}%) calc(${place[1]}px - ${up}%)`;
    }
    if (declarations !== this.#declarations) this.#rule!.style.cssText = this.#declarations = declarations;
  }

  protected override build(): void {
    super.build();
    this.scene!.stage.invalidate();
  }
}
