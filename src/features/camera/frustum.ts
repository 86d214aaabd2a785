import { boundsOf, type Bounds } from '../../core/scene/geometry.js';
import type { View } from '../../core/scene/render-pass.js';
import type { DrawCall } from '../../core/render/draw-call.js';

/** Leaves out the shapes that a view cannot see. */
export class Frustum {
  /** Six planes, each a unit normal that points inwards and a distance from the view's origin. */
  readonly #planes = new Float64Array(24);

  aim({ viewProjection, origin }: View): void {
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

  /** Returns whether there is anything to draw. For an instanced batch, lists the rows of what there is. */
  admit({ node, material, geometry, instances }: DrawCall): boolean {
    // Only the built-in vertex shader is known to keep vertices within their bounds, and points have a size.
    const bounded =
      !material.vertex &&
      geometry.vertexCount > 0 &&
      geometry.mode !== 'points' &&
      !node.projective &&
      !node.shape!.fullscreen &&
      !node.shape!.chunks.some((chunk) => !chunk.staysInBounds && (chunk.deform ?? chunk.vertexEnd));
    const bounds = bounded && node.pass!.camera ? boundsOf(geometry) : undefined;
    const matrices = node.graph!.transforms.table.numbers;
    if (!instances) return !bounds || this.#sees(matrices, node.row, bounds);

    const rows = geometry.attributes.row!.data!;
    if (rows.array.length < instances.length) rows.set(new Float32Array(instances.length * 2));
    const { array } = rows;
    let count = 0;
    let changed = false;
    for (const { row } of instances) {
      if (bounds && !this.#sees(matrices, row, bounds)) continue;
      changed ||= array[count] !== row;
      array[count++] = row;
    }
    if (changed) rows.change(0, count);
    return (geometry.instances = count) > 0;
  }

  /** Reads the table that the GPU does, which is far quicker than each node's own matrix. */
  #sees(matrices: Float32Array, row: number, { min, max, center }: Bounds): boolean {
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
