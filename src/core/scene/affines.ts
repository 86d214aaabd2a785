import type { Matrix } from './matrix.js';
import { atLeast } from './types.js';

/** The top three rows of a matrix, row by row. */
export const AFFINE = 12;

export const isAffine = (matrix: Matrix): boolean =>
  !matrix[3] && !matrix[7] && !matrix[11] && matrix[15] === 1;

/** Many affine matrices in one array, by slot. gl-matrix cannot work at an offset in an array. */
export class Affines {
  numbers = new Float64Array(AFFINE);

  reserve(indices: number, slack?: number): void {
    this.numbers = atLeast(this.numbers, indices * AFFINE, slack);
  }

  /** With three columns, it leaves the position as it is. */
  write(index: number, matrix: Matrix, columns = 4): void {
    const { numbers } = this;
    for (let column = 0; column < columns; column++) {
      const at = index * AFFINE + column;
      numbers[at] = matrix[4 * column];
      numbers[at + 4] = matrix[4 * column + 1];
      numbers[at + 8] = matrix[4 * column + 2];
    }
  }

  writePosition(index: number, position: readonly number[]): void {
    const { numbers } = this;
    const at = index * AFFINE;
    numbers[at + 3] = position[0];
    numbers[at + 7] = position[1];
    numbers[at + 11] = position.length > 2 ? position[2] : 0;
  }

  /** Leaves the bottom row of `out` as it is. */
  read(index: number, out: Matrix): Matrix {
    const { numbers } = this;
    for (let column = 0; column < 4; column++) {
      const at = index * AFFINE + column;
      out[4 * column] = numbers[at];
      out[4 * column + 1] = numbers[at + 4];
      out[4 * column + 2] = numbers[at + 8];
    }
    return out;
  }

  copy(index: number, source: Affines, sourceIndex: number): void {
    const { numbers } = this;
    const from = source.numbers;
    for (let i = 0; i < AFFINE; i++) numbers[index * AFFINE + i] = from[sourceIndex * AFFINE + i];
  }

  /** Writes another of these matrices times one of `source`'s. */
  multiply(index: number, leftIndex: number, source: Affines, sourceIndex: number): void {
    const { numbers } = this;
    const right = source.numbers;
    const from = sourceIndex * AFFINE;
    for (let row = 0; row < AFFINE; row += 4) {
      const left = leftIndex * AFFINE + row;
      const out = index * AFFINE + row;
      const x = numbers[left];
      const y = numbers[left + 1];
      const z = numbers[left + 2];
      numbers[out] = x * right[from] + y * right[from + 4] + z * right[from + 8];
      numbers[out + 1] = x * right[from + 1] + y * right[from + 5] + z * right[from + 9];
      numbers[out + 2] = x * right[from + 2] + y * right[from + 6] + z * right[from + 10];
      numbers[out + 3] = x * right[from + 3] + y * right[from + 7] + z * right[from + 11] + numbers[left + 3];
    }
  }

  /** Writes one of `source`'s matrices times a turn, which is a unit axis and then an angle in radians. */
  rotate(index: number, source: Affines, sourceIndex: number, turn: Float64Array): void {
    const { numbers } = this;
    const left = source.numbers;
    const x = turn[0];
    const y = turn[1];
    const z = turn[2];
    // One tangent gives both, in half the time.
    const tan = Math.tan(turn[3] / 2);
    const scale = 2 / (1 + tan * tan);
    const sin = tan * scale;
    const cos = scale - 1;
    for (let row = 0; row < AFFINE; row += 4) {
      const from = sourceIndex * AFFINE + row;
      const at = index * AFFINE + row;
      const a = left[from];
      const b = left[from + 1];
      const c = left[from + 2];
      numbers[at + 3] = left[from + 3];
      const along = (a * x + b * y + c * z) * (1 - cos);
      numbers[at] = a * cos + (b * z - c * y) * sin + along * x;
      numbers[at + 1] = b * cos + (c * x - a * z) * sin + along * y;
      numbers[at + 2] = c * cos + (a * y - b * x) * sin + along * z;
    }
  }
}
