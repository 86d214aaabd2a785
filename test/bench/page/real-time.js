// Takes the place of harness.js for a scenario about how smoothly a page runs. It leaves the browser's frames and
// clock alone, and only counts.
(() => {
  const pixel = new Uint8Array(4);
  let mount;
  let gl;
  let draws = 0;
  let pageFrames = 0;

  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const { drawArrays } = prototype;
    prototype.drawArrays = function (...args) {
      draws++;
      gl = this;
      drawArrays.apply(gl, args);
    };
  }

  /** Counts the page's frames for a while. */
  async function runUntil(end) {
    for (; performance.now() < end; pageFrames++) await new Promise(requestAnimationFrame);
  }

  /** Waits for the GPU, so that frames which are only queued do not count as drawn. */
  function finish() {
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return performance.now();
  }

  window.bench = {
    async prepare(name, contender, size) {
      const { default: scenario } = await import(`/scenarios/${name}.js`);
      mount = () => scenario.contenders[contender](scenario.data?.(size));
    },

    describeContext: () => ({
      renderer: gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
    }),

    /** Mounts, lets `settle` milliseconds pass since that began, and times the frames of the next `span`. */
    async run({ settle, span }) {
      const mounted = performance.now();
      const update = await mount();
      const loop = (time) => {
        update(time / 1000);
        requestAnimationFrame(loop);
      };
      if (update) requestAnimationFrame(loop);
      await runUntil(mounted + settle);
      const start = finish();
      draws = pageFrames = 0;
      await runUntil(start + span);
      const pageEnd = performance.now();
      return {
        pageFrame: (pageEnd - start) / pageFrames,
        frame: (finish() - start) / draws,
        pixels: gl.drawingBufferWidth * gl.drawingBufferHeight,
      };
    },
  };
})();
