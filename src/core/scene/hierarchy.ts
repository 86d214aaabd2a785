import { atLeast } from './types.js';

export const NONE = -1;
export const ROOT = 0;

// What `links` holds for each slot.
export const PARENT = 0;
const FIRST = 1;
const NEXT = 2;
const PREVIOUS = 3;
export const DEPTH = 4;
export const ROW = 5;
/** For a shape or feature that is shown, the slot of the node that starts its layer. */
export const PASS = 6;
export const FLAGS = 7;
export const LINKS = 8;

/** Its world matrix, and those below it, are out of date. */
export const MOVED = 1;
/** What it inherits or hands down is out of date. */
export const REVISED = 2;
export const SPINS = 4;
/** It is shown and turns, and no ancestor turns. */
export const TURNS_FIRST = 8;
/** It is shown, and is a feature or starts a layer. */
export const IN_LISTS = 16;

/**
 * The tree again, as numbers in one array by slot. A walk through the nodes' objects misses the cache several
 * times for each, which would be most of a frame; a walk through this does not.
 */
export class FlatHierarchy {
  links = new Int32Array();

  /** Puts a slot that has no children yet after a sibling or, with none, first under its parent. */
  link(index: number, parent: number, previous: number): void {
    const links = (this.links = atLeast(this.links, (index + 1) * LINKS));
    const at = index * LINKS;
    this.clear(index);
    if (parent === NONE) return;
    const from = this.#pointerTo(parent, previous);
    const next = links[from];
    links[from] = index;
    if (next !== NONE) links[next * LINKS + PREVIOUS] = index;
    links[at + PARENT] = parent;
    links[at + NEXT] = next;
    links[at + PREVIOUS] = previous;
    links[at + DEPTH] = links[parent * LINKS + DEPTH] + 1;
  }

  /** Closes the gap that a slot leaves among its siblings. */
  unlink(index: number): void {
    const { links } = this;
    const at = index * LINKS;
    const next = (links[this.#pointerTo(links[at + PARENT], links[at + PREVIOUS])] = links[at + NEXT]);
    if (next !== NONE) links[next * LINKS + PREVIOUS] = links[at + PREVIOUS];
  }

  /** `MOVED` is kept, since it also says that the slot is in the list of those that moved. */
  clear(index: number): void {
    const { links } = this;
    const at = index * LINKS;
    for (let i = 0; i < FLAGS; i++) links[at + i] = NONE;
    links[at + DEPTH] = 0;
    links[at + FLAGS] &= MOVED;
  }

  /** The next slot in document order within a subtree, or none. */
  following(index: number, top: number): number {
    const { links } = this;
    if (links[index * LINKS + FIRST] !== NONE) return links[index * LINKS + FIRST];
    while (index !== top && links[index * LINKS + NEXT] === NONE) index = links[index * LINKS + PARENT];
    return index === top ? NONE : links[index * LINKS + NEXT];
  }

  /** The place in `links` that leads to the slot after `previous`. */
  #pointerTo(parent: number, previous: number): number {
    return previous === NONE ? parent * LINKS + FIRST : previous * LINKS + NEXT;
  }
}
