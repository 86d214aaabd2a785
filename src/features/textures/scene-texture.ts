import type { GlScene } from '../../core/dom/gl-scene.js';
import { markNear, whenNear } from '../../core/dom/scene/near.js';
import type { Task } from '../../core/dom/task.js';
import type { TextureSource } from '../../core/scene/texture-source.js';
import { livePicture } from './video.js';

/** Feeds one scene's picture to another. A canvas is empty once shown, so each picture is copied. */
export function showSceneIn(task: Task<TextureSource>, source: GlScene): void {
  const viewer = task.element.scene!;
  if (viewer === source)
    throw new Error('a scene cannot show itself; read the previous frame through a gl-pass');
  const copy = new OffscreenCanvas(1, 1);
  const context = copy.getContext('2d')!;
  const change = livePicture(task, copy);
  let copied = false;
  task.listen(source.loop, 'drawn', () => {
    const { width, height } = source.output;
    if (copy.width !== width || copy.height !== height) Object.assign(copy, { width, height });
    context.globalCompositeOperation = 'copy';
    context.drawImage(source.output.binding.canvas!, 0, 0);
    copied = true;
    change(width, height);
  });
  task.listen(viewer.loop, 'before', () => source.loop.drawNow(!copied));
  source.loop.viewers.push(viewer.loop);
  viewer.loop.sources.push(source.loop);
  task.onStop(() => {
    source.loop.viewers.splice(source.loop.viewers.indexOf(viewer.loop), 1);
    viewer.loop.sources.splice(viewer.loop.sources.indexOf(source.loop), 1);
  });
  whenNear(task, () => markNear(source));
  source.loop.changeActivity();
}
