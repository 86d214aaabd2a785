import { Changes } from './dirty-ranges.js';
import { TextureSource, tableTexture } from './texture-source.js';

/** A power of two, which built-in shaders rely on. */
export const ROWS_PER_LINE = 256;

/** A few vec4s for each shape, kept as a float texture so that one draw call serves many shapes. */
export class RowTable {
  numbers = new Float32Array();
  readonly #picture = new TextureSource();
  readonly #changes = (this.#picture.changes = new Changes());
  readonly texture = tableTexture(this.#picture);
  readonly #numbersPerRow: number;

  constructor(texels: number) {
    this.#numbersPerRow = texels * 4;
  }

  /** Marks a row as changed, and gives its place in `numbers`, which may have grown. */
  open(row: number): number {
    const at = row * this.#numbersPerRow;
    if (at >= this.numbers.length) this.#grow(2 * Math.floor(row / ROWS_PER_LINE) + 1);
    this.#changes.add(at, at + this.#numbersPerRow);
    // Wrapped to stay a small integer, which engines store without allocating.
    this.#picture.version = (this.#picture.version + 1) & 0x3fffffff;
    return at;
  }

  #grow(lines: number): void {
    const numbers = new Float32Array(lines * ROWS_PER_LINE * this.#numbersPerRow);
    numbers.set(this.numbers);
    this.numbers = numbers;
    this.#picture.set([numbers], (ROWS_PER_LINE * this.#numbersPerRow) / 4, lines);
  }
}
