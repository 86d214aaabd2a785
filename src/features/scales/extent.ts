import { vec3 } from 'gl-matrix';

import type { SceneNode } from '../../core/scene/node.js';
import type { AxisScale } from '../../core/scene/render-pass.js';
import type { Shape } from '../../core/scene/shape.js';
import type { Vec3 } from '../../core/scene/types.js';
import { boxOf } from '../framing/shape-box.js';

/** The shapes that look best when they reach the edges of the plot, as a heat map does. */
export const unpadded = new WeakSet<Shape>();

/** The shapes that are placed on the picture, and not among the data, as an axis is. */
export const unscaled = new WeakSet<Shape>();

/** For each axis, the least and greatest scaled coordinates of some shapes. Undefined if none has a place. */
export function extentOf(nodes: readonly SceneNode[], axes: readonly AxisScale[]): number[][] | undefined {
  const extent = axes.map(() => [Infinity, -Infinity]);
  for (const node of nodes) {
    const box = boxOf(
      node,
      axes.some(({ log }) => log),
    );
    if (!box || unscaled.has(node.shape!)) continue;
    const { world } = node;
    /** Returns whether all the corners have a place. */
    const include = (min: Vec3): boolean => {
      let placed = true;
      for (let corner = 0; corner < 8; corner++) {
        const point = min.map((low, axis) => (corner & (1 << axis) ? box.max[axis] : low));
        vec3.transformMat4(point, point, world);
        extent.forEach((range, axis) => {
          const scaled = axes[axis].forward(point[axis]);
          if (!Number.isFinite(scaled)) return (placed = false);
          range[0] = Math.min(range[0], scaled);
          range[1] = Math.max(range[1], scaled);
        });
      }
      return placed;
    };
    if (include(box.min)) continue;
    // Without vertices to look through, three decades are shown.
    const least = box.minPositive ?? box.max.map((high) => high / 1000);
    include(box.min.map((low, axis) => (axes[axis].log ? least[axis] : low)) as Vec3);
  }
  return extent.every(([low, high]) => low <= high) ? extent : undefined;
}
