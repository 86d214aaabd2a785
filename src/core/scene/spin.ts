import type { Clock } from './clock.js';
import type { Vec3 } from './types.js';

/** Steady turning about an axis, as a function of the clock. */
export class Spin {
  /** Degrees a second. */
  rate = 0;
  angle = 0;
  /** Of length 1. */
  axis: Readonly<Vec3> = [0, 0, 1];
  #shownRate = 0;
  /** Makes up for past changes of rate, so that none of them is a jump. */
  #offset = 0;
  #clock: Clock | undefined;
  #epoch = 0;

  /** The angle from which the current rate leads to the angle now shown. */
  startAngle(clock: Clock): number {
    const continues = clock === this.#clock && clock.epoch === this.#epoch;
    this.#offset = continues ? this.#offset + (this.#shownRate - this.rate) * clock.time : 0;
    this.#clock = clock;
    this.#epoch = clock.epoch;
    this.#shownRate = this.rate;
    return this.angle + this.#offset;
  }

  /** In degrees. It leaves a pending change of rate for the next frame to take up. */
  angleAt(clock: Clock | undefined): number {
    const continues = clock && clock === this.#clock && clock.epoch === this.#epoch;
    return (
      this.angle + (continues ? this.#offset + this.#shownRate * clock.time : this.rate * (clock?.time ?? 0))
    );
  }
}
