import type { Task } from './task.js';

export const EVERYTHING: MutationObserverInit = {
  attributes: true,
  characterData: true,
  childList: true,
  subtree: true,
};

interface Watch {
  observer: MutationObserver;
  listeners: Set<() => void>;
}

const watches = new Map<Node, Watch>();

const notify = ({ listeners }: Watch): void =>
  [...listeners].forEach((listener) => listeners.has(listener) && listener());

/** Calls back when a node outside our tags changes. All who watch a node share one observer, and its options. */
export function watchNode(
  task: Pick<Task<unknown>, 'onStop'>,
  node: Node,
  listener: () => void,
  options = EVERYTHING,
): void {
  if (!watches.has(node)) {
    const created: Watch = { observer: new MutationObserver(() => notify(created)), listeners: new Set() };
    created.observer.observe(node, options);
    watches.set(node, created);
  }
  const { observer, listeners } = watches.get(node)!;
  listeners.add(listener);
  task.onStop(() => {
    listeners.delete(listener);
    if (listeners.size) return;
    observer.disconnect();
    watches.delete(node);
  });
}

/** Calls back now for the changes that observers have yet to deliver. */
export function takeWatchedMutations(): void {
  for (const watch of watches.values()) if (watch.observer.takeRecords().length) notify(watch);
}
