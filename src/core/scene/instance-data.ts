import type { SceneNode } from './node.js';
import { RowTable } from './row-table.js';
import { colorOf } from './shape.js';
import { atLeast, type Rgba } from './types.js';

export const OWN_UNIFORM_TEXELS = 4;
const GIVEN = 5;
/** Below this, blending into 8 bits stops more than 8 levels short of a shape's colour. */
export const FAINT_ALPHA = 1 / 16;

/** Opaque, translucent and faint shapes are drawn in different ways. */
const alphaClass = (alpha: number): number => (alpha >= 1 ? 2 : alpha >= FAINT_ALPHA || !alpha ? 1 : 0);

/** Each shape's colour, surface and own uniforms, by its row. */
export class InstanceData {
  readonly colors = new RowTable(1);
  readonly surfaces = new RowTable(2);

  /** Only for shapes that share a draw call under an author's shader. */
  readonly ownUniforms = new RowTable(OWN_UNIFORM_TEXELS);

  /** Each colour as it was given, then the opacity; which is NaN where `tint` must not write. */
  #given = new Float64Array();

  /** Writes a colour, unless that would change the way to draw the shape. Returns whether it did. */
  tint(row: number, color: readonly number[]): boolean {
    const given = this.#given;
    const from = row * GIVEN;
    const alpha = color.length > 3 ? color[3] : 1;
    const opacity = given[from + 4];
    if (!(opacity >= 0) || alphaClass(alpha * opacity) !== alphaClass(given[from + 3] * opacity))
      return false;
    const at = this.colors.open(row);
    const { numbers } = this.colors;
    for (let i = 0; i < 3; i++) numbers[at + i] = given[from + i] = color[i];
    numbers[at + 3] = (given[from + 3] = alpha) * opacity;
    return true;
  }

  readTint(row: number, out: Rgba): void {
    for (let i = 0; i < 4; i++) out[i] = this.#given[row * GIVEN + i];
  }

  /** Has `tint` refuse a row until it is written again. */
  outdate(row: number): void {
    (this.#given = atLeast(this.#given, (row + 1) * GIVEN))[row * GIVEN + 4] = NaN;
  }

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

  /** Returns whether the shape's alpha changed in a way that changes how it is drawn. */
  write(node: SceneNode): boolean {
    const { opacity, surface } = node.shape!;
    const color = colorOf(node);
    const at = this.colors.open(node.row);
    const { numbers } = this.colors;
    const before = alphaClass(numbers[at + 3]);
    numbers[at] = color[0];
    numbers[at + 1] = color[1];
    numbers[at + 2] = color[2];
    numbers[at + 3] = color[3] * opacity;
    this.#given[node.row * GIVEN + 3] = color[3];
    this.#given[node.row * GIVEN + 4] = node.shape!.color ? opacity : NaN;
    if (surface) {
      const surfaceAt = this.surfaces.open(node.row);
      this.surfaces.numbers.set(surface, surfaceAt);
    }
    return before !== alphaClass(numbers[at + 3]);
  }
}
