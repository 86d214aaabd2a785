import { mat4 } from 'gl-matrix';
import { parseBoolean, parseText } from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';
import { attribute } from '../../core/dom/attribute.js';
import type { GlContainer } from '../../core/dom/container.js';
import { GlNode } from '../../core/dom/node.js';
import { transform } from '../../core/dom/scene/projection.js';
import type { Matrix } from '../../core/scene/matrix.js';
import type { Vec3 } from '../../core/scene/types.js';
import { LabelOverlay } from './label-overlay.js';
import type { Sighting } from './occlusion.js';
import { shadowRootOf } from '../../core/dom/scene/displayed-paths.js';

/** What a label needs of a `<gl-model>`, which it does not import. */
interface Model {
  findNode(name: string): [name: string, matrix: Matrix | undefined] | undefined;
}

type Anchor = Pick<Sighting, 'point' | 'ignores'>;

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

  /** One of the `nodes` of the `<gl-model>` round it. The label follows that node, and `position` is in its space. */
  @attribute((value) => parseText(value).trim()) node: string | undefined;
  /** Hides it while its point is behind an opaque shape. */
  @attribute(parseBoolean, false) occlude!: boolean;

  /** @internal */
  readonly isGlLabel = true;
  /** @internal Whether a shape is in front of it. Unknown until that has been looked into. */
  occluded: boolean | undefined;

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

  /** @internal Nothing while the node that it follows is not shown. */
  locate(): Anchor | undefined {
    const { node } = this;
    const { world } = this.sceneNode;
    let model = this.host as (GlContainer & Partial<Model>) | null;
    while (model && !model.findNode) model = model.host;
    let found: ReturnType<Model['findNode']>;
    let problem: Error | undefined;
    try {
      // With `auto.js`, a label may be defined before its model is.
      if (node && !model && !this.closest('gl-model')) throw new Error('needs a <gl-model> round the label');
      if (node) found = model?.findNode!(node);
    } catch (error) {
      problem = error as Error;
    }
    this.report('node', problem);
    let point = world.slice(12, 15) as Vec3;
    if (!node) return { point, ignores: () => false };
    const [name, matrix] = found ?? [];
    const toScene = model?.sceneNode.world;
    const fromScene = matrix && (mat4.invert([], toScene!) as Matrix | null);
    if (!fromScene) return undefined;
    point = [fromScene, matrix, toScene!].reduce(transform, point);
    // A node's origin usually lies inside its own mesh.
    const atOrigin = !this.position.some(Boolean);
    return {
      point,
      ignores: ({ owner, shape }) => atOrigin && owner === model && shape?.names?.node === name,
    };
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
    this.follow('occlude', this.occlude || undefined, (task) => {
      this.occluded = undefined;
      task.waitFor(
        import(/* lazy */ './occlusion.js'),
        (module) => {
          LabelOverlay.Occlusion = module.Occlusion;
          task.publish(module);
        },
        (error) => {
          this.occluded = false;
          task.fail(error);
        },
      );
    });
    this.scene!.graph.invalidate();
  }
}
