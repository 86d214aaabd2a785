import type { GlScene } from '../scene.js';

/** How many CSS pixels from the screen a scene starts to load its files. Chromium uses this for lazy images. */
const MARGIN = 1250;

/** Scenes that have been near the screen. Their later files load at once. */
const reached = new WeakSet<GlScene>();
const waiting = new WeakMap<GlScene, { steps: Set<() => void>; stop: () => void }>();

/** Measured at once: an observer would report a frame late, and not at all in a hidden tab. */
function isNear(scene: GlScene): boolean {
  if (scene.loop.awaited) return true;
  const [box] = scene.getClientRects();
  const { innerWidth, innerHeight } = scene.viewport.window;
  return !!box && Math.min(box.bottom, box.right, innerHeight - box.top, innerWidth - box.left) > -MARGIN;
}

/** Returns a function that stops watching. */
function watchDistance(scene: GlScene): () => void {
  const { loop, viewport } = scene;
  const reach = (): void => markNear(scene);
  const observer = new viewport.window.IntersectionObserver(
    (entries) => entries.some(({ isIntersecting }) => isIntersecting) && reach(),
    // The scroll margin serves a scene inside an element that scrolls.
    { rootMargin: `${MARGIN}px`, scrollMargin: `${MARGIN}px` },
  );
  observer.observe(scene);
  loop.addEventListener('asked', reach);
  return () => {
    observer.disconnect();
    loop.removeEventListener('asked', reach);
    waiting.delete(scene);
  };
}

/** Treats a scene as near the screen from now on, and runs the steps that waited for that. */
export function markNear(scene: GlScene): void {
  const wait = waiting.get(scene);
  reached.add(scene);
  wait?.stop();
  wait?.steps.forEach((step) => step());
}

/** Whether a scene has been near the screen, or awaited. */
export function hasBeenNear(scene: GlScene): boolean {
  if (!reached.has(scene) && !waiting.has(scene) && isNear(scene)) reached.add(scene);
  return reached.has(scene);
}

/** Runs a step when a scene that is far from the screen comes near. Returns a function that withdraws it. */
export function onNear(scene: GlScene, step: () => void): () => void {
  if (!waiting.has(scene)) waiting.set(scene, { steps: new Set(), stop: watchDistance(scene) });
  const { steps, stop } = waiting.get(scene)!;
  steps.add(step);
  return () => {
    if (steps.delete(step) && !steps.size) stop();
  };
}
