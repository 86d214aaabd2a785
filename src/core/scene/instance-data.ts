import { DirtyRanges } from './dirty-ranges.js';
import type { SceneNode } from './node.js';
import { dataTexture, TextureSource } from './texture-source.js';
import { atLeast, type Rgba } from './types.js';

/** A power of two, which built-in shaders rely on. */
export const ROWS_PER_LINE = 256;
/** Below this, blending into 8 bits stops more than 8 levels short of a shape's colour. */
export const FAINT_ALPHA = 1 / 16;

/** A column of the instance data: some vec4s for each shape. A vertex shader reads them with `gle_NAME(index)`. */
export interface InstanceColumn {
  readonly name: string;
  readonly texels: number;
}

/** How a shader chunk fills a column. */
export interface InstanceValues {
  readonly column: InstanceColumn;
  /** Four numbers for each texel. Missing ones are 0. */
  read(node: SceneNode): ArrayLike<number>;
}

/** The top three rows of the world matrix. */
export const MATRIX_COLUMN: InstanceColumn = { name: 'matrix', texels: 3 };
/** The colour, with the opacity in its alpha. */
export const COLOR_COLUMN: InstanceColumn = { name: 'shapeColor', texels: 1 };

/** One column's numbers. Each column is a float texture of its own, so that a change uploads no other. */
export class ColumnData {
  numbers = new Float32Array();
  readonly source = new TextureSource();
  readonly texture = dataTexture(this.source);
  readonly #dirty = (this.source.dirty = new DirtyRanges());
  readonly #numbersPerRow: number;

  constructor({ texels }: InstanceColumn) {
    this.#numbersPerRow = texels * 4;
  }

  /** Marks a row as changed, and returns its place in `numbers`, which may have grown. */
  open(row: number): number {
    const at = row * this.#numbersPerRow;
    if (at >= this.numbers.length) this.#grow(2 * Math.floor(row / ROWS_PER_LINE) + 1);
    this.#dirty.add(at, at + this.#numbersPerRow);
    // Wrapped to stay a small integer, which engines store without allocating.
    this.source.version = (this.source.version + 1) & 0x3fffffff;
    return at;
  }

  /** Writes a row, unless it holds these values already. */
  write(row: number, values: ArrayLike<number>): void {
    for (let i = 0; i < this.#numbersPerRow; i++) {
      const value = Math.fround(values[i] ?? 0);
      if (this.numbers[row * this.#numbersPerRow + i] === value) continue;
      const at = this.open(row);
      this.numbers[at + i] = value;
    }
  }

  #grow(lines: number): void {
    const numbers = new Float32Array(lines * ROWS_PER_LINE * this.#numbersPerRow);
    numbers.set(this.numbers);
    this.numbers = numbers;
    this.source.set([numbers], (ROWS_PER_LINE * this.#numbersPerRow) / 4, lines);
  }
}

/** Opaque, translucent and faint shapes are drawn in different ways. */
const alphaClass = (alpha: number): number => (alpha >= 1 ? 2 : alpha >= FAINT_ALPHA || !alpha ? 1 : 0);

/** The table of per-shape data that lets one draw call serve many shapes. It has a row for each shape. */
export class InstanceData {
  readonly #columns = new Map<InstanceColumn, ColumnData>();
  readonly matrices = this.column(MATRIX_COLUMN);
  readonly #colors = this.column(COLOR_COLUMN);
  /** The colours as they were given, by node index. */
  #givenColors = new Float64Array();

  column(column: InstanceColumn): ColumnData {
    if (!this.#columns.has(column)) this.#columns.set(column, new ColumnData(column));
    return this.#columns.get(column)!;
  }

  getColor(index: number): Rgba {
    const given = this.#givenColors;
    return [given[4 * index], given[4 * index + 1], given[4 * index + 2], given[4 * index + 3]];
  }

  setColor(index: number, color: readonly number[]): void {
    const given = (this.#givenColors = atLeast(this.#givenColors, 4 * index + 4));
    for (let i = 0; i < 3; i++) given[4 * index + i] = color[i];
    given[4 * index + 3] = color.length > 3 ? color[3] : 1;
  }

  /** Writes a shape's colour column. Returns whether its alpha changed in a way that changes how it is drawn. */
  writeColor({ index, row, hasColor, whiteByDefault, opacity }: SceneNode): boolean {
    const given = this.#givenColors;
    const at = this.#colors.open(row);
    const { numbers } = this.#colors;
    const before = alphaClass(numbers[at + 3]);
    // Two branches, since choosing between a stored number and a computed one has V8 allocate each.
    if (hasColor) {
      for (let i = 0; i < 3; i++) numbers[at + i] = given[4 * index + i];
      numbers[at + 3] = given[4 * index + 3] * opacity;
    } else {
      numbers.fill(defaultLevel(whiteByDefault), at, at + 3);
      numbers[at + 3] = opacity;
    }
    return before !== alphaClass(numbers[at + 3]);
  }

  /** Writes the columns that a shape's material declares. */
  writeDeclared(node: SceneNode): void {
    for (const { column, read } of node.instanceValues ?? []) this.column(column).write(node.row, read(node));
  }
}

/** A shape without a colour is mid-grey, or white where a texture or vertex colours give it one. */
export const defaultLevel = (white: boolean): number => (white ? 1 : 0.5);
