import { whenNear } from '../../core/dom/scene/near.js';
import type { Task } from '../../core/dom/task.js';
import type { TextureSource } from '../../core/scene/texture-source.js';

/** What decides the file that an `<img>` loads. `src` is last, since setting it may start the request. */
export const REQUEST_ATTRIBUTES = ['crossorigin', 'referrerpolicy', 'sizes', 'srcset', 'src'];

/** An image that is in no page and is not lazy, and that chooses the same file. */
function copyOf(image: HTMLImageElement, picture: Element | null): HTMLImageElement {
  const copy = image.ownerDocument.createElement('img');
  const sources = [...(picture?.querySelectorAll('source') ?? [])].map((source) => source.cloneNode());
  if (picture) image.ownerDocument.createElement('picture').append(...sources, copy);
  for (const name of REQUEST_ATTRIBUTES) {
    const value = image.getAttribute(name);
    // The copy is not laid out.
    const measured = name === 'sizes' && value?.startsWith('auto') && image.clientWidth;
    if (value !== null) copy.setAttribute(name, measured ? `${measured}px` : value);
  }
  return copy;
}

/** Gives the URL that a lazy `<img>` would load. It may do so too late for the scene, or never if it is hidden. */
export function findLazyUrl(
  task: Task<TextureSource>,
  image: HTMLImageElement,
  use: (url: string) => void,
): void {
  const picture = image.closest('picture');
  if (!picture && !image.srcset) return use(image.src);
  whenNear(task, () => {
    const copy = copyOf(image, picture);
    task.wait();
    task.listen(copy, 'load error', () => use(copy.currentSrc || copy.src));
  });
}
