import { attribute } from '../../core/dom/attribute.js';
import { GlNode } from '../../core/dom/node.js';
import { RADIANS_PER_DEGREE } from '../../core/scene/matrix.js';
import { parseColor, type Color } from '../../core/values/color.js';
import { integerIn, keyword, numberIn, parseAngle, parseBoolean } from '../../core/values/scalars.js';
import { parsePosition, type Vec3 } from '../../core/values/vectors.js';
import { toLinear } from './color-space.js';
import { Light, LIGHT_TYPES, type LightType } from './light.js';

/**
 * Lights the shapes that have normals, in a scene or pass with a 3D camera. The first light turns the default
 * studio off.
 *
 * @tag gl-light
 */
export class GlLight extends GlNode {
  /** `ambient` comes from all round, `directional` from afar, and `point` and `spot` from `position`. */
  @attribute(keyword(...LIGHT_TYPES), 'directional') type!: LightType;
  /** A CSS colour, or three numbers from 0 to 1. */
  @attribute(parseColor, [1, 1, 1, 1]) color!: Color;
  /** At 1, a matt surface that faces the light shows its own colour: for a point or spot, from one unit away. */
  @attribute(numberIn(0, Infinity), 1) intensity!: number;
  /** What a directional or spot light shines towards, in the same space as `position`. */
  @attribute(parsePosition, [0, 0, 0]) target!: Vec3;
  /** From a spot's axis to its edge, up to 90 degrees. */
  @attribute((value) => numberIn(0, 90)(parseAngle(value)), 30) angle!: number;
  /** The share of a spot's angle over which it fades, from 0 to 1. */
  @attribute(numberIn(0, 1), 0.25) penumbra!: number;
  /** The distance at which a point or spot light has faded to nothing. By default there is none. */
  @attribute(numberIn(0, Infinity)) range: number | undefined;
  /** Whether it casts shadows. An ambient light cannot. */
  @attribute(parseBoolean, false) shadow!: boolean;
  /** The side of the shadow map, in texels. A smaller one gives softer shadows. */
  @attribute(integerIn(16, 4096), 1024) shadowSize!: number;

  readonly #light = (this.sceneNode.component = new Light());

  protected override build(): void {
    const { type, shadow, sceneNode: node } = this;
    const light = this.#light;
    const shadowSize = shadow && type !== 'ambient' ? this.shadowSize : 0;
    super.build();

    this.report('shadow', shadow && !shadowSize ? new Error('an ambient light casts none') : undefined);
    if (type !== light.type || shadowSize !== light.shadowSize) node.restructure();
    light.type = type;
    light.shadowSize = shadowSize;
    light.color = this.color.slice(0, 3).map((part) => toLinear(part) * this.intensity);
    light.target = this.target;
    light.angle = this.angle * RADIANS_PER_DEGREE;
    light.penumbra = this.penumbra;
    light.range = this.range ?? 0;
    node.touch();
  }
}
