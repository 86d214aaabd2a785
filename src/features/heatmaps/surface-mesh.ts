import { VertexData, type Geometry } from '../../core/scene/geometry.js';
import { addLowParts } from '../shapes/far-data.js';
import { VertexStore } from '../shapes/vertex-store.js';
import type { Grid } from './grid.js';

/** Triangles through a grid's values, with smooth normals. One that has a missing corner is left out. */
export function surfaceMesh({ axes: [{ centers: xs }, { centers: ys }], values }: Grid): Geometry {
  const [width, count] = [xs.length, values.length];
  const positions = new Float64Array(3 * count);
  const normals = new Float32Array(3 * count);
  const indices = new Uint32Array(6 * count);
  let length = 0;
  /** Between a vertex's two neighbours along an axis, or from itself where one is missing. */
  const slope = (vertex: number, places: number[], at: number, stride: number): number => {
    const before = +(at > 0 && !isNaN(values[vertex - stride]));
    const after = +(at < places.length - 1 && !isNaN(values[vertex + stride]));
    return (
      (values[vertex + after * stride] - values[vertex - before * stride]) /
        (places[at + after] - places[at - before]) || 0
    );
  };
  const addTriangle = (a: number, b: number, c: number): void => {
    if (isNaN(values[a] + values[b] + values[c])) return;
    indices[length++] = a;
    indices[length++] = b;
    indices[length++] = c;
  };
  for (let j = 0, vertex = 0; j < ys.length; j++) {
    for (let i = 0; i < width; i++, vertex++) {
      const at = 3 * vertex;
      positions[at] = xs[i];
      positions[at + 1] = ys[j];
      positions[at + 2] = values[vertex];
      const [across, up] = [slope(vertex, xs, i, 1), slope(vertex, ys, j, width)];
      const size = Math.sqrt(across * across + up * up + 1);
      normals[at] = -across / size;
      normals[at + 1] = -up / size;
      normals[at + 2] = 1 / size;
      if (!i || !j) continue;
      addTriangle(vertex - width - 1, vertex - width, vertex);
      addTriangle(vertex - width - 1, vertex, vertex - 1);
    }
  }
  const store = new VertexStore();
  const vertices = { values: positions };
  const geometry: Geometry = {
    mode: 'triangles',
    attributes: {
      position: { data: store.take('vertices', vertices), size: 3 },
      normal: { data: new VertexData(normals), size: 3 },
    },
    indices: new VertexData(indices.subarray(0, length)),
    vertexCount: count,
    first: 0,
    count: length,
  };
  addLowParts(geometry, vertices, store);
  return geometry;
}
