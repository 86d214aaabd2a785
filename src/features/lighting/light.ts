import { vec3 } from 'gl-matrix';
import type { NodeComponent, SceneNode } from '../../core/scene/node.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import type { Vec3 } from '../../core/scene/types.js';
import { lightPass } from './pass-lighting.js';

export const LIGHT_TYPES = ['ambient', 'directional', 'point', 'spot'] as const;
export type LightType = (typeof LIGHT_TYPES)[number];

/** From above, in front and to the right. */
const USUAL_DIRECTION: Vec3 = [1, 2, 3];

export class Light implements NodeComponent {
  /** `<gl-use>` repeats it. */
  readonly repeats = true;
  // Announced by the node's `restructure`.
  type: LightType = 'directional';
  /** The side of its shadow map in texels, or 0 for no shadow. */
  shadowSize = 0;
  /** Whether it adds to the default studio instead of replacing it, as a model's own lights do. */
  keepsDefault = false;

  // Announced by the node's `touch`.
  /** Linear, and times the intensity. */
  color: number[] = [];
  /** In the space of the node's parent. */
  target: Vec3 = [0, 0, 0];
  /** From a spot's axis to its edge, in radians. */
  angle = 0;
  /** The share of that angle over which it fades. */
  penumbra = 0;
  /** The distance at which a point or spot has faded to nothing, or 0 for none. */
  range = 0;

  attach(pass: RenderPass): void {
    lightPass(pass);
  }

  /** The unit vector from its target towards it, in world space. */
  direction({ world, parent }: SceneNode): Vec3 {
    const inWorld = (point: Vec3): Vec3 => vec3.transformMat4([], point, parent!.world) as Vec3;
    const target = inWorld(this.target);
    let place = world.slice(12, 15) as Vec3;
    if (vec3.distance(place, target) < 1e-9)
      place = inWorld(vec3.add([], this.target, USUAL_DIRECTION) as Vec3);
    return vec3.normalize(place, vec3.subtract(place, place, target)) as Vec3;
  }
}
