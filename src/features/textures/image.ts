import type { GlScene } from '../../core/dom/gl-scene.js';
import { SharedError } from '../../core/dom/problems.js';
import { whenNear } from '../../core/dom/scene/near.js';
import type { Task } from '../../core/dom/task.js';
import { watchNode } from '../../core/dom/watch-node.js';
import type { TextureSource } from '../../core/scene/texture-source.js';
import { holdImage, stillPicture, type SharedImage } from './image-loader.js';
import { findLazyUrl, REQUEST_ATTRIBUTES } from './lazy-image.js';

/** Many sprites may share a missing file. In each scene, the first that is still there reports it. */
const failures = new WeakMap<SharedImage, Map<GlScene, { error: Error; tasks: Set<Task<TextureSource>> }>>();

function shareFailure(task: Task<TextureSource>, image: SharedImage, { message }: Error): void {
  const scene = task.element.scene!;
  if (!failures.has(image)) failures.set(image, new Map());
  const scenes = failures.get(image)!;
  if (!scenes.has(scene)) scenes.set(scene, { error: new SharedError(message), tasks: new Set() });
  const { error, tasks } = scenes.get(scene)!;
  task.publish(null, tasks.size ? undefined : error);
  tasks.add(task);
  task.onStop(() => {
    const [reporter] = tasks;
    if (!tasks.delete(task)) return;
    const [next] = tasks;
    if (!next) scenes.delete(scene);
    else if (task === reporter) next.element.report(next.topic, error);
  });
}

/** Gives a picture that loaded on a later try to those for whom it failed. */
function recover(image: SharedImage): void {
  for (const { tasks } of failures.get(image)?.values() ?? []) {
    for (const task of tasks) task.load(image.loaded, (picture) => task.publish(picture));
    tasks.clear();
  }
  failures.delete(image);
}

export function followImageUrl(task: Task<TextureSource>, url: string, crossOrigin?: string | null): void {
  whenNear(
    task,
    () => {
      const image = holdImage(url, crossOrigin);
      const publish = (picture: TextureSource): void => task.publish(picture);
      task.onStop(image.release);
      // At once if it can be, so that a shape added during a frame shows in that frame.
      if (image.picture) publish(image.picture);
      if (failures.has(image))
        image.loaded.then(
          () => recover(image),
          () => {},
        );
      task.load(image.loaded, publish, (error) => shareFailure(task, image, error));
    },
    url,
  );
}

/** Follows the file that an `<img>` shows, without changing the element. */
export function followImage(image: HTMLImageElement, task: Task<TextureSource>): void {
  let shown: string | undefined;
  const show = (url: string): void =>
    task.branch((branch) => {
      shown = url;
      if (!url) return branch.publish(null);
      // Such a URL may have been revoked since.
      if (url.startsWith('blob:') && image.complete && image.naturalWidth)
        return branch.publish(stillPicture(image, image.naturalWidth, image.naturalHeight));
      // The browser shares the element's own request only with one that has the same CORS mode.
      followImageUrl(branch, url, image.crossOrigin ?? (new URL(url).origin === origin ? null : undefined));
    });
  const read = (): void => {
    if (image.complete) {
      const url = image.currentSrc || image.src;
      if (url !== shown || task.loadFailed) show(url);
      return;
    }
    shown = undefined;
    task.branch((branch) => (image.loading === 'lazy' ? findLazyUrl(branch, image, show) : branch.wait()));
  };
  task.listen(image, 'load error', read);
  watchNode(task, image, read, { attributeFilter: REQUEST_ATTRIBUTES });
  read();
}
