import type { GlScene } from '../../core/dom/gl-scene.js';
import type { RenderPass } from '../../core/scene/render-pass.js';

/** The passes that carry contents from one frame to the next. `underWay` leaves out feedback at its first frame. */
export function feedbackOf({ graph, output }: GlScene, underWay: boolean): RenderPass[] {
  return graph.lists.passes.flatMap((pass) => {
    if (underWay && pass.firstFrame === graph.clock.frame) return [];
    const { previousFrames } = (output.renderer?.rendererOf(pass) ?? {}) as { previousFrames?: RenderPass[] };
    return previousFrames?.length ? [pass, ...previousFrames] : [];
  });
}

/** Whether a scene has feedback as large as its drawing buffer, which another size would crop or blur. */
export const mustKeepSize = (scene: GlScene, underWay = true): boolean =>
  feedbackOf(scene, underWay).some(({ width, height }) => !width || !height);
