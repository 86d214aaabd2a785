// Watches the browser's own WebGL and frame scheduling. Every call still goes through.
import { afterTest } from './cleanup.js';

const requestFrame = requestAnimationFrame.bind(window);
const { getError, isContextLost } = WebGL2RenderingContext.prototype;
const contexts = [];
const known = new WeakSet();

/** Calls `listener(self, args, result)` after each call of a method. Returns a function that stops it. */
export function watch(owner, name, listener) {
  const original = owner[name];
  owner[name] = function (...args) {
    const result = original.apply(this, args);
    listener(this, args, result);
    return result;
  };
  return () => (owner[name] = original);
}

for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
  watch(prototype, 'getContext', (_canvas, _args, context) => {
    if (!(context instanceof WebGL2RenderingContext) || known.has(context)) return;
    known.add(context);
    contexts.push(new WeakRef(context));
  });
}

/** The page's WebGL2 contexts that are not lost, oldest first. */
export function liveContexts() {
  return contexts.map((reference) => reference.deref()).filter((gl) => gl && !isContextLost.call(gl));
}

export function takeGlErrors() {
  const found = [];
  for (const gl of liveContexts()) {
    for (let code; (code = getError.call(gl)) && code !== gl.CONTEXT_LOST_WEBGL;) {
      const name = Object.keys(WebGL2RenderingContext).find((key) => WebGL2RenderingContext[key] === code);
      found.push(`WebGL error: ${name}`);
    }
  }
  return found;
}

/** Waits for some of the browser's frames, without being counted by `watchFrameRequests`. */
export async function frames(count = 1) {
  for (let i = 0; i < count; i++) await new Promise(requestFrame);
  // The rest of that frame's callbacks, and its observers, run before a new task does.
  await new Promise((resolve) => setTimeout(resolve));
}

/** Waits, a frame at a time, until `condition` holds. */
export async function until(condition, what = String(condition)) {
  const deadline = performance.now() + 20_000;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await frames();
  }
}

/** Counts calls of `requestAnimationFrame`, in `count`, from now until the test ends. */
export function watchFrameRequests() {
  const requests = { count: 0 };
  afterTest(watch(window, 'requestAnimationFrame', () => requests.count++));
  return requests;
}

/**
 * Records WebGL2 calls from now until the test ends, in `calls` as `{ name, args }`. `named` and `count`
 * select by name or pattern, as in `count(/^draw(Arrays|Elements)/)`; `clear` starts again.
 */
export function watchGl() {
  const calls = [];
  const { prototype } = WebGL2RenderingContext;
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value !== 'function' || name === 'constructor') continue;
    afterTest(watch(prototype, name, (_gl, args) => calls.push({ name, args })));
  }
  const named = (name = /./) => calls.filter((call) => name.test?.(call.name) ?? call.name === name);
  return { calls, named, count: (name) => named(name).length, clear: () => (calls.length = 0) };
}
