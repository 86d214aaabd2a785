import type { DrawCall } from '../../core/render/draw-call.js';
import type { Culler } from '../../core/render/hooks.js';
import { boundsOf, type Bounds } from '../../core/scene/geometry.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { View } from '../../core/scene/render-pass.js';
import { isColorOnly } from '../../core/scene/shader-chunk.js';

/** Leaves out the shapes that a view cannot see. */
export class Frustum implements Culler {
  /** Six planes, each a unit normal that points inwards and a distance from the view's origin. */
  readonly #planes = new Float64Array(24);

  setView({ viewProjection, origin }: View): void {
    const planes = this.#planes;
    for (let at = 0; at < 24; at += 4) {
      const sign = at & 4 ? -1 : 1;
      for (let i = 0; i < 4; i++)
        planes[at + i] = viewProjection[4 * i + 3] + sign * viewProjection[4 * i + (at >> 3)];
      const length = Math.hypot(planes[at], planes[at + 1], planes[at + 2]);
      for (let i = 0; i < 4; i++) planes[at + i] /= length;
      if (origin) for (let i = 0; i < 3; i++) planes[at + 3] += planes[at + i] * origin[i];
    }
  }

  boundsOf({ node, material, geometry }: DrawCall): Bounds | undefined {
    // Only the built-in vertex shader is known to keep vertices within their bounds, and points have a size.
    const bounded =
      !material.vertex &&
      geometry.vertexCount > 0 &&
      geometry.mode !== 'points' &&
      !node.projective &&
      !node.shape!.fullscreen &&
      !material.chunks.some(
        (chunk) => !chunk.staysInBounds && !isColorOnly(chunk) && (chunk.deform ?? chunk.vertexEnd),
      );
    return bounded ? boundsOf(geometry) : undefined;
  }

  /** Reads the matrix from the instance data, which is far quicker than working it out again. */
  sees({ graph, row }: SceneNode, { min, max, center }: Bounds): boolean {
    const matrices = graph!.instances.matrices.numbers;
    const planes = this.#planes;
    const from = 12 * row;
    for (let at = 0; at < 24; at += 4) {
      const a = planes[at];
      const b = planes[at + 1];
      const c = planes[at + 2];
      // How far inside the plane the box's innermost corner is.
      let inside = planes[at + 3] + a * matrices[from + 3] + b * matrices[from + 7] + c * matrices[from + 11];
      for (let axis = 0; axis < 3; axis++) {
        const slope =
          a * matrices[from + axis] + b * matrices[from + 4 + axis] + c * matrices[from + 8 + axis];
        inside += slope * center[axis] + (Math.abs(slope) * (max[axis] - min[axis])) / 2;
      }
      if (inside < 0) return false;
    }
    return true;
  }
}
