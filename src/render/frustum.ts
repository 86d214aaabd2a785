import { boundsOf, type Bounds } from '../scene/geometry.js';
import type { Matrix } from '../scene/matrix.js';
import type { Drawable } from './drawable.js';

/** Leaves out the shapes that a view cannot see. */
export class Frustum {
  /** Six planes, each a unit normal that points inwards and a distance. */
  readonly #planes = new Float64Array(24);

  aim(viewProjection: Matrix): void {
    const planes = this.#planes;
    for (let at = 0; at < 24; at += 4) {
      const sign = at & 4 ? -1 : 1;
      for (let i = 0; i < 4; i++)
        planes[at + i] = viewProjection[4 * i + 3] + sign * viewProjection[4 * i + (at >> 3)];
      const length = Math.hypot(planes[at], planes[at + 1], planes[at + 2]);
      for (let i = 0; i < 4; i++) planes[at + i] /= length;
    }
  }

  /** Returns whether there is anything to draw. For an instanced batch, lists the rows of what there is. */
  admit({ node, look, geometry, instances }: Drawable): boolean {
    // Only the built-in vertex shader is known to keep vertices within their bounds, and points have a size.
    const bounded =
      !look.vertex &&
      geometry.vertexCount > 0 &&
      geometry.mode !== 'points' &&
      !node.shape!.covers &&
      !node.shape!.parts.some((part) => !part.staysInBounds && (part.deform ?? part.vertexEnd));
    const bounds = bounded && node.layer!.camera ? boundsOf(geometry) : undefined;
    if (!instances) return !bounds || this.#sees(node.world, bounds);

    const rows = geometry.attributes.row!.data!;
    if (rows.array.length < instances.length) rows.set(new Float32Array(instances.length * 2));
    const { array } = rows;
    let count = 0;
    let changed = false;
    for (const { world, row } of instances) {
      if (bounds && !this.#sees(world, bounds)) continue;
      changed ||= array[count] !== row;
      array[count++] = row;
    }
    if (changed) rows.change(0, count);
    return (geometry.instances = count) > 0;
  }

  #sees(world: Matrix, { min, max, center }: Bounds): boolean {
    if (world[3] || world[7] || world[11] || world[15] !== 1) return true;
    const planes = this.#planes;
    for (let at = 0; at < 24; at += 4) {
      const a = planes[at];
      const b = planes[at + 1];
      const c = planes[at + 2];
      // How far inside the plane the box's innermost corner is.
      let inside = planes[at + 3] + a * world[12] + b * world[13] + c * world[14];
      for (let axis = 0; axis < 3; axis++) {
        const slope = a * world[4 * axis] + b * world[4 * axis + 1] + c * world[4 * axis + 2];
        inside += slope * center[axis] + (Math.abs(slope) * (max[axis] - min[axis])) / 2;
      }
      if (inside < 0) return false;
    }
    return true;
  }
}
