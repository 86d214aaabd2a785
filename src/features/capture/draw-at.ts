// Draws a scene at another size than the page shows. CSS sizes the canvas, so the layout never changes.
import type { GlScene } from '../../core/dom/gl-scene.js';
import { sizeFromAttributes } from '../../core/dom/scene/shadow-dom.js';
import { mustKeepSize } from './feedback.js';

/** In CSS pixels, also for a scene that is not displayed. */
export function cssSizeOf({ viewport, width, height }: GlScene): readonly [number, number] {
  return viewport.size[0] ? viewport.size : sizeFromAttributes(width, height);
}

/** The pixel ratio of the scene's own sharp picture. */
export const ownPixelRatio = (scene: GlScene): number => scene.pixelRatio ?? scene.viewport.pixelRatio;

/** The pixel ratio that makes the drawing buffer so wide, or the scene's own if it must keep its size. */
export const pixelRatioFor = (scene: GlScene, width: number): number =>
  mustKeepSize(scene) ? ownPixelRatio(scene) : width / cssSizeOf(scene)[0];

/**
 * Draws the current frame `width` pixels wide, hands its canvas to `read`, and puts the scene's own picture back,
 * all before the page is painted. Returns false if the scene cannot draw just now.
 *
 * The canvas has another size if the GPU's limits or feedback rule this one out, so `read` should scale it.
 */
export function drawAtWidth(
  scene: GlScene,
  width: number,
  read: (canvas: HTMLCanvasElement) => void,
): boolean {
  const { output, loop } = scene;
  const before = output.pixelRatio;
  // A recording has already chosen the size of the feedback.
  output.pixelRatio = before && mustKeepSize(scene) ? before : pixelRatioFor(scene, width);
  try {
    if (!loop.drawNow(true)) return false;
    read(output.binding.canvas!);
    return true;
  } finally {
    output.pixelRatio = before;
    // Only a change of size leaves anything to draw, and that must not wait for a frame.
    if (output.prepare() && scene.graph.screen.dirty) loop.drawNow(true);
  }
}
