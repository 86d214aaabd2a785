import { attribute } from '../../core/dom/attribute.js';
import { GlNode, type VectorInput } from '../../core/dom/node.js';
import { numberIn } from '../../core/values/scalars.js';
import type { Vec3 } from '../../core/values/vectors.js';
import { GroundShadow } from './ground-shadow.js';

/**
 * A soft contact shadow under the lit shapes of a scene or pass, over whatever is behind them. It needs no light.
 *
 * @tag gl-ground-shadow
 */
export class GlGroundShadow extends GlNode {
  /** How dark it is, from 0 to 1. */
  @attribute(numberIn(0, 1), 0.7) opacity!: number;
  /** How far it spreads, from 0, a sharp outline, to 1. */
  @attribute(numberIn(0, 1), 0.5) softness!: number;

  readonly #shadow = (this.sceneNode.component = new GroundShadow(this.sceneNode));

  /**
   * Its y is the height of the ground, which is otherwise that of the lowest shape.
   * @attr position
   */
  override get position(): Vec3 {
    return super.position;
  }

  override set position(value: VectorInput) {
    super.position = value;
    this.#shadow.placed = !!value;
  }

  protected override build(): void {
    super.build();
    this.#shadow.opacity = this.opacity;
    this.#shadow.softness = this.softness;
    this.sceneNode.touch();
  }
}
