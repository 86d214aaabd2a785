import { mat4 } from 'gl-matrix';
import type { Clock } from './clock.js';
import { RADIANS_PER_DEGREE, type Matrix } from './matrix.js';
import type { Motion } from './node.js';
import type { Vec3 } from './types.js';

/** Steady turning about an axis, as a function of the clock. */
export class Spin implements Motion {
  /** Degrees a second. */
  rate = 0;
  angle = 0;
  #axis: Readonly<Vec3> | null = null;
  #shownRate = 0;
  /** Makes up for past changes of rate, so that none of them is a jump. */
  #offset = 0;
  #clock: Clock | undefined;
  #epoch = 0;

  set axis(axis: Readonly<Vec3>) {
    this.#axis = axis[2] === 1 ? null : axis;
  }

  apply(matrix: Matrix, clock: Clock | undefined): void {
    const time = clock ? clock.time : 0;
    if (clock !== this.#clock || (clock && clock.epoch !== this.#epoch)) {
      this.#clock = clock;
      this.#epoch = clock ? clock.epoch : 0;
      this.#offset = 0;
    } else if (this.rate !== this.#shownRate) {
      this.#offset += (this.#shownRate - this.rate) * time;
    }
    this.#shownRate = this.rate;
    const degrees = this.angle + this.#offset + this.rate * time;
    const radians = (degrees - 360 * Math.round(degrees / 360)) * RADIANS_PER_DEGREE;
    if (this.#axis) mat4.rotate(matrix, matrix, radians, this.#axis);
    else mat4.rotateZ(matrix, matrix, radians);
  }
}
