import { flatParent } from '../../core/dom/flat-tree.js';
import type { Task } from '../../core/dom/task.js';
import { EVERYTHING } from '../../core/dom/watch-node.js';

/** The attribute of an effect whose text is hidden. */
export const MARK = 'gl-text';

/** After these, the child has other pixels or other elements. */
const CONTENT_EVENTS = 'load error loadedmetadata playing timeupdate slotchange';
/** After these, it may match other rules. */
const STYLE_EVENTS = 'pointerover pointerout focusin focusout transitionrun animationstart fullscreenchange';

/**
 * Calls back when an effect's child may look different, until the task stops. `moved` is false if its box has most
 * likely stayed where it was. Returns a function that adds elements whose size matters.
 */
export function watchChild(
  task: Task<unknown>,
  slot: HTMLSlotElement,
  onChange: (moved: boolean) => void,
): (...elements: Element[]) => void {
  const host = task.element;
  const view = host.scene!.viewport.window;
  const moved = (): void => onChange(true);
  const restyled = (): void => onChange(false);
  const inside = new MutationObserver(
    (records) =>
      records.some(({ attributeName }) => !/^(gl-text|u_|uniform-|progress)/.test(attributeName!)) && moved(),
  );
  const around = new MutationObserver(restyled);
  const sizes = new view.ResizeObserver(moved);
  const observed = new WeakSet<Element>();
  task.onStop(() => [inside, around, sizes].forEach((observer) => observer.disconnect()));
  // A video tells of its time several times a second, but only its first frame matters here.
  task.listen(host, CONTENT_EVENTS, ({ type }) => onChange(type !== 'timeupdate'), true);
  task.listen(host, STYLE_EVENTS, restyled, true);
  task.listen(view, 'resize', restyled);
  task.listen(view.matchMedia('(prefers-color-scheme: dark)'), 'change', restyled);

  return (...elements) => {
    for (const element of [host, ...slot.assignedElements({ flatten: true })])
      inside.observe(element, EVERYTHING);
    // An inline box has no size to observe, but it wraps when the block around it changes.
    let block: Element | undefined;
    for (let at = flatParent(host); at; at = flatParent(at)) {
      around.observe(at, { attributes: true });
      if (!block && at.clientWidth) block = at;
    }
    for (const element of [host, block ?? flatParent(host) ?? host, ...elements]) {
      if (!observed.has(element)) sizes.observe(element);
      observed.add(element);
    }
  };
}
