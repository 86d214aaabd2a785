import { mat4 } from 'gl-matrix';
import { boundsOf, type Box } from './geometry.js';
import { IDENTITY, newMatrix, type Matrix } from './matrix.js';
import type { SceneNode } from './node.js';

const scratch = newMatrix();

export const emptyBox = (): Box => ({
  min: [Infinity, Infinity, Infinity],
  max: [-Infinity, -Infinity, -Infinity],
});

/** Grows `box` to hold another, once that has gone through a matrix. */
export function growBox(box: Box, { min, max }: Box, matrix: Matrix): Box {
  for (let axis = 0; axis < 3; axis++) {
    let low = matrix[12 + axis];
    let high = low;
    for (let i = 0; i < 3; i++) {
      const slope = matrix[4 * i + axis];
      low += slope * (slope < 0 ? max : min)[i];
      high += slope * (slope < 0 ? min : max)[i];
    }
    if (low < box.min[axis]) box.min[axis] = low;
    if (high > box.max[axis]) box.max[axis] = high;
  }
  return box;
}

/** The box round some nodes' shapes  in world space or in the space that `view` leads to. */
export function worldBounds(nodes: readonly SceneNode[], view = IDENTITY): Box | undefined {
  const box = emptyBox();
  for (const { shape, world } of nodes) {
    if (!shape!.geometry?.vertexCount || shape!.fullscreen) continue;
    growBox(box, boundsOf(shape!.geometry), mat4.multiply(scratch, view, world) as Matrix);
  }
  return box.min[0] <= box.max[0] ? box : undefined;
}
