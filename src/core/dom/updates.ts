import { takeMutations } from './mutations.js';
import type { GlElement } from './element.js';
import { placeWaiting } from './placement.js';

/** In a scene, with changes that its model has yet to get. */
export const unbuilt = new Set<GlElement>();
let scheduled = false;

/** Brings every scene's model up to date with the DOM, without waiting for microtasks. */
export function flushElements(): void {
  takeMutations();
  placeAndBuild();
}

function placeAndBuild(): void {
  placeWaiting();
  for (const element of unbuilt) {
    unbuilt.delete(element);
    element.flush();
  }
}

/** One microtask serves all elements, once the DOM has stopped changing. */
export function flushSoon(): void {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    // Observers have microtasks of their own, and the parser runs this one for each element.
    placeAndBuild();
  });
}
