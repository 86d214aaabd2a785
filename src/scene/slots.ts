import type { SceneNode } from './node.js';

/** Small numbers for nodes, by which flat tables hold their data. A freed number is used again. */
export class Slots {
  readonly nodes: (SceneNode | undefined)[] = [];
  readonly #free: number[] = [];
  readonly #lastKept: number[] = [];

  /** Returns the node's number: the one that it says it has, if that is true. */
  keep(node: SceneNode, claimed: number, revision: number): number {
    const slot =
      claimed >= 0 && this.nodes[claimed] === node ? claimed : (this.#free.pop() ?? this.nodes.length);
    this.nodes[slot] = node;
    this.#lastKept[slot] = revision;
    return slot;
  }

  /** Frees the numbers that were not kept at this revision. */
  sweep(revision: number, onFree?: (node: SceneNode, slot: number) => void): void {
    for (let slot = 0; slot < this.nodes.length; slot++) {
      const node = this.nodes[slot];
      if (this.#lastKept[slot] === revision || !node) continue;
      this.nodes[slot] = undefined;
      this.#free.push(slot);
      onFree?.(node, slot);
    }
  }
}
