import type { DrawContext } from '../scene/shader-chunk.js';
import type { Gpu } from './gpu.js';
import type { StateChange } from './state.js';

/** The left, bottom, right and top that the draw call in progress is already cut to. */
let edges: number[] | undefined;

/**
 * The left, bottom, right and top, in pixels of the bound framebuffer, of a rectangle that is given as x, y, width and
 * height in shares of the target. Each edge is rounded, so that neighbouring rectangles leave no gap.
 */
export function pixelEdges({ target }: Gpu, [x, y, width, height]: readonly number[]): number[] {
  const [, across, up, left = 0, bottom = 0] = target;
  return [x, y, x + width, y + height].map((share, i) =>
    i % 2 ? bottom + Math.round(share * up) : left + Math.round(share * across),
  );
}

/** Whether a draw has its pass's own view, as the picture and picking do and shadow maps do not. */
export const isPassView = ({ view, pass }: DrawContext): boolean => view === pass.view;

/** Cuts draw calls to a rectangle, in shares of the target. Under several, they keep what is inside all. */
export const scissorChange = (rectangleOf: (draw: DrawContext) => readonly number[]): StateChange => ({
  batchable: true,
  apply(gpu, _state, draw) {
    if (!isPassView(draw)) return;
    const [left, bottom, right, top] = (edges = pixelEdges(gpu, rectangleOf(draw)).map((edge, i) =>
      Math[i < 2 ? 'max' : 'min'](edge, edges?.[i] ?? edge),
    ));
    gpu.toggle(gpu.gl.SCISSOR_TEST, true);
    gpu.gl.scissor(left, bottom, Math.max(0, right - left), Math.max(0, top - bottom));
  },
  restore(gpu) {
    edges = undefined;
    gpu.toggle(gpu.gl.SCISSOR_TEST, false);
  },
});
