import { VertexData } from '../../core/scene/geometry.js';

/** Three of these make a triangle with no area, which draws nothing. */
const NOTHING = [0, 0, 0];

/**
 * The indices of a pass's merged batches. A shape stays where it was if it can, with empty triangles in the place of
 * those that have gone, and only what differs is uploaded. Adding or removing one shape therefore moves no other.
 */
export class IndexList {
  readonly data = new VertexData(new Uint32Array(1024));
  length = 0;
  /** How many indices are there only to fill gaps, and how many may be. */
  #filler = 0;
  #maxFiller = 0;

  /** Starts the list again. Once the gaps have used up half of their allowance, it closes them all. */
  rewind(shapes: number): void {
    this.#maxFiller = 2 * this.#filler > shapes ? 0 : shapes;
    this.length = this.#filler = 0;
  }

  /** Call only within a batch of triangles, with where the next shape was put the last time. */
  skipTo(place: number): void {
    const gap = place - this.length;
    if (gap <= 0 || gap % 3 || this.#filler + gap > this.#maxFiller) return;
    this.#filler += gap;
    while (this.length < place) this.append(0, NOTHING);
  }

  append(start: number, indices: readonly number[]): void {
    const { data } = this;
    const from = this.length;
    data.reserve((this.length += indices.length));
    const { array } = data;
    let changed = false;
    for (let i = 0; i < indices.length; i++) {
      changed ||= array[from + i] !== start + indices[i];
      array[from + i] = start + indices[i];
    }
    if (changed) data.change(from, this.length);
  }
}
