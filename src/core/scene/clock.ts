import type { Signal } from './types.js';

const STEP_SECONDS = 1 / 60;

/** A scene's time. It follows the wall clock while it runs, whether or not frames are drawn. */
export class Clock implements Signal {
  version = 0;
  time = 0;
  delta = STEP_SECONDS;
  frame = 0;
  /** Counts restarts, at which rotators and feedback begin again. */
  epoch = 0;
  /** The time of the last restart. */
  startTime = 0;
  running = false;
  /** Whether a recording has stopped it, in order to step it. */
  held = false;
  /** Frame 0 lasts until it has been drawn with everything loaded. */
  started = false;
  /** The wall time, in milliseconds, at which `time` was true. */
  #anchor: number | undefined;

  restart(time: number): void {
    this.time = this.startTime = time;
    this.delta = STEP_SECONDS;
    this.#anchor = undefined;
    this.epoch++;
    this.frame = 0;
    this.started = false;
    this.version++;
  }

  timeAt(now: number): number {
    return this.#anchor === undefined ? this.time : this.time + Math.max(0, now - this.#anchor) / 1000;
  }

  setRunning(running: boolean, now: number): void {
    if (running === this.running) return;
    this.running = running;
    this.time = this.timeAt(now);
    this.#anchor = undefined;
    this.version++;
  }

  /** After a rest the delta is one step, so that code which integrates it does not leap. */
  advance(now: number, afterRest: boolean): void {
    if (!this.running) return;
    if (this.#anchor !== undefined) {
      const time = this.timeAt(now);
      this.#moveTo(time, afterRest ? STEP_SECONDS : time - this.time);
    }
    this.#anchor = Math.max(now, this.#anchor ?? now);
  }

  step(seconds = STEP_SECONDS): void {
    this.#moveTo(this.time + seconds, seconds);
  }

  #moveTo(time: number, delta: number): void {
    this.time = time;
    this.delta = delta;
    if (this.started) this.frame++;
    this.version++;
  }
}
