import { attribute } from '../../core/dom/attribute.js';
import type { VectorInput } from '../../core/dom/node.js';
import { GlShape } from '../../core/dom/shape.js';
import type { Color } from '../../core/values/color.js';
import { parseName } from './parse.js';
import type { MaterialEdit } from './look.js';

/**
 * Changes one material of the `<gl-model>` round it. `texture` replaces its base colour map, and the attributes
 * of a lit shape replace its values. Shaders, a transform and `hidden` apply to the meshes that have it.
 *
 * @tag gl-material
 */
export class GlMaterial extends GlShape {
  /** One of the model's `materials`. Without it, the tag changes them all. */
  @attribute(parseName) name: string | undefined;

  constructor() {
    super();
    this.sceneNode.shape = null;
    this.sceneNode.whiteByDefault = true;
  }

  /** A CSS colour, or three or four numbers from 0 to 1, that replaces the material's base colour. */
  override get color(): Color {
    return super.color;
  }

  override set color(value: VectorInput) {
    super.color = value;
    this.requestUpdate();
  }

  /** From 0 to 1. It multiplies the opacity of the material. */
  override get opacity(): number {
    return super.opacity;
  }

  override set opacity(value: number | string | null | undefined) {
    super.opacity = value;
    this.requestUpdate();
  }

  /** @internal */
  get edit(): MaterialEdit {
    return { name: this.name || undefined, node: this.sceneNode, shape: this.drawing };
  }

  /** @internal */
  override leave(): void {
    this.host?.requestUpdate();
    super.leave();
  }

  protected override build(): void {
    super.build();
    const host = this.host!;
    this.report(
      'parent',
      'materials' in host ? undefined : new Error('it must be directly inside a <gl-model>'),
    );
    host.requestUpdate();
  }
}
