import { readLater } from '../../gl/read-later.js';
import type { Framebuffer } from '../../gl/target.js';
import { drawPick, findNearest, MAX_SKIPPED } from '../../render/picking.js';
import { flushElements } from '../base/updates.js';
import type { GlNode } from '../base/node.js';
import type { GlScene } from '../scene.js';
import { Projection, type PickResult } from '../scene/pointing.js';

const MAX_RADIUS = 256;

const ignoresPointer = (element: Element): boolean => getComputedStyle(element).pointerEvents === 'none';

/**
 * Looks for the shape at a place, in CSS pixels from the scene's top left. It yields each framebuffer that
 * the caller is to read, at once or later, and nothing when it must be resumed after a compile.
 */
function* search(
  scene: GlScene,
  [x, y]: readonly number[],
  radius: number,
  waits: boolean,
): Generator<Framebuffer | undefined, PickResult | null, ArrayLike<number> | undefined> {
  const { stage, screen } = scene;
  for (const skipped: number[] = []; skipped.length <= MAX_SKIPPED;) {
    flushElements();
    const renderer = scene.scene && screen.prepare();
    if (!renderer) break;
    const { width, height } = screen;
    const projection = new Projection(scene);
    const [left, top, across, down] = projection.box;
    const scale = width / across;
    const column = Math.floor((x - left) * scale);
    const line = height - 1 - Math.floor(((y - top) * height) / down);
    const reach = Math.floor(radius * scale);
    if (!(Math.min(column, line, width - 1 - column, height - 1 - line) >= -reach)) break;
    // Passes and draw lists must be up to date, but the screen can wait for its frame.
    renderer.render(width, height, false);
    const framebuffer = drawPick(renderer.screen!, width, height, {
      x: column,
      y: line,
      reach,
      skipped,
      waits,
    });
    // Rows may change hands before the pixels arrive.
    const nodes = waits ? stage.roster.rows.nodes : [...stage.roster.rows.nodes];
    const pixels = yield framebuffer;
    if (!pixels) continue;
    const found = findNearest(pixels, nodes, radius * scale);
    if (!found) break;
    const { node, index, right, up, depth } = found;
    const element = node.owner as GlNode;
    if (element.scene !== scene) break;
    if (!ignoresPointer(element) || ignoresPointer(scene)) {
      return { element, index, point: projection.unproject(x + right / scale, y - up / scale, depth) };
    }
    skipped.push(node.row);
  }
  return null;
}

export function pickNow(scene: GlScene, place: readonly number[], radius = 0): PickResult | null {
  if (!(radius >= 0 && radius <= MAX_RADIUS))
    throw new RangeError(`pick takes a radius of 0 to ${MAX_RADIUS}`);
  const steps = search(scene, place, radius, true);
  let step = steps.next();
  // A program that is waited for fails to arrive only when the context is lost.
  while (!step.done && step.value) step = steps.next(step.value.read());
  return step.done ? step.value : null;
}

/** Waits for neither the GPU nor its compiler. */
export async function pickLater(scene: GlScene, place: readonly number[]): Promise<PickResult | null> {
  const steps = search(scene, place, 0, false);
  let step = steps.next();
  while (!step.done) {
    step = steps.next(
      await (step.value
        ? readLater(scene.screen.renderer!.gpu, 1, 1)
        : new Promise<undefined>((resolve) => setTimeout(resolve, 16))),
    );
  }
  return step.value;
}
