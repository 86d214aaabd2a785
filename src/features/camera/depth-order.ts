import type { DrawOrder } from '../../core/render/hooks.js';
import { OPAQUE } from '../../core/render/material.js';
import type { RenderItem } from '../../core/render/render-item.js';
import { boundsOf } from '../../core/scene/geometry.js';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';

const world = newMatrix();

/**
 * The order of drawing under a camera that tests depth: opaque shapes gathered by batch, then the others
 * from back to front. A shape that does not test depth, or whose state makes order matter, keeps its place.
 */
export class DepthOrder implements DrawOrder {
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
    let stencilTest: string | undefined;
    for (const item of items) {
      const { state, queue } = item.material!;
      const more = item.node.state;
      if (stencilTest !== (stencilTest = more?.stencilTest)) flush();
      const key = item.key || item;
      if (!state.depthTest || more?.keepsPlace) {
        flush();
        this.items.push(item);
      } else if (queue !== OPAQUE) blended.push(item);
      else if (!opaque.get(key)?.push(item)) opaque.set(key, [item]);
    }
    flush();
  }

  /** Returns whether the order changed. */
  sort(view: Matrix): boolean {
    let changed = false;
    for (const { start, items } of this.#stretches) {
      for (const item of items) {
        item.node.getWorld(world);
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
