import type { StateChange } from './state.js';

/** Has a draw call paint each pixel at most once, by marking the stencil buffer with a number of its own. */
export const PAINT_ONCE: StateChange = {
  colorOnly: true,
  usesStencil: true,
  apply(gpu) {
    const { gl } = gpu;
    gpu.toggle(gl.STENCIL_TEST, true);
    if (!(gpu.stencilMark %= 255)) {
      const scissored = !!gpu.enabled.get(gl.SCISSOR_TEST);
      gpu.toggle(gl.SCISSOR_TEST, false);
      gl.clear(gl.STENCIL_BUFFER_BIT);
      gpu.toggle(gl.SCISSOR_TEST, scissored);
    }
    gl.stencilFunc(gl.NOTEQUAL, ++gpu.stencilMark, 255);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
  },
  restore: (gpu) => void gpu.toggle(gpu.gl.STENCIL_TEST, false),
};
