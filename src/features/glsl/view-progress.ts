import { flatParent } from '../../core/dom/flat-tree.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import type { DrawContext } from '../../core/scene/shader-chunk.js';
import type { Signal } from '../../core/scene/types.js';

/** 0 as the scene's top enters the viewport from below, and 1 as its bottom leaves above. */
export function viewProgress(draw: DrawContext): number {
  const scene = draw.graph.root.owner as GlScene;
  const view = scene.viewport.window;
  const scrolling = scene.follow<Signal>('scrolling', flatParent(scene), (task) => {
    const signal = { version: 0 };
    const change = (): void => {
      signal.version++;
      if (scene.output.renderer?.stale) scene.loop.request();
    };
    task.listen(view, 'resize', change);
    // A scroll event does not leave its shadow root.
    for (let at: Element | null = scene; at; at = flatParent(at))
      task.listen(at.getRootNode(), 'scroll', change, true);
    task.publish(signal);
  });
  draw.follow(scrolling!);
  const { top, height } = scene.dom.picture.getBoundingClientRect();
  return Math.min(1, Math.max(0, 1 - (top + height) / (view.innerHeight + height)));
}
