import type { SceneNode } from './node.js';
import { RowTable } from './row-table.js';
import { colorOf } from './shape.js';

/** Each shape's colour and surface, by its row. */
export class Paints {
  readonly colors = new RowTable(1);
  readonly surfaces = new RowTable(2);

  /** Returns whether the shape turned from opaque to translucent, or back. */
  write(node: SceneNode): boolean {
    const { opacity, surface } = node.shape!;
    const color = colorOf(node);
    const at = this.colors.open(node.row);
    const { numbers } = this.colors;
    const wasOpaque = numbers[at + 3] >= 1;
    numbers[at] = color[0];
    numbers[at + 1] = color[1];
    numbers[at + 2] = color[2];
    numbers[at + 3] = color[3] * opacity;
    if (surface) {
      const surfaceAt = this.surfaces.open(node.row);
      this.surfaces.numbers.set(surface, surfaceAt);
    }
    return wasOpaque !== numbers[at + 3] >= 1;
  }
}
