import { AFFINE } from './affines.js';
import type { RowTable } from './row-table.js';
import { atLeast } from './types.js';

const TERMS = 3 * AFFINE;

/**
 * Shapes that are moved by one steady spin and nothing else. Each number of such a shape's world matrix is
 * `a + b cos(angle) + c sin(angle)`, so with those terms recorded a frame needs no tree and no products of
 * matrices.
 */
export class Orbits {
  #count = 0;
  #rows = new Int32Array();
  /** For each shape, its angle at time 0 and its rate, in turns. */
  #motions = new Float64Array();
  #terms = new Float32Array();

  /** `placeAt` gives the table's numbers with the spin at an angle. All angles are in degrees. */
  record(
    rows: readonly number[],
    start: number,
    rate: number,
    placeAt: (degrees: number) => Float32Array,
  ): void {
    const first = this.#count;
    this.#count += rows.length;
    this.#rows = atLeast(this.#rows, this.#count);
    this.#motions = atLeast(this.#motions, 2 * this.#count);
    const terms = (this.#terms = atLeast(this.#terms, TERMS * this.#count));
    for (let term = 0; term < 3; term++) {
      const numbers = placeAt([0, 180, 90][term]);
      rows.forEach((row, index) => {
        for (let i = 0; i < AFFINE; i++)
          terms[(first + index) * TERMS + 3 * i + term] = numbers[row * AFFINE + i];
      });
    }
    // The three samples are a + b, a - b and a + c.
    for (let at = first * TERMS; at < this.#count * TERMS; at += 3) {
      const a = (terms[at] + terms[at + 1]) / 2;
      terms[at + 1] = terms[at] - a;
      terms[at + 2] -= a;
      terms[at] = a;
    }
    rows.forEach((row, index) => {
      this.#rows[first + index] = row;
      this.#motions[2 * (first + index)] = start / 360;
      this.#motions[2 * (first + index) + 1] = rate / 360;
    });
  }

  write(table: RowTable, time: number): void {
    const motions = this.#motions;
    const terms = this.#terms;
    const rows = this.#rows;
    for (let shape = 0; shape < this.#count; shape++) {
      const turns = motions[2 * shape] + motions[2 * shape + 1] * time;
      // One tangent gives both sine and cosine.
      const tan = Math.tan((turns - Math.floor(turns + 0.5)) * Math.PI);
      const scale = 2 / (1 + tan * tan);
      const sin = tan * scale;
      const cos = scale - 1;
      const to = table.open(rows[shape]);
      const { numbers } = table;
      for (let i = 0, at = shape * TERMS; i < AFFINE; i++, at += 3) {
        numbers[to + i] = terms[at] + terms[at + 1] * cos + terms[at + 2] * sin;
      }
    }
  }
}
