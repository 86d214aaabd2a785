import type { Gpu } from './gpu.js';

/** Reads the bound float framebuffer without waiting for the GPU. Gives zeros if the context is lost. */
export async function readPixelsAsync({ gl }: Gpu, width: number, height: number): Promise<Float32Array> {
  const pixels = new Float32Array(width * height * 4);
  const buffer = gl.createBuffer();
  const withBuffer = (work: () => void): void => {
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    work();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  };
  withBuffer(() => {
    gl.bufferData(gl.PIXEL_PACK_BUFFER, pixels.byteLength, gl.STREAM_READ);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, 0);
  });
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  for (let done = false; !done; done = gl.getSyncParameter(fence!, gl.SYNC_STATUS) === gl.SIGNALED) {
    await new Promise((resolve) => setTimeout(resolve, 2));
    if (!fence || gl.isContextLost()) return pixels;
  }
  withBuffer(() => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, pixels));
  gl.deleteSync(fence);
  gl.deleteBuffer(buffer);
  return pixels;
}
