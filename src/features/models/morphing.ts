import { readComponent, VertexData, type Geometry } from '../../core/scene/geometry.js';
import type { Primitive } from './types.js';

/**
 * Gives a geometry positions and normals of its own, and returns a function that blends morph targets into
 * them. This is done here and not in a shader, so that an author's vertex shader gets the result too.
 */
export function makeMorpher({ targets = [] }: Primitive, geometry: Geometry): (weights: number[]) => void {
  const blends = (['position', 'normal'] as const).flatMap((name) => {
    const attribute = geometry.attributes[name];
    if (!attribute?.data || !targets.some((target) => target[name])) return [];
    const rest = new Float32Array(3 * geometry.vertexCount).map((_, i) =>
      readComponent(attribute, (i / 3) | 0, i % 3),
    );
    const data = new VertexData(rest.slice());
    geometry.attributes = { ...geometry.attributes, [name]: { data, size: 3 } };
    return { rest, data, shifts: targets.map((target) => target[name]) };
  });
  let shown: number[] = [];
  return (weights) => {
    if (weights.every((weight, i) => weight === (shown[i] ?? 0))) return;
    shown = [...weights];
    geometry.bounds = undefined;
    for (const { rest, data, shifts } of blends) {
      const { array } = data;
      array.set(rest);
      shifts.forEach((shift, target) => {
        const weight = weights[target];
        if (weight && shift) for (let i = 0; i < array.length; i++) array[i] += weight * shift[i];
      });
      data.set(array);
    }
  };
}
