// Runs in each page before anything else. It takes over the frame loop and the clock, so that every
// contender is driven in the same way and shows the same moment, and it watches the real WebGL contexts.
(() => {
  const realFrame = requestAnimationFrame.bind(window);
  const realNow = performance.now.bind(performance);
  const callbacks = new Map();
  const contexts = [];
  const pixel = new Uint8Array(4);
  let lastId = 0;
  let frame = 0;
  let isMounting = true;
  let update;

  performance.now = () => 1000 + (frame * 1000) / 60;
  window.cancelAnimationFrame = (id) => void callbacks.delete(id);
  window.requestAnimationFrame = (callback) => {
    // While a contender mounts, it gets the frames it asks for, with the clock stopped.
    if (isMounting && !callbacks.size) realFrame(runCallbacks);
    callbacks.set(++lastId, callback);
    return lastId;
  };

  function runCallbacks() {
    const due = [...callbacks.values()];
    callbacks.clear();
    for (const callback of due) callback(performance.now());
  }

  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (type, ...rest) {
      const context = getContext.call(this, type, ...rest);
      if (context && type.includes('webgl') && !contexts.includes(context)) contexts.push(context);
      return context;
    };
  }

  /** Waits for the GPU. The contexts of a page share its queue, so one read serves them all. */
  function finish() {
    let last;
    for (const gl of contexts) if (!gl.isContextLost()) (last = gl).flush();
    if (!last) return;
    const target = last.READ_FRAMEBUFFER ?? last.FRAMEBUFFER;
    const bound = last.getParameter(last.READ_FRAMEBUFFER_BINDING ?? last.FRAMEBUFFER_BINDING);
    if (bound) last.bindFramebuffer(target, null);
    last.readPixels(0, 0, 1, 1, last.RGBA, last.UNSIGNED_BYTE, pixel);
    if (bound) last.bindFramebuffer(target, bound);
  }

  const SKIP = Symbol();

  /** Calls `listener` on each matching WebGL call, until the returned function is called. */
  function spy(pattern, listener) {
    const multiDraw = contexts[0]?.getExtension('WEBGL_multi_draw');
    const owners = [WebGLRenderingContext.prototype, WebGL2RenderingContext.prototype];
    if (multiDraw) owners.push(Object.getPrototypeOf(multiDraw));
    const originals = owners.flatMap((owner) =>
      Object.keys(owner)
        .filter((name) => pattern.test(name))
        .map((name) => [owner, name, owner[name]]),
    );
    for (const [owner, name, original] of originals) {
      owner[name] = function (...args) {
        if (listener(name, args, this) !== SKIP) return original.apply(this, args);
      };
    }
    return () => originals.forEach(([owner, name, original]) => (owner[name] = original));
  }

  const DRAWS = /^(multiDraw|draw)(Arrays|Elements|RangeElements)/;
  const UPLOADS = /^(buffer(Sub)?Data|tex(Sub)?Image2D)$/;

  function uploadedBytes(name, args, gl) {
    const view = args.find(ArrayBuffer.isView);
    if (name.startsWith('buffer')) {
      if (!view || args[0] === gl.UNIFORM_BUFFER) return 0;
      return (args[4] || view.length - (args[3] ?? 0)) * view.BYTES_PER_ELEMENT;
    }
    if (!view) return 4 * (args.at(-1)?.width ?? 0) * (args.at(-1)?.height ?? 0);
    const [width, height] = args.slice(name === 'texImage2D' ? 3 : 4);
    return Math.min(view.length, width * height * 4) * view.BYTES_PER_ELEMENT;
  }

  function advance() {
    frame++;
    update?.(frame / 60, frame);
  }

  /** Resolves with the milliseconds that one frame took, on average. */
  function runFrames(count) {
    const end = frame + count;
    const start = realNow();
    return new Promise((resolve) => {
      function next() {
        finish();
        if (frame < end) request();
        // A task, so that the browser's own work on the last frame counts too.
        else setTimeout(() => resolve((realNow() - start) / count));
      }
      // Separate callbacks of one real frame: microtasks run between them, as in any page.
      function request() {
        realFrame(advance);
        realFrame(runCallbacks);
        realFrame(next);
      }
      request();
    });
  }

  /**
   * For a contender that is a whole page: milliseconds from navigation to its first finished draw. A page that sets
   * `bench.leastIndices` has to draw that many in one go.
   */
  function timeFirstDraw() {
    return new Promise((resolve) => {
      let indices = 0;
      const stop = spy(DRAWS, (name, args) => {
        if (name.startsWith('drawElements')) indices += args[1] * (args[4] ?? 1);
        if (indices < window.bench.leastIndices) return queueMicrotask(() => (indices = 0));
        stop();
        queueMicrotask(() => {
          finish();
          isMounting = false;
          resolve(realNow());
        });
      });
    });
  }

  let mount;
  let firstDraw;

  window.bench = {
    runFrames,

    expectPage() {
      firstDraw = timeFirstDraw();
    },

    async prepare(name, contender, size) {
      const { default: scenario } = await import(`/scenarios/${name}.js`);
      const data = scenario.data?.(size);
      mount = () => scenario.contenders[contender](data);
    },

    async mount() {
      if (firstDraw) return firstDraw;
      const start = realNow();
      update = await mount();
      update?.(0, 0);
      finish();
      isMounting = false;
      return realNow() - start;
    },

    /** Frames with nothing drawn, so that code gets optimised even where a drawn frame takes seconds. */
    async rehearse() {
      const stop = spy(DRAWS, () => SKIP);
      const end = realNow() + 1000;
      for (let i = 0; i < 60 && realNow() < end; i++) await runFrames(1);
      stop();
    },

    /** Spying slows each call down, so it has a frame of its own that is not timed. */
    async countCalls() {
      const counts = { draws: 0, uploaded: 0 };
      const stops = [
        spy(DRAWS, () => counts.draws++),
        spy(UPLOADS, (...call) => (counts.uploaded += uploadedBytes(...call))),
      ];
      await runFrames(1);
      stops.forEach((stop) => stop());
      return counts;
    },

    describeContext() {
      const gl = contexts.findLast((context) => !context.isContextLost());
      if (!gl) return {};
      return {
        renderer: gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
        antialias: gl.getContextAttributes().antialias,
      };
    },
  };
})();
