import type { Clock } from './clock.js';
import type { Vec3 } from './types.js';

/** Steady rotation about an axis, as a function of the clock. */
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

  /** The angle at time 0 and the rate that it is shown with. A new rate counts only once it is committed. */
  motion(clock: Clock): [startAngle: number, rate: number] {
    return this.#continues(clock) ? [this.angle + this.#offset, this.#shownRate] : [this.angle, this.rate];
  }

  /** Has the current rate apply from the clock's time on. */
  commit(clock: Clock): void {
    this.#offset = this.#continues(clock) ? this.#offset + (this.#shownRate - this.rate) * clock.time : 0;
    this.#clock = clock;
    this.#epoch = clock.epoch;
    this.#shownRate = this.rate;
  }

  #continues(clock: Clock): boolean {
    return clock === this.#clock && clock.epoch === this.#epoch;
  }
}
