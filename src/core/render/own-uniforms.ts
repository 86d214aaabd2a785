// The values of the uniforms that the built-in shaders declare.
import { mat4 } from 'gl-matrix';
import { IDENTITY, newMatrix, type Matrix } from '../scene/matrix.js';
import type { DrawContext, UniformProvider } from '../scene/shader-chunk.js';

// A vertex goes through these matrices in turn.
export const MODEL = 0;
export const VIEW = 1;
export const PROJECTION = 2;

const scratch = newMatrix();
const world = newMatrix();

/** The product of the matrices from `first` to `last`, in an array that is reused. */
export function matrixProduct(
  { node, view }: DrawContext,
  first: number,
  last: number,
  cameraOn = true,
): Matrix {
  if (first > last || node.shape!.fullscreen) return IDENTITY;
  const model = first === MODEL ? node.getWorld(world) : IDENTITY;
  if (!cameraOn || last === MODEL || view.identity) return model;
  const camera = last === VIEW ? view.view : first === PROJECTION ? view.projection : view.viewProjection;
  return model === IDENTITY ? camera : (mat4.multiply(scratch, camera, model) as Matrix);
}

export const OWN_UNIFORMS: Record<string, UniformProvider> = {
  gle_model: (draw) => matrixProduct(draw, MODEL, MODEL),
  gle_clip: (draw) => matrixProduct(draw, MODEL, PROJECTION),
  gle_row: ({ node }) => node.row,
};

/** Under an author's fragment shader, opacity is applied after that shader instead. */
export const baseColorProvider =
  (withOpacity: boolean, alphaOnly: boolean): UniformProvider =>
  ({ node }) => {
    const { color } = node;
    if (alphaOnly) color.fill(1, 0, 3);
    if (withOpacity) color[3] *= node.opacity;
    return color;
  };
