import { boundsOf, type ArrayAttribute, type Geometry } from '../../core/scene/geometry.js';
import { lowPart } from './precision.js';
import type { NumberArray, NumberList } from '../../core/values/numbers.js';
import type { VertexStore } from './vertex-store.js';

/** Whether floats would place a shape badly, its distance from the origin being large beside its size. */
export function isFar(geometry: Geometry): boolean {
  const { center, radius } = boundsOf(geometry);
  return Math.hypot(...center) > Math.min(1e4, 16 + 200 * radius);
}

const toLowParts = (values: NumberArray): Float32Array =>
  new Float32Array(values.length).map((_, i) => lowPart(values[i]));

/** Gives a geometry what its positions lost in becoming floats, so that it is drawn with `precisionChunks`. */
export function addLowParts({ attributes }: Geometry, vertices: NumberList, store: VertexStore): void {
  attributes.low =
    vertices.values instanceof Float32Array
      ? { value: [0, 0, 0, 1] }
      : { ...(attributes.position as ArrayAttribute), data: store.take('low', vertices, toLowParts) };
}
