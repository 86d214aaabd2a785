import { Picture, type Texture } from './picture.js';

/** Built-in shaders rely on this too. */
export const ROWS_PER_LINE = 256;

/** A few vec4s for each shape, kept as a float texture so that one draw call serves many shapes. */
export class RowTable {
  numbers = new Float32Array();
  readonly #picture = new Picture();
  readonly texture: Texture = {
    picture: this.#picture,
    sampling: { type: 'float', minFilter: 'nearest', magFilter: 'nearest' },
  };
  readonly #texels: number;
  #changedLines = new Uint8Array();

  constructor(texels: number) {
    this.#texels = texels;
  }

  /** Marks a row as changed, and gives its place in `numbers`, which may have grown. */
  open(row: number): number {
    const line = (row / ROWS_PER_LINE) | 0;
    if (line >= this.#changedLines.length) this.#grow(2 * line + 1);
    if (!this.#changedLines[line]) {
      this.#changedLines[line] = 1;
      this.#picture.version++;
    }
    return row * this.#texels * 4;
  }

  #grow(lines: number): void {
    const width = ROWS_PER_LINE * this.#texels;
    const numbers = new Float32Array(lines * width * 4);
    numbers.set(this.numbers);
    this.numbers = numbers;
    this.#picture.set([numbers], width, lines).changedLines = this.#changedLines = new Uint8Array(lines);
  }
}
