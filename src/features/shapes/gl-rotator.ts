import { Spin } from '../../core/scene/spin.js';
import { parseAngle, parseBoolean } from '../../core/values/scalars.js';
import { parseAxis, type Vec3 } from '../../core/values/vectors.js';
import { attribute } from '../../core/dom/attribute.js';
import { GlNode } from '../../core/dom/node.js';

/**
 * Turns the tags inside it, on the scene's clock. Changing its speed or pausing it never makes it jump.
 *
 * @tag gl-rotator
 */
export class GlRotator extends GlNode {
  /** Degrees a second. */
  @attribute(parseAngle, 30) speed!: number;
  /** `x`, `y`, `z` or three numbers. */
  @attribute(parseAxis, [0, 0, 1]) axis!: Vec3;
  /** The angle at time 0. */
  @attribute(parseAngle, 0) angle!: number;
  /** Holds it where it is. */
  @attribute(parseBoolean, false) paused!: boolean;

  readonly #spin = (this.sceneNode.spin = new Spin());

  protected override build(): void {
    const spin = this.#spin;
    const rate = this.paused ? 0 : this.speed;
    super.build();
    // The render lists record which nodes rotate.
    if (!rate !== !spin.rate) this.sceneNode.restructure();
    spin.rate = rate;
    spin.angle = this.angle;
    spin.axis = this.axis;
    this.sceneNode.spin = spin;
  }
}
