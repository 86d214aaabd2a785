import { mat4, vec3 } from 'gl-matrix';
import { View } from '../../core/scene/render-pass.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Vec3 } from '../../core/scene/types.js';
import { worldBounds } from '../../core/scene/world-bounds.js';
import type { Light } from '../lighting/light.js';

/** A perspective view cannot reach a right angle. */
const WIDEST_SPOT = 1.4;
/** The texels by which a cube's face overlaps each neighbour, so that the filter never leaves it. */
const FACE_MARGIN = 8;

/** What a light sees. The width is that of one view, and in perspective is at a distance of 1. */
interface Aim {
  views: View[];
  width: number;
}

/**
 * A shadow falls where one shape is behind another, so one convex shape need not be inside the map. Leaving
 * out the largest keeps shadows sharp on a floor of any size.
 */
function withoutFloor(nodes: readonly SceneNode[]): readonly SceneNode[] {
  let floor: SceneNode | undefined;
  let largest = 0;
  for (const node of nodes) {
    if (!node.shape!.geometry?.convex) continue;
    const { min, max } = worldBounds([node]) ?? { min: [0, 0, 0], max: [0, 0, 0] };
    const size = vec3.squaredDistance(min, max);
    if (size > largest) [floor, largest] = [node, size];
  }
  return nodes.length > 1 ? nodes.filter((node) => node !== floor) : nodes;
}

/** Aims a view from a directional or spot light, fitted to some shapes. */
export function aimShadow(source: SceneNode, shapes: readonly SceneNode[]): Aim {
  const view = new View();
  const light = source.component as Light;
  const direction = light.direction(source);
  const eye = (view.position = source.world.slice(12, 15) as Vec3);
  const up: Vec3 = Math.abs(direction[1]) > 0.99 ? [0, 0, 1] : [0, 1, 0];
  mat4.lookAt(view.view, eye, vec3.subtract([], eye, direction), up);
  const all = worldBounds(shapes, view.view) ?? { min: [0, 0, -1], max: [1, 1, 0] };
  // Room for the filter, and for what a vertex shader moves a little.
  const slack = vec3.distance(all.min, all.max) / 20;
  const far = slack - all.min[2];
  const near = -all.max[2] - slack;
  let width: number;
  if (light.type === 'spot') {
    const angle = Math.min(light.angle, WIDEST_SPOT);
    width = 2 * Math.tan(angle);
    mat4.perspective(view.projection, 2 * angle, 1, Math.max(near, far / 1000), far);
  } else {
    const { min, max } = worldBounds(withoutFloor(shapes), view.view) ?? all;
    width = 1.1 * Math.max(max[0] - min[0], max[1] - min[1]);
    const [left, bottom] = [0, 1].map((axis) => (min[axis] + max[axis] - width) / 2);
    mat4.ortho(view.projection, left, left + width, bottom, bottom + width, near, far);
  }
  mat4.multiply(view.viewProjection, view.projection, view.view);
  return { views: [view], width };
}

/** Looks along x, y or z, and from the fourth face on against it. */
function faceView(eye: Vec3, face: number, width: number, far: number): View {
  const view = new View();
  const turn = view.view.fill(0, 0, 12);
  turn[4 * ((face + 1) % 3)] = turn[4 * (face % 3) + 2] = face < 3 ? -1 : 1;
  turn[4 * ((face + 2) % 3) + 1] = 1;
  mat4.translate(turn, turn, vec3.negate([], (view.position = eye)));
  mat4.perspective(view.projection, 2 * Math.atan(width / 2), 1, far / 2000, far);
  mat4.multiply(view.viewProjection, view.projection, turn);
  return view;
}

/** Aims the six views of a point light, each `side` texels across. */
export function aimAllRound(source: SceneNode, shapes: readonly SceneNode[], side: number): Aim {
  const eye = source.world.slice(12, 15) as Vec3;
  const { min, max } = worldBounds(shapes) ?? { min: eye, max: eye };
  const far = 1.1 * Math.max(...eye.flatMap((part, axis) => [part - min[axis], max[axis] - part]));
  const width = (2 * side) / (side - 2 * FACE_MARGIN);
  return { views: Array.from({ length: 6 }, (_, face) => faceView(eye, face, width, far)), width };
}
