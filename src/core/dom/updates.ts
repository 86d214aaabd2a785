import type { GlElement } from './element.js';
import { debounceToMicrotask } from './microtask.js';
import { placeWaiting } from './placement.js';
import { takeTreeMutations } from './tree-observer.js';
import { takeWatchedMutations } from './watch-node.js';

/** In a scene, with changes that its graph has yet to get. */
export const unbuilt = new Set<GlElement>();

/** Brings every scene graph up to date with the DOM, without waiting for microtasks. */
export function flushElements(): void {
  takeTreeMutations();
  takeWatchedMutations();
  placeAndBuild();
}

function placeAndBuild(): void {
  placeWaiting();
  for (const element of unbuilt) {
    unbuilt.delete(element);
    element.flush();
  }
}

/** One microtask serves all elements. It leaves observers to their own, since the parser runs it for each element. */
export const flushSoon = debounceToMicrotask(placeAndBuild);
