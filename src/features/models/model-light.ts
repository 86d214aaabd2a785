import { SceneNode } from '../../core/scene/node.js';
import type { Matrix } from '../../core/scene/matrix.js';
import type { Owner, Vec3 } from '../../core/scene/types.js';
import { Light, type LightType } from '../lighting/light.js';
import type { Pose } from './types.js';

export function createLight(owner: Owner, type: LightType): SceneNode {
  const node = new SceneNode(owner);
  node.component = Object.assign(new Light(), { type, keepsDefault: true });
  return node;
}

/** Gives a light its place in the model, and the values of `KHR_lights_punctual`. */
export function poseLight(node: SceneNode, matrix: Matrix, pose: Pose): void {
  const light = node.component as Light;
  // A matt surface gives back 1/π of what falls on it, which the lighting leaves out.
  light.color = pose.color.map((part) => (part * pose.intensity[0]) / Math.PI);
  // It shines along its node's -z.
  light.target = [0, 1, 2].map((axis) => matrix[12 + axis] - matrix[8 + axis]) as Vec3;
  light.range = pose.range[0];
  light.angle = pose.outerConeAngle[0];
  light.penumbra = 1 - pose.innerConeAngle[0] / light.angle;
  node.local = matrix;
  node.touch();
}
