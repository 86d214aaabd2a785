/** One more upload costs about as much as sending this many more numbers. */
const NUMBERS_PER_CALL = 256;
const MAX_SPANS = 4096;

/** The spans of an array that changed since it was last uploaded. */
export class DirtyRanges {
  /** Starts and ends in turn. Emptied by its count, so that it is not allocated again each frame. */
  readonly #spans: number[] = [];
  #count = 0;
  #low = 0;
  #high = 0;

  add(from: number, to: number): void {
    const spans = this.#spans;
    const count = this.#count;
    if (from < this.#low || !count) this.#low = from;
    if (to > this.#high || !count) this.#high = to;
    if (count && from >= spans[count - 2] && from <= spans[count - 1]) {
      if (to > spans[count - 1]) spans[count - 1] = to;
    } else if (count < 2 * MAX_SPANS) {
      spans[count] = from;
      spans[count + 1] = to;
      this.#count += 2;
    }
  }

  /** Hands out the spans, or one around them all where that is cheaper, and forgets them. */
  take(upload?: (from: number, to: number) => void): void {
    const count = this.#count;
    this.#count = 0;
    if (!upload || !count) return;
    const whole = count >= 2 * MAX_SPANS || (count / 2) * NUMBERS_PER_CALL > this.#high - this.#low;
    if (whole) upload(this.#low, this.#high);
    else for (let i = 0; i < count; i += 2) upload(this.#spans[i], this.#spans[i + 1]);
  }
}
