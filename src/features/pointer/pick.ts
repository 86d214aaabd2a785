import type { GlScene } from '../../core/dom/gl-scene.js';
import type { GlNode } from '../../core/dom/node.js';
import { updateNow, type PickResult, type Place, type Projection } from '../../core/dom/scene/projection.js';
import { flushElements } from '../../core/dom/updates.js';
import type { Framebuffer } from '../../core/gl/framebuffer.js';
import { readPixelsAsync } from '../../core/gl/read-pixels.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import { projectionAlong } from '../projection/pass-projection.js';
import { portals } from '../projection/portal.js';
import { isDrawn, portalsIn, type Route } from '../projection/routes.js';
import { drawPick, findNearest, MAX_SKIPPED } from './pick-pass.js';

declare module '../../core/scene/shape.js' {
  interface Shape {
    /** For a part of a model: what a pick says of it. */
    names?: Pick<PickResult, 'node' | 'material'>;
  }
}

const MAX_RADIUS = 256;
/** In pixels of a target. Only a large pass that is shown small asks for more. */
const MAX_REACH = 1024;
/** Keeps a place that is exactly on a pixel's edge from being rounded into the one before. */
const NUDGE = 1e-6;

/** A shape, and the way to the pass that it is in. */
export interface Hit extends PickResult {
  route: Route;
  sceneNode: SceneNode;
}

/** Yields each framebuffer that the caller is to read, at once or later, and nothing to be resumed after a compile. */
type Steps = Generator<Framebuffer | undefined, Hit | null, ArrayLike<number> | undefined>;

const covers = ({ shape }: SceneNode): boolean => shape!.fullscreen;
const ignoresPointer = (element: Element): boolean => getComputedStyle(element).pointerEvents === 'none';

/** CSS pixels for one pixel of a pass's target, across and up, at a point of its clip space. */
function pixelSizeAt(projection: Projection, [x, y]: Place): number[] {
  const [width, height] = projection.pixels;
  const from = projection.placeOf(x, y);
  return [projection.placeOf(x + 2 / width, y), projection.placeOf(x, y + 2 / height)].map((to) =>
    from && to ? Math.hypot(to[0] - from[0], to[1] - from[1]) : NaN,
  );
}

/** Looks for the shape at a place, in CSS pixels from the scene's top left. */
class Search {
  /** Several routes may lead to a pass, but it is looked into once. */
  readonly #visited = new Set<RenderPass>();

  constructor(
    readonly scene: GlScene,
    readonly place: readonly number[],
    readonly radius: number,
    readonly waits: boolean,
  ) {}

  *inPass(route: Route = []): Steps {
    const { scene, place, waits } = this;
    const { graph, output } = scene;
    const radius = this.radius + NUDGE;
    const pass = route.at(-1)?.shownPass ?? graph.screen;
    for (const skipped: number[] = []; skipped.length <= MAX_SKIPPED;) {
      flushElements();
      const renderer = scene.scene && output.prepare();
      const projection = renderer && projectionAlong(scene, route);
      if (!projection) break;
      const [width, height] = projection.pixels;
      const clip = projection.clipAt(place[0], place[1]);
      const pixelSize = pixelSizeAt(projection, clip);
      const x = Math.floor(((clip[0] + 1) * width) / 2 + NUDGE);
      const y = height - 1 - Math.floor(((1 - clip[1]) * height) / 2 + NUDGE);
      const reach = Math.min(Math.floor(radius / Math.min(...pixelSize)), MAX_REACH);
      if (!(Math.min(x, y, width - 1 - x, height - 1 - y) >= -reach)) break;
      // Passes and draw lists must be up to date, but the screen can wait for its frame.
      renderer.render(output.width, output.height, false);
      const request = { x, y, reach, skipped, waits };
      const framebuffer = drawPick(renderer.rendererOf(pass)!, width, height, request);
      // Rows may change hands before the pixels arrive.
      const nodes = waits ? graph.lists.rows.nodes : [...graph.lists.rows.nodes];
      const pixels = yield framebuffer;
      if (!pixels) continue;
      const found = findNearest(pixels, nodes, radius, pixelSize);
      if (!found) break;
      const { node, index, right, up, depth } = found;
      const element = node.owner as GlNode;
      if (element.scene !== scene) break;
      const behind =
        portals.has(node.shape!) && (yield* this.#behind(pass, route, (portal) => portal === node));
      if (behind) return behind;
      if (!this.#ignores(element)) {
        const point = projection
          .within(node)
          .fromClip([clip[0] + (2 * right) / width, clip[1] + (2 * up) / height, depth]);
        return { element, index, point, route, sceneNode: node, ...node.shape!.names };
      }
      skipped.push(node.row);
    }
    return null;
  }

  /** Looks into the passes that some of a pass's portals show. */
  *#behind(pass: RenderPass, route: Route, isAsked: (portal: SceneNode) => boolean): Steps {
    const { scene } = this;
    updateNow(scene);
    for (const link of portalsIn(scene.graph, pass)) {
      const { node, shownPass } = link;
      if (!isAsked(node) || this.#visited.has(shownPass) || !isDrawn(scene.graph, shownPass)) continue;
      this.#visited.add(shownPass);
      const inner = [...route, link];
      const hasTargets = !shownPass.shapes.every(covers) && !this.#ignores(shownPass.owner as GlNode);
      const hit =
        (hasTargets && (yield* this.inPass(inner))) || (yield* this.#behind(shownPass, inner, covers));
      if (hit) return hit;
    }
    return null;
  }

  #ignores(element: Element): boolean {
    return ignoresPointer(element) && !ignoresPointer(this.scene);
  }
}

export function pickNow(scene: GlScene, place: readonly number[], radius = 0): Hit | null {
  if (!(radius >= 0 && radius <= MAX_RADIUS))
    throw new RangeError(`pick takes a radius of 0 to ${MAX_RADIUS}`);
  const steps = new Search(scene, place, radius, true).inPass();
  let step = steps.next();
  // A program that is waited for fails to arrive only when the context is lost.
  while (!step.done && step.value) step = steps.next(step.value.read());
  return step.done ? step.value : null;
}

/** Waits for neither the GPU nor its compiler. */
export async function pickLater(scene: GlScene, place: readonly number[], radius = 0): Promise<Hit | null> {
  const steps = new Search(scene, place, radius, false).inPass();
  let step = steps.next();
  while (!step.done) {
    step = steps.next(
      await (step.value
        ? readPixelsAsync(
            scene.output.renderer!.gpu,
            step.value.descriptor.width,
            step.value.descriptor.height,
          )
        : new Promise<undefined>((resolve) => setTimeout(resolve, 16))),
    );
  }
  return step.value;
}
