import { SharedWatch } from './scene/shared-watch.js';
import type { DeferredError, Task } from './task.js';
import { flushElements } from './updates.js';

/** How long a framework has to render the element that is referred to. */
const GRACE_MILLISECONDS = 500;

/** A reference to an element that may be still to come. */
export class UnresolvedError extends Error implements DeferredError {
  readonly reportLater = reportUnresolved;
}

/** Documents whose deferred scripts are known to have run. */
const loadedDocuments = new WeakSet<Document>();

const progress = new SharedWatch(({ ownerDocument, loop }, notify, signal) => {
  const update = ({ type }: Event): void => {
    if (type === 'DOMContentLoaded') loadedDocuments.add(ownerDocument);
    // The element may have been added just now.
    flushElements();
    notify();
  };
  ownerDocument.addEventListener('readystatechange', update, { signal });
  ownerDocument.addEventListener('DOMContentLoaded', update, { signal });
  loop.addEventListener('asked', update, { signal });
});

/**
 * Reports an error for as long as the task lasts, but only once the page's scripts have run and a moment has
 * passed. Someone who awaits the scene is told as soon as the page is parsed.
 */
function reportUnresolved<T>(task: Task<T>, error: Error): void {
  const { element, topic } = task;
  const scene = element.scene!;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const cancel = (): void => {
    clearTimeout(timer);
    stopWatching();
  };
  const report = (): void => {
    cancel();
    element.report(topic, error);
  };
  const check = (): void => {
    const page = scene.ownerDocument;
    if (page.readyState === 'loading') return;
    if (scene.loop.awaited) report();
    else if (page.readyState === 'complete' || loadedDocuments.has(page))
      timer ??= setTimeout(report, GRACE_MILLISECONDS);
  };
  const stopWatching = progress.add(scene, check);
  task.onStop(() => {
    cancel();
    element.report(topic);
  });
  check();
}
