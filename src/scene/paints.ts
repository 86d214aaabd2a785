import type { SceneNode } from './node.js';
import { RowTable } from './row-table.js';
import { colorOf } from './shape.js';

export const OWN_UNIFORM_TEXELS = 4;

/** Each shape's colour, surface and own uniforms, by its row. */
export class Paints {
  readonly colors = new RowTable(1);
  readonly surfaces = new RowTable(2);

  /** Only for shapes that share a draw call under an author's shader. */
  readonly ownUniforms = new RowTable(OWN_UNIFORM_TEXELS);

  /** Leaves an unchanged value out of the next upload. */
  writeOwn(row: number, texel: number, value: ArrayLike<number> | undefined): void {
    const table = this.ownUniforms;
    for (let i = 0; i < 4; i++) {
      const number = Math.fround(value?.[i] ?? 0);
      if (table.numbers[(row * OWN_UNIFORM_TEXELS + texel) * 4 + i] === number) continue;
      const at = table.open(row);
      table.numbers[at + 4 * texel + i] = number;
    }
  }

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
