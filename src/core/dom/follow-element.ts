import type { GlElement } from './element.js';
import { placeWaiting, watchPlacement } from './placement.js';
import { isElement, type Reference } from './reference.js';
import type { Task } from './task.js';
import { UnresolvedError } from './unresolved.js';
import { watchNode } from './watch-node.js';

export function findById(from: Element, reference: string): Element {
  const found = (from.getRootNode() as Document | ShadowRoot).getElementById?.(reference.slice(1));
  if (!found) throw new UnresolvedError(`no element has the id ${reference}`);
  return found;
}

/** Calls back whenever another element, or none, answers to an `#id`. */
export function watchId<T>(task: Task<T>, reference: string, listener: () => void): void {
  const root = task.element.getRootNode() as Document | ShadowRoot;
  const find = (): Element | null => root.getElementById(reference.slice(1));
  let current = find();
  const check = (): void => {
    if (current !== (current = find())) listener();
  };
  watchNode(task, root, check, { childList: true, subtree: true, attributeFilter: ['id'] });
}

type Use<T> = (element: Element, task: Task<T>) => void;

/** Starts a part of a task afresh, without the error that the last target gave. */
function restart<T>(task: Task<T>, start: (branch: Task<T>) => void): void {
  task.element.report(task.topic);
  task.branch(start);
}

/** Starts a task on an element, and again whenever it is upgraded, or enters or leaves a scene. */
function followPlace<T>(
  task: Task<T>,
  target: Element & Partial<Pick<GlElement, 'scene'>>,
  use: Use<T>,
): void {
  // The parser may have only just added it.
  placeWaiting();
  if (task.stopped) return;
  let { scene } = target;
  const start = (branch: Task<T>): void => use(target, branch);
  task.onStop(watchPlacement(target, () => scene !== (scene = target.scene) && restart(task, start)));
  task.branch(start);
}

/** Starts a task on the element referred to, and again whenever that is another one or changes its scene. */
export function followElement<T>(task: Task<T>, reference: Reference, use: Use<T>): void {
  if (isElement(reference)) return followPlace(task, reference, use);
  const start = (branch: Task<T>): void => followPlace(branch, findById(task.element, reference), use);
  watchId(task, reference, () => restart(task, start));
  task.branch(start);
}
