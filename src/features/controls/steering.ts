import { mat4, vec3 } from 'gl-matrix';
import { newMatrix, RADIANS_PER_DEGREE } from '../../core/scene/matrix.js';
import type { Vec3 } from '../../core/scene/types.js';
import { vector, type Camera, type Rectangle } from '../camera/camera.js';

export interface Limits {
  minDistance: number;
  maxDistance: number;
  minPitch: number;
  maxPitch: number;
  panZoom: boolean | 'x' | 'y';
}

/** At the pole itself, the view would lose its heading. */
const STEEPEST_PITCH = 89.9;
/** Doubles tell apart the pixels of a view no smaller than this share of its distance from zero. */
const FINEST_VIEW = 1e-12;
/** These keep the matrices within what 32-bit floats hold. */
const SMALLEST_VIEW = 1e-15;
const LARGEST_VIEW = 1e15;

/** A value that starts outside its limits may only come nearer to them, so that nothing jumps. */
const limit = (from: number, to: number, min: number, max: number): number =>
  Math.min(Math.max(to, Math.min(min, from)), Math.max(max, from));

function limitZoom(factor: number, extent: number, offset: number, min = 0, max = Infinity): number {
  const finest = Math.max(min, SMALLEST_VIEW, Math.abs(offset) * FINEST_VIEW);
  return limit(extent, extent * factor, finest, Math.min(max, LARGEST_VIEW)) / extent;
}

const steers = ({ panZoom }: Limits, axis: number): boolean => panZoom !== 'yx'[axis];

/** The bounds of a 2D view's whole picture, in the space where they move evenly. */
const viewBounds = ({ node, bounds }: Camera): Rectangle => node.pass?.scales?.toView(bounds) ?? bounds;

/** Moves each edge of those bounds. */
function moveEdges(camera: Camera, limits: Limits, move: (edge: number, axis: number) => number): void {
  const moved = viewBounds(camera).map((edge, side) => move(edge, side % 2)) as Rectangle;
  const bounds = camera.node.pass?.scales?.fromView(moved) ?? moved;
  camera.move({
    bounds: camera.bounds.map((edge, side) => (steers(limits, side % 2) ? bounds[side] : edge)) as Rectangle,
  });
}

/** Takes the camera round its target, by degrees to its right and upwards. */
export function turn(camera: Camera, right: number, upwards: number, limits: Limits): void {
  const { up, target, distance } = camera;
  const [side, , back] = camera.axes;
  const pitch = 90 - vec3.angle(back, up) / RADIANS_PER_DEGREE;
  const allowed = limit(pitch, pitch + upwards, limits.minPitch, limits.maxPitch);
  const rotate = (axis: Vec3, degrees: number): unknown =>
    vec3.transformMat4(back, back, mat4.fromRotation(newMatrix(), degrees * RADIANS_PER_DEGREE, axis));
  rotate(side, pitch - limit(0, allowed, -STEEPEST_PITCH, STEEPEST_PITCH));
  rotate(up, right);
  camera.move({ position: vec3.scaleAndAdd(vector(), target, back, distance) as Vec3 });
}

/** Moves the view by shares of its width and height. */
export function pan(camera: Camera, right: number, upwards: number, limits: Limits): void {
  const steps = [2 * right * camera.reach[0], 2 * upwards * camera.reach[1]];
  const [side, above] = camera.axes;
  const shift = (point: Vec3): Vec3 =>
    point.map((part, axis) => part + side[axis] * steps[0] + above[axis] * steps[1]) as Vec3;
  if (camera.depth) camera.move({ position: shift(camera.position), target: shift(camera.target) });
  else moveEdges(camera, limits, (edge, axis) => edge + steps[axis]);
}

/** Multiplies how much is seen. A 2D view keeps still the place given, from 0 to 1 from its bottom left. */
export function zoom(camera: Camera, factor: number, place: readonly number[], limits: Limits): void {
  const { target, size, spread, reach } = camera;
  if (camera.depth) {
    // An orthographic view is limited by the distance from which perspective would see as much.
    factor = limitZoom(factor, size / spread, vec3.length(target), limits.minDistance, limits.maxDistance);
    if (camera.orthographic) camera.move({ size: size * factor });
    else camera.move({ position: vec3.lerp(vector(), target, camera.position, factor) as Vec3 });
  } else {
    const bounds = viewBounds(camera);
    const still = reach.map(
      (half, axis) => (bounds[axis] + bounds[axis + 2]) / 2 + half * (2 * place[axis] - 1),
    );
    for (const axis of [0, 1])
      if (steers(limits, axis)) factor = limitZoom(factor, Math.abs(reach[axis]), still[axis]);
    moveEdges(camera, limits, (edge, axis) => still[axis] + (edge - still[axis]) * factor);
  }
  // Another move may come before the next frame.
  camera.reach = reach.map((half, axis) => (camera.depth || steers(limits, axis) ? half * factor : half));
}
