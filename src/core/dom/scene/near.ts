import type { GlScene } from '../gl-scene.js';
import type { Task } from '../task.js';
import { SharedWatch } from './shared-watch.js';

/** How many CSS pixels from the screen a scene starts to load its files. Chromium uses this for lazy images. */
const MARGIN = 1250;

/** Scenes that have been near the screen. Their later files load at once. */
const reached = new WeakSet<GlScene>();

/** Measured at once: an observer would report a frame late, and not at all in a hidden tab. */
function isNear(scene: GlScene): boolean {
  if (scene.loop.awaited) return true;
  const [box] = scene.getClientRects();
  const { innerWidth, innerHeight } = scene.viewport.window;
  return !!box && Math.min(box.bottom, box.right, innerHeight - box.top, innerWidth - box.left) > -MARGIN;
}

const distance = new SharedWatch((scene, _notify, signal) => {
  const view = scene.viewport.window;
  const reach = (): void => markNear(scene);
  const observer = new view.IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && reach(),
    // The scroll margin serves a scene inside an element that scrolls.
    { rootMargin: `${MARGIN}px`, scrollMargin: `${MARGIN}px` },
  );
  observer.observe(scene);
  signal.addEventListener('abort', () => observer.disconnect());
  scene.loop.addEventListener('asked', reach, { signal });
  view.addEventListener('beforeprint', reach, { signal });
});

/** Treats a scene as near the screen from now on, and runs the steps that waited for that. */
export function markNear(scene: GlScene): void {
  reached.add(scene);
  distance.notify(scene);
}

/** Whether a scene has been near the screen, or awaited. */
export function hasBeenNear(scene: GlScene): boolean {
  if (!reached.has(scene) && !distance.has(scene) && isNear(scene)) reached.add(scene);
  return reached.has(scene);
}

/** Runs a step when a scene that is far from the screen comes near. Returns a function that withdraws it. */
export function onNear(scene: GlScene, step: () => void): () => void {
  const withdraw = distance.add(scene, () => {
    withdraw();
    step();
  });
  return withdraw;
}

/**
 * Runs a step, such as a request, once the scene is near the screen or someone awaits it: at once if that is
 * already so. Until then the scene counts as loading. Give the URL that the step loads, if it is known.
 */
export function whenNear<T>(task: Task<T>, step: () => void, url = ''): void {
  if (task.stopped) return;
  const scene = task.element.scene!;
  // These cost no request, and a blob's URL may be revoked before long.
  if (/^(blob|data):/.test(url) || hasBeenNear(scene)) return task.attempt(step);
  const endWait = task.countAsLoading();
  task.onStop(endWait);
  task.onStop(
    onNear(scene, () => {
      task.attempt(step);
      endWait();
    }),
  );
}
