import type { GlScene } from '../../core/dom/gl-scene.js';
import type { RenderPass } from '../../core/scene/render-pass.js';

/** The passes that carry contents from one frame to the next, and have got past their first frame. */
export function runningFeedback({ graph, output }: GlScene): RenderPass[] {
  return graph.lists.passes.flatMap((pass) => {
    const { previousFrames } = (output.renderer?.rendererOf(pass) ?? {}) as { previousFrames?: RenderPass[] };
    return previousFrames?.length && pass.firstFrame !== graph.clock.frame ? [pass, ...previousFrames] : [];
  });
}

/** Whether a scene has feedback as large as its drawing buffer, which another size would crop or blur. */
export const mustKeepSize = (scene: GlScene): boolean =>
  runningFeedback(scene).some(({ width, height }) => !width || !height);
