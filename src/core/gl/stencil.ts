import { Hook } from '../hook.js';
import type { Gpu } from './gpu.js';
import type { StateChange } from './state.js';

/** Does the work of `PAINT_ONCE` in a pass whose stencil buffer the author uses too. Returns whether it did. */
export const stencilSharing = new Hook<(...args: Parameters<StateChange['apply']>) => boolean>(
  'render-state',
);

export function endStencil(gpu: Gpu): void {
  gpu.toggle(gpu.gl.STENCIL_TEST, false);
  // The mask applies to clearing too.
  gpu.gl.stencilMask(255);
}

/** Has a draw call paint each pixel at most once, by marking the stencil buffer with a number of its own. */
export const PAINT_ONCE: StateChange = {
  colorOnly: true,
  usesStencil: true,
  apply(gpu, state, draw) {
    const { gl } = gpu;
    gpu.toggle(gl.STENCIL_TEST, true);
    if (stencilSharing.value?.(gpu, state, draw)) return;
    if (!(gpu.stencilMark %= 255)) {
      const scissored = !!gpu.enabled.get(gl.SCISSOR_TEST);
      gpu.toggle(gl.SCISSOR_TEST, false);
      gl.clear(gl.STENCIL_BUFFER_BIT);
      gpu.toggle(gl.SCISSOR_TEST, scissored);
    }
    gl.stencilFunc(gl.NOTEQUAL, ++gpu.stencilMark, 255);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
  },
  restore: endStencil,
};
