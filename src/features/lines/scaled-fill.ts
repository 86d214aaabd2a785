import { mat4, vec3 } from 'gl-matrix';
import type { SceneNode } from '../../core/scene/node.js';
import type { Vec3 } from '../../core/scene/types.js';

type Fill = (rings: readonly number[][]) => number[];

/** Stands for the logarithm of zero or less. */
const FAR_BELOW = -30;

function mapPoints(points: number[], map: (point: Vec3) => ArrayLike<number>): number[] {
  const mapped: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const point = map([points[i], points[i + 1], 0]);
    mapped.push(point[0], point[1]);
  }
  return mapped;
}

/**
 * A fill adds corners along the outline's straight pieces. Under a log scale those are straight only once
 * they are scaled, so that is where it must work.
 */
export function fillAsScaled(fill: Fill, rings: number[][], { pass, world }: SceneNode): number[] {
  const scales = pass?.scales;
  const toOwn = mat4.invert([], world);
  if (!toOwn || !scales?.axes.some(({ log }) => log) || pass!.camera!.depth) return fill(rings);
  const forward = (point: Vec3): number[] =>
    scales
      .forward(vec3.transformMat4(point, point, world) as Vec3)
      .map((part) => (Number.isFinite(part) ? part : FAR_BELOW));
  return mapPoints(fill(rings.map((ring) => mapPoints(ring, forward))), (point) =>
    vec3.transformMat4(point, scales.invert(point), toOwn),
  );
}
