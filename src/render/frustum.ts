import { boundsOf, type Bounds } from '../scene/geometry.js';
import type { Matrix } from '../scene/matrix.js';
import type { Vec3 } from '../scene/types.js';
import type { Drawable } from './drawable.js';

const ZERO: Readonly<Vec3> = [0, 0, 0];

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
    if (!instances) return !bounds || this.#sees(node.world, 0, ZERO, bounds);

    const rows = geometry.attributes.row!.data!;
    if (rows.array.length < instances.length) rows.set(new Float32Array(instances.length * 2));
    const { array } = rows;
    let count = 0;
    let changed = false;
    // The table that the GPU reads is far quicker to go through than each node's own matrix.
    const { numbers } = node.stage!.poses.table;
    const origin = node.layer!.view.origin ?? ZERO;
    for (const { row } of instances) {
      if (bounds && !this.#sees(numbers, 16 * row, origin, bounds)) continue;
      changed ||= array[count] !== row;
      array[count++] = row;
    }
    if (changed) rows.change(0, count);
    return (geometry.instances = count) > 0;
  }

  /** The box's matrix starts at `from`, and places it relative to `origin`. */
  #sees(
    numbers: Matrix | Float32Array,
    from: number,
    origin: Readonly<Vec3>,
    { min, max, center }: Bounds,
  ): boolean {
    if (numbers[from + 3] || numbers[from + 7] || numbers[from + 11] || numbers[from + 15] !== 1) return true;
    const planes = this.#planes;
    const x = origin[0] + numbers[from + 12];
    const y = origin[1] + numbers[from + 13];
    const z = origin[2] + numbers[from + 14];
    for (let at = 0; at < 24; at += 4) {
      const a = planes[at];
      const b = planes[at + 1];
      const c = planes[at + 2];
      // How far inside the plane the box's innermost corner is.
      let inside = planes[at + 3] + a * x + b * y + c * z;
      for (let axis = 0, column = from; axis < 3; axis++, column += 4) {
        const slope = a * numbers[column] + b * numbers[column + 1] + c * numbers[column + 2];
        inside += slope * center[axis] + (Math.abs(slope) * (max[axis] - min[axis])) / 2;
      }
      if (inside < 0) return false;
    }
    return true;
  }
}
