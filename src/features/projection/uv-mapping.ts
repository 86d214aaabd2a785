import { mat4, vec3 } from 'gl-matrix';
import { readComponent, type Geometry } from '../../core/scene/geometry.js';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';
import type { Vec3 } from '../../core/scene/types.js';
import type { Fitting } from './portal.js';

/** How far from its place the fourth corner of a parallelogram may be, as a share of the diagonal. */
const SLACK = 1e-3;

/** Where a picture lies on a shape. */
export interface FlatMapping {
  /** From u and v to the shape's own space. */
  matrix: Matrix;
  /** The u and v of each corner. */
  corners: Vec3[];
}

/** Takes (0, 0), (1, 0) and (0, 1) to three points. */
function spanOf([origin, first, second]: Vec3[]): Matrix {
  const side = (end: Vec3): number[] => [...end.map((part, axis) => part - origin[axis]), 0];
  return [...side(first), ...side(second), 0, 0, 1, 0, ...origin, 1];
}

/** Undefined unless the shape is a triangle or a parallelogram, with the picture spread evenly over it. */
export function flatMappingOf(geometry: Geometry, fitting: Fitting = {}): FlatMapping | undefined {
  const { attributes, vertexCount, instances } = geometry;
  const { position, uv } = attributes;
  if (!position || !uv || instances || vertexCount < 3 || vertexCount > 4) return undefined;
  const eachVertex = (read: (vertex: number, axis: number) => number): Vec3[] =>
    Array.from({ length: vertexCount }, (_, vertex) => [0, 1, 2].map((axis) => read(vertex, axis)) as Vec3);
  const points = eachVertex(
    (vertex, axis) => readComponent(position, vertex, axis) * (fitting.position?.[axis] ?? 1),
  );
  const corners = eachVertex((vertex, axis) =>
    axis < 2 ? (readComponent(uv, vertex, axis) - 0.5) * (fitting.uv?.[axis] ?? 1) + 0.5 : 0,
  );
  const matrix = newMatrix();
  if (!mat4.invert(matrix, spanOf(corners))) return undefined;
  mat4.multiply(matrix, spanOf(points), matrix);
  const stray = vec3.distance(vec3.transformMat4([0, 0, 0], corners.at(-1)!, matrix), points.at(-1)!);
  return stray <= SLACK * vec3.distance(points[0], points.at(-1)!) ? { matrix, corners } : undefined;
}
