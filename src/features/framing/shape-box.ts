import { boundsOf, readComponent, type Box, type Geometry } from '../../core/scene/geometry.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Vec3 } from '../../core/scene/types.js';

const scanned = new WeakMap<Geometry, Box>();

/** The box of a geometry's positions with all their digits, which `boundsOf` does not keep. */
function scan(geometry: Geometry): Box {
  const { position, low } = geometry.attributes;
  if (!scanned.has(geometry)) {
    const [min, max, minPositive] = [1, -1, 1].map((sign) => Array(3).fill(sign * Infinity) as Vec3);
    for (let vertex = 0; vertex < geometry.vertexCount; vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        const value = readComponent(position!, vertex, axis) + (low ? readComponent(low, vertex, axis) : 0);
        if (value < min[axis]) min[axis] = value;
        if (value > max[axis]) max[axis] = value;
        if (value > 0 && value < minPositive[axis]) minPositive[axis] = value;
      }
    }
    scanned.set(geometry, { min, max, minPositive });
  }
  return scanned.get(geometry)!;
}

/** The box round a shape, in its own space. A log scale also needs its least coordinates above zero. */
export function boxOf(node: SceneNode, needsPositive = false): Box | undefined {
  const { geometry, fullscreen } = node.shape!;
  if (fullscreen || !geometry) return undefined;
  const { attributes, bounds, measure } = geometry;
  // It may be a getter that looks at every vertex.
  const isComplete = bounds && 'minPositive' in bounds;
  if (measure || isComplete || !attributes.position) return measure?.(node) ?? bounds;
  return needsPositive || attributes.low?.data ? scan(geometry) : boundsOf(geometry);
}
