import { boundsOf } from '../../core/scene/geometry.js';
import type { Matrix } from '../../core/scene/matrix.js';
import type { RenderItem } from '../../core/render/render-item.js';
import { OPAQUE } from '../../core/render/material.js';

/**
 * The order of drawing under a camera that tests depth: opaque shapes gathered by batch, then the others
 * from back to front. A shape that does not test depth keeps its place in the document.
 */
export class DepthOrder {
  readonly items: RenderItem[] = [];
  /** The stretches of `items` that are sorted by distance, each also in document order to settle ties. */
  readonly #stretches: { start: number; items: RenderItem[] }[] = [];

  constructor(items: readonly RenderItem[]) {
    const opaque = new Map<string | RenderItem, RenderItem[]>();
    let blended: RenderItem[] = [];
    const flush = (): void => {
      for (const group of opaque.values()) for (const item of group) this.items.push(item);
      if (blended.length > 1) this.#stretches.push({ start: this.items.length, items: blended });
      for (const item of blended) this.items.push(item);
      opaque.clear();
      blended = [];
    };
    for (const item of items) {
      const { state, queue: tier } = item.material!;
      const key = item.key || item;
      if (!state.depthTest) {
        flush();
        this.items.push(item);
      } else if (tier !== OPAQUE) blended.push(item);
      else if (!opaque.get(key)?.push(item)) opaque.set(key, [item]);
    }
    flush();
  }

  /** Returns whether the order changed. */
  sort(view: Matrix): boolean {
    let changed = false;
    for (const { start, items } of this.#stretches) {
      for (const item of items) {
        const { world } = item.node;
        const [x, y, z] = boundsOf(item.geometry).center;
        item.distance = 0;
        for (let i = 0; i < 3; i++) {
          item.distance -=
            view[4 * i + 2] * (world[i] * x + world[4 + i] * y + world[8 + i] * z + world[12 + i]);
        }
      }
      items
        .toSorted((a, b) => a.material!.queue - b.material!.queue || b.distance - a.distance)
        .forEach((item, index) => {
          changed ||= this.items[start + index] !== item;
          this.items[start + index] = item;
        });
    }
    return changed;
  }
}
