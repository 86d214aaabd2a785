import { vec3 } from 'gl-matrix';
import type { Scales } from '../../core/scene/render-pass.js';
import type { Vec3 } from '../../core/scene/types.js';
import { vector, type Camera, type CameraPose, type Rectangle } from '../camera/camera.js';

/** A camera's view at one moment. */
export interface Snapshot extends Required<CameraPose> {
  /** Only what had been set. */
  pose: CameraPose;
  fov: number;
  distance: number;
  /** The camera's right, which is defined even when it looks straight down. */
  right: Vec3;
  /** The angle between `up` and the direction from the target to the camera. */
  polar: number;
}

export function snapshot(camera: Camera): Snapshot {
  const { pose, position, target, size, bounds, fov, distance, axes, up } = camera;
  const polar = vec3.angle(axes[2], up);
  return { pose: { ...pose }, position, target, size, bounds, fov, distance, right: axes[0], polar };
}

export const isSameView = (a: Snapshot, b: Snapshot): boolean =>
  (['position', 'target', 'size', 'bounds', 'fov'] as const).every((key) => `${a[key]}` === `${b[key]}`);

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

/** How far a zoom between two lengths has come, if it changes by the same factor in equal times. */
function zoomShare(from: number, to: number, share: number): number {
  const factor = to / from;
  return factor > 0 && Math.abs(factor - 1) > 1e-6 ? (factor ** share - 1) / (factor - 1) : share;
}

function interpolateBounds(from: Rectangle, to: Rectangle, share: number): Rectangle {
  const shares = [0, 1].map((axis) => zoomShare(from[axis + 2] - from[axis], to[axis + 2] - to[axis], share));
  return from.map((edge, side) => lerp(edge, to[side], shares[side % 2])) as Rectangle;
}

/** The direction from the target to the camera, which goes round `up` the short way, so that the horizon stays level. */
function interpolateDirection(up: Vec3, from: Snapshot, to: Snapshot, share: number): Vec3 {
  const sine = vec3.dot(vec3.cross(vector(), from.right, to.right), up);
  const azimuth = Math.atan2(sine, vec3.dot(from.right, to.right)) * share;
  const polar = lerp(from.polar, to.polar, share);
  const level = vec3.cross(vector(), from.right, up);
  return up.map(
    (part, axis) =>
      part * Math.cos(polar) +
      (level[axis] * Math.cos(azimuth) + from.right[axis] * Math.sin(azimuth)) * Math.sin(polar),
  ) as Vec3;
}

/** The pose that is a share of the way between two views. */
export function interpolate(
  { depth, up, node }: Camera,
  from: Snapshot,
  to: Snapshot,
  share: number,
): CameraPose {
  if (!depth) {
    const scales: Scales | undefined = node.pass?.scales;
    const [start, end] = [from, to].map(({ bounds }) => scales?.toView(bounds) ?? bounds);
    const bounds = interpolateBounds(start, end, share);
    const position = vec3.lerp(vector(), from.position, to.position, share) as Vec3;
    return { position, bounds: scales?.fromView(bounds) ?? bounds };
  }
  const between = (a: number, b: number): number => lerp(a, b, zoomShare(a, b, share));
  // The target keeps pace with the zoom, so that it does not race across a close view.
  const target = vec3.lerp(vector(), from.target, to.target, zoomShare(from.size, to.size, share)) as Vec3;
  const direction = interpolateDirection(up, from, to, share);
  const position = vec3.scaleAndAdd(vector(), target, direction, between(from.distance, to.distance)) as Vec3;
  return { position, target, size: between(from.size, to.size) };
}
