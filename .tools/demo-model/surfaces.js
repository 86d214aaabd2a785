// Smooth surfaces, as functions from u and v to a point. Both run from 0 to 1.
import { vec3 } from 'gl-matrix';

const { sin, cos, PI, sign, abs } = Math;

/** A point on a rounded rectangle with half-sides of 1. A `squareness` of 2 gives a circle. */
export const superellipse = (angle, squareness) =>
  [cos(angle), sin(angle)].map((part) => sign(part) * abs(part) ** (2 / squareness));

/** A quadratic B-spline that starts and ends on its first and last points. */
export function spline(...points) {
  const padded = [points[0], ...points, points.at(-1)];
  return (share) => {
    const at = Math.min(points.length - 1, Math.floor(share * points.length));
    const t = share * points.length - at;
    const weights = [(1 - t) ** 2 / 2, 0.5 + t - t * t, (t * t) / 2];
    return points[0].map((_, axis) =>
      weights.reduce((sum, weight, i) => sum + weight * padded[at + i][axis], 0),
    );
  };
}

/** Turns a profile of radius and x about the x axis. `stretch` makes it taller than it is deep. */
export const lathe =
  (profile, stretch = 1) =>
  (u, v) => {
    const [radius, x] = profile(v, u);
    return [x, stretch * radius * cos(2 * PI * u), -radius * sin(2 * PI * u)];
  };

/** Moves a rounded rectangle along a path that lies across `side`, and closes both ends. */
export const sweep =
  (path, side, [thickness, width], squareness = 2) =>
  (u, v) => {
    // More rows near the ends, where it is rounded off.
    const t = (1 - cos(PI * v)) / 2;
    const along = vec3.normalize([], vec3.subtract([], path(t + 1e-4), path(t - 1e-4)));
    const [a, b] = superellipse(2 * PI * u, squareness);
    const size = Math.sqrt(1 - abs(2 * t - 1) ** 60);
    const point = vec3.scaleAndAdd([], path(t), vec3.cross([], side, along), a * thickness * size);
    return vec3.scaleAndAdd(point, point, side, b * width * size);
  };

/** The vertices and triangles of a surface. `uvOf` gets the point, u and v. */
export function tessellate(surface, columns, rows, uvOf) {
  const mesh = { positions: [], normals: [], uv: [], indices: [] };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [u, v] = [column / columns, row / rows];
      // Just inside the ends, where the surface may shrink to a point.
      const [inner, step] = [0.002 + 0.996 * v, 0.001];
      const across = vec3.subtract([], surface(u + step, inner), surface(u - step, inner));
      const down = vec3.subtract([], surface(u, inner + step), surface(u, inner - step));
      const first = mesh.positions.length / 3;
      mesh.positions.push(...surface(u, v));
      mesh.normals.push(...vec3.normalize([], vec3.cross([], across, down)));
      if (uvOf) mesh.uv.push(...uvOf(surface(u, v), u, v));
      const below = first + columns + 1;
      if (row < rows && column < columns)
        mesh.indices.push(first, first + 1, below + 1, first, below + 1, below);
    }
  }
  return mesh;
}
