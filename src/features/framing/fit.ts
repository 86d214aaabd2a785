import { mat4, vec3 } from 'gl-matrix';
import { boundsBetween, readComponent, type Bounds, type Geometry } from '../../core/scene/geometry.js';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Shape } from '../../core/scene/shape.js';
import type { Vec3 } from '../../core/scene/types.js';
import { vector, type Camera, type CameraPose, type Rectangle } from '../camera/camera.js';
import { paddingFor, widestOf } from './padding.js';
import { boxOf } from './shape-box.js';

/** In 2D, the share of the shapes' span that is added on each side. */
const PADDING = 0.05;
/** In 3D, the view's size over that of the shapes. */
const MARGIN = 1.1;

/** A ball's centre and radius. */
type Ball = [Vec3, number];

/** The ball that holds another through a whole turn of a rotator. */
function sweep([center, radius]: Ball, { world }: SceneNode, axis: Readonly<Vec3>): Ball {
  const pivot = world.slice(12, 15);
  const along = vec3.transformMat4(vector(), axis, world);
  vec3.normalize(along, vec3.subtract(along, along, pivot));
  const height = vec3.dot(vec3.subtract(vector(), center, pivot), along);
  const onAxis = vec3.scaleAndAdd(vector(), pivot, along, height) as Vec3;
  return [onAxis, radius + vec3.distance(center, onAxis)];
}

const radii = new WeakMap<Geometry, number>();

/** How far the vertices reach from the middle of their box, which for round things is well short of its corners. */
function radiusOf({ geometry, chunks }: Shape, { center, radius }: Bounds): number {
  const { position } = geometry!.attributes;
  if (!position || chunks.some((chunk) => chunk.deform)) return radius;
  let reach = radii.get(geometry!);
  if (reach === undefined) {
    reach = 0;
    for (let vertex = 0; vertex < geometry!.vertexCount; vertex++) {
      let square = 0;
      for (let axis = 0; axis < 3; axis++)
        square += (readComponent(position, vertex, axis) - center[axis]) ** 2;
      if (square > reach) reach = square;
    }
    radii.set(geometry!, (reach = Math.sqrt(reach)));
  }
  return reach;
}

const largestScale = (matrix: Matrix): number =>
  Math.max(...[0, 4, 8].map((at) => Math.hypot(...matrix.slice(at, at + 3))));

/** A ball round a shape, then the corners of its box. Either holds it, however far its rotators turn. */
function outline(shape: SceneNode, cameraNode: SceneNode, flat: boolean): Ball[] {
  const box = boxOf(shape);
  const bounds = box && boundsBetween(box);
  if (!bounds) return [];
  const { min, max, center } = bounds;
  const { world } = shape;
  const inWorld = (point: number[]): Vec3 => vec3.transformMat4(vector(), point, world) as Vec3;
  let balls: Ball[] = [[inWorld(center), flat ? 0 : radiusOf(shape.shape!, bounds) * largestScale(world)]];
  for (let corner = 0; corner < 8; corner++) {
    balls.push([inWorld(min.map((low, axis) => (corner & (1 << axis) ? max[axis] : low))), 0]);
  }
  for (let node: SceneNode | null = shape; node; node = node.parent) {
    const { spin } = node;
    // What the camera carries is no part of what it looks at.
    if (node === cameraNode) return [];
    if (spin?.rate) balls = balls.map((ball) => sweep(ball, node!, spin.axis));
  }
  return balls;
}

/** The pose that shows some shapes from the camera's present direction, if any has a place. `view` is in CSS pixels. */
export function fit(camera: Camera, shapes: readonly SceneNode[], view: number[]): CameraPose | undefined {
  const { node } = camera;
  const outlines = shapes.map((shape) => outline(shape, node, !camera.depth));
  // The camera's position and target are in the space that its `transform` starts from.
  const fromWorld = node.parent!.world;
  mat4.invert(fromWorld, mat4.multiply(fromWorld, fromWorld, node.transform ?? newMatrix()));
  const scale = largestScale(fromWorld);
  const min = [Infinity, Infinity, Infinity];
  const max = min.map((high) => -high);
  for (const balls of outlines) {
    for (const ball of balls) {
      vec3.transformMat4(ball[0], ball[0], fromWorld);
      ball[1] *= scale;
    }
    for (const [center, radius] of balls.slice(1)) {
      vec3.min(
        min,
        min,
        center.map((part) => part - radius),
      );
      vec3.max(
        max,
        max,
        center.map((part) => part + radius),
      );
    }
  }
  const target = vec3.lerp(vector(), min, max, 0.5) as Vec3;
  if (!target.every(Number.isFinite)) return undefined;
  if (!camera.depth) {
    const widest = widestOf(shapes);
    const edge = (side: number): number => {
      const axis = side % 2;
      const sign = Math.sign(camera.bounds[side] - camera.bounds[side ^ 2]);
      const margin = 1 + 2 * paddingFor(widest, view[axis], PADDING);
      return target[axis] - camera.position[axis] + sign * ((max[axis] - target[axis]) * margin || 1);
    };
    return { bounds: [0, 1, 2, 3].map(edge) as Rectangle };
  }
  let radius = 0;
  for (const balls of outlines) {
    const [whole = 0, ...corners] = balls.map(([center, own]) => vec3.distance(center, target) + own);
    radius = Math.max(radius, Math.min(whole, Math.max(...corners)));
  }
  const size = (2 * MARGIN * (radius ||= 1)) / Math.min(1, view[0] / view[1]);
  const distance = Math.hypot(size / camera.spread, radius);
  return { target, size, position: vec3.scaleAndAdd(vector(), target, camera.axes[2], distance) as Vec3 };
}
