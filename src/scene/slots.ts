import type { SceneNode } from './node.js';

/** Small numbers for nodes, by which flat tables hold their data. A freed number is used again. */
export class Slots {
  readonly nodes: (SceneNode | undefined)[] = [];
  readonly #free: number[] = [];

  take(node: SceneNode): number {
    const slot = this.#free.pop() ?? this.nodes.length;
    this.nodes[slot] = node;
    return slot;
  }

  free(slot: number): void {
    this.nodes[slot] = undefined;
    this.#free.push(slot);
  }
}
