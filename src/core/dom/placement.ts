import type { GlContainer } from './container.js';
import type { GlElement } from './element.js';
import { findPrevious, flatParent, isContainer } from './flat-tree.js';
import { debounceToMicrotask } from './microtask.js';
import { observeTree, shadowTrees } from './tree-observer.js';

// Elements find their own place, and only once the DOM has stopped changing: in the middle of a reordering,
// a sibling may have moved and not yet been told.

/** Connected or disconnected since they were last placed. */
const waiting = new Set<GlElement>();
/** Outside any scene, or inside a component, which can render or re-slot without their being told. */
const provisional = new Set<GlElement>();
const awaitedTags = new Set<string>();
let doubtful = false;
const placeSoon = debounceToMicrotask(placeWaiting);

shadowTrees.addEventListener('change', doubtPlacements);
const watchers = new WeakMap<Element, Set<() => void>>();
/** Watched elements that have been placed, and whose watchers have yet to be told. */
const placed = new Set<Element>();

/** Calls back each time that an element has taken a place. Returns a function that stops that. */
export function watchPlacement(element: Element, listener: () => void): () => void {
  const listeners = watchers.get(element) ?? new Set();
  watchers.set(element, listeners.add(listener));
  return () => listeners.delete(listener);
}

/** It is placed by the next `placeWaiting`. */
export function queuePlacement(element: GlElement): void {
  element.leave();
  waiting.add(element);
}

/** Schedules a check of the provisional placements. */
export function doubtPlacements(): void {
  if (!provisional.size) return;
  doubtful = true;
  placeSoon();
}

function findHost(element: GlElement): GlContainer | null {
  let parent = flatParent(element);
  for (; parent && !isContainer(parent); parent = flatParent(parent)) {
    const { localName, shadowRoot } = parent;
    const custom = localName.includes('-');
    if (!custom && !shadowRoot && localName !== 'slot') continue;
    provisional.add(element);
    shadowRoot?.addEventListener('slotchange', doubtPlacements);
    if (custom && !awaitedTags.has(localName) && !parent.matches(':defined')) {
      awaitedTags.add(localName);
      customElements.whenDefined(localName).then(doubtPlacements, doubtPlacements);
    }
  }
  return parent;
}

function findSibling(element: GlElement, host: GlContainer | null): GlContainer | null {
  if (!host || !isContainer(element)) return null;
  return findPrevious(
    element,
    host,
    (other) => waiting.has(other) || other.sceneNode.parent === host.sceneNode,
  );
}

function isMisplaced(element: GlElement): boolean {
  const host = findHost(element);
  if (host !== element.host || (host?.scene ?? null) !== element.scene) return true;
  if (!isContainer(element) || !host?.scene) return false;
  const { parent, previousSibling } = element.sceneNode;
  return parent !== host.sceneNode || (findSibling(element, host)?.sceneNode ?? null) !== previousSibling;
}

/** Returns an element that must be placed first, if there is one. */
function place(element: GlElement): GlElement | undefined {
  provisional.delete(element);
  const { isConnected, isGlScene } = element;
  const host = isConnected && !isGlScene ? findHost(element) : null;
  if (host && waiting.has(host)) return host;
  const sibling = findSibling(element, host);
  if (sibling && waiting.has(sibling)) return sibling;
  waiting.delete(element);
  if (isConnected) {
    // The scene's observer does not see through components.
    if (isGlScene || provisional.has(element)) observeTree(element);
    if (!isGlScene && (!host || provisional.has(host))) provisional.add(element);
    const root = element.getRootNode();
    if (root !== element.ownerDocument) root.addEventListener('slotchange', doubtPlacements);
    if (root !== element.ownerDocument || isGlScene) doubtful = true;
  }
  element.enter(host, sibling);
  if (watchers.has(element)) placed.add(element);
  return undefined;
}

function drain(): void {
  for (const first of waiting) {
    // A stack rather than recursion, as there may be thousands of siblings to place first.
    for (const stack = [first]; stack.length;) {
      const before = place(stack[stack.length - 1]);
      if (before) stack.push(before);
      else stack.pop();
    }
  }
}

export function placeWaiting(): void {
  if (waiting.size) drain();
  if (doubtful && [...provisional].some(isMisplaced)) {
    provisional.forEach(queuePlacement);
    drain();
  }
  doubtful = false;
  if (placed.size) tellWatchers();
}

function tellWatchers(): void {
  for (const element of placed) {
    placed.delete(element);
    watchers.get(element)!.forEach((listener) => listener());
  }
}
