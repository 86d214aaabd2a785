import type { SceneNode } from './node.js';

/** Small numbers for nodes, by which flat tables hold their data. A freed number is used again. */
export class IndexAllocator {
  readonly nodes: (SceneNode | undefined)[] = [];
  readonly #free: number[] = [];

  take(node: SceneNode): number {
    const index = this.#free.pop() ?? this.nodes.length;
    this.nodes[index] = node;
    return index;
  }

  free(index: number): void {
    this.nodes[index] = undefined;
    this.#free.push(index);
  }
}
