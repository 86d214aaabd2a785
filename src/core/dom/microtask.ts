/** Returns a function that has `work` run in a microtask, once however often it is called before then. */
export function debounceToMicrotask(work: () => void): () => void {
  let queued = false;
  return () => {
    if (queued) return;
    queued = true;
    queueMicrotask(() => {
      queued = false;
      work();
    });
  };
}
