import { parseText } from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';
import { attribute } from '../../core/dom/attribute.js';
import type { GlContainer } from '../../core/dom/container.js';
import { GlNode } from '../../core/dom/node.js';
import { LabelOverlay } from './label-overlay.js';
import { shadowRootOf } from '../../core/dom/scene/displayed-paths.js';

/** It stands at the canvas's top left corner, from which `translate` takes it to its point without a layout. */
const RULES = ':host{position:absolute;width:max-content;max-width:100%}';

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

  /** @internal */
  readonly isGlLabel = true;

  /** A sheet of its own moves it, which leaves its `style` attribute to the author. */
  #sheet: CSSStyleSheet | undefined;
  #declarations = '';

  /** @internal */
  override leave(): void {
    if (this.scene) LabelOverlay.of(this.scene).set(this, false);
    super.leave();
  }

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    super.enter(host, after);
    if (!this.scene) return;
    const { adoptedStyleSheets } = shadowRootOf(this);
    // A sheet belongs to one document, and is dropped when the label is adopted into another.
    if (!adoptedStyleSheets.includes(this.#sheet!)) {
      adoptedStyleSheets.push((this.#sheet = new this.scene.viewport.window.CSSStyleSheet()));
      this.#declarations = '';
      this.pin(null, 0);
    }
    LabelOverlay.of(this.scene).set(this, true);
  }

  /** @internal The place is in CSS pixels from the canvas's top left. Null hides it. */
  pin(place: readonly number[] | null, depth: number): void {
    let declarations = 'display:none!important';
    if (place) {
      const [across, left] = align(this.anchor, 'left', 'right');
      const [down, up] = align(this.anchor, 'top', 'bottom');
      declarations = `${across}${down}z-index:${Math.round((1 - depth) * 1e6)};translate:calc(${place[0]}px - ${left}%) calc(${place[1]}px - ${up}%)`;
    }
    if (declarations === this.#declarations) return;
    // WebKit does not restyle when a rule of an adopted sheet is edited.
    this.#sheet!.replaceSync(`${RULES}:host{${(this.#declarations = declarations)}}`);
  }

  protected override build(): void {
    super.build();
    this.scene!.graph.invalidate();
  }
}
