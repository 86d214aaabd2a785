import { IndexAllocator } from './index-allocator.js';
import type { SceneNode } from './node.js';
import { atLeast } from './types.js';

export const NONE = -1;
export const ROOT = 0;

// The fields that `links` holds for each node.
export const PARENT = 0;
export const FIRST_CHILD = 1;
export const NEXT_SIBLING = 2;
export const PREVIOUS_SIBLING = 3;
export const DEPTH = 4;
/** The node's row in the instance data, if it has a shape. */
export const ROW = 5;
/** For a visible shape or component, the index of the node that starts its pass. */
export const PASS = 6;
export const FLAGS = 7;
export const LINKS = 8;

// The bits of `FLAGS`.
/** Its world matrix, and those of its descendants, are out of date. */
export const MOVED = 1;
export const HAS_SPIN = 2;
export const HAS_TRANSFORM = 4;
/** The bits above, which belong to the transform store. The rest belong to the render lists. */
export const TRANSFORM_FLAGS = 7;
/** What it inherits or passes on is out of date. */
export const REVISED = 8;
/** It is visible and rotates, and no ancestor rotates. */
export const ROTATES_FIRST = 16;
/** It is visible, and has a component or starts a pass. */
export const IN_LISTS = 32;

/**
 * A scene's tree, as numbers in one array. Walking through objects would miss the cache several times for each
 * node, which would be most of the cost of a frame.
 */
export class FlatHierarchy {
  links = new Int32Array();
  readonly #indices = new IndexAllocator();
  /** By index. */
  readonly nodes = this.#indices.nodes;

  /** Adds a leaf after a sibling or, with none, as the first child. Returns its index. */
  add(node: SceneNode, parent: number, previous: number): number {
    const index = this.#indices.take(node);
    const links = (this.links = atLeast(this.links, (index + 1) * LINKS));
    const at = index * LINKS;
    this.#clear(index);
    if (parent === NONE) return index;
    const from = this.#linkTo(parent, previous);
    const next = links[from];
    links[from] = index;
    if (next !== NONE) links[next * LINKS + PREVIOUS_SIBLING] = index;
    links[at + PARENT] = parent;
    links[at + NEXT_SIBLING] = next;
    links[at + PREVIOUS_SIBLING] = previous;
    links[at + DEPTH] = links[parent * LINKS + DEPTH] + 1;
    return index;
  }

  /** Removes a node and all its descendants, and returns them. */
  remove(top: number): SceneNode[] {
    const { links } = this;
    const at = top * LINKS;
    const [previous, next] = [links[at + PREVIOUS_SIBLING], links[at + NEXT_SIBLING]];
    links[this.#linkTo(links[at + PARENT], previous)] = next;
    if (next !== NONE) links[next * LINKS + PREVIOUS_SIBLING] = previous;
    const removed: SceneNode[] = [];
    for (let index = top; index !== NONE; index = this.following(index, top))
      removed.push(this.nodes[index]!);
    for (const { index } of removed) {
      this.#clear(index);
      this.#indices.free(index);
    }
    return removed;
  }

  /** The node that one of a node's link fields leads to. */
  related(index: number, field: number): SceneNode | null {
    const other = this.links[index * LINKS + field];
    return other === NONE ? null : this.nodes[other]!;
  }

  /** The next index in document order within a subtree, or `NONE`. */
  following(index: number, top: number): number {
    const { links } = this;
    if (links[index * LINKS + FIRST_CHILD] !== NONE) return links[index * LINKS + FIRST_CHILD];
    while (index !== top && links[index * LINKS + NEXT_SIBLING] === NONE)
      index = links[index * LINKS + PARENT];
    return index === top ? NONE : links[index * LINKS + NEXT_SIBLING];
  }

  /** `MOVED` is kept, since it also says that the index is in the transform store's queue. */
  #clear(index: number): void {
    const { links } = this;
    const at = index * LINKS;
    for (let field = 0; field < FLAGS; field++) links[at + field] = NONE;
    links[at + DEPTH] = 0;
    links[at + FLAGS] &= MOVED;
  }

  /** The place in `links` that leads to the child after `previous`. */
  #linkTo(parent: number, previous: number): number {
    return previous === NONE ? parent * LINKS + FIRST_CHILD : previous * LINKS + NEXT_SIBLING;
  }
}
