import type { Clock } from '../../core/scene/clock.js';
import { makeTrack, type Track } from './keyframes.js';
import type { GlAnimate } from './gl-animate.js';
import { easingOf } from './easing.js';

// The phases of an animation, from the lowest priority to the highest.
const WAITING = 0;
const ENDED = 1;
const PLAYING = 2;

/** One `<gl-animate>` with the attributes that it has now: how far it has come, and its value there. */
export class Run {
  /** In iterations. */
  done = 0;
  readonly #duration: number;
  readonly #delay: number;
  readonly #iterations: number;
  readonly #alternates: boolean;
  readonly #reversed: boolean;
  readonly #length: number;
  readonly #spans: number;
  readonly #track: Track;
  readonly #ease: ((share: number) => number) | undefined;

  constructor(
    readonly element: GlAnimate,
    values: unknown[],
  ) {
    const { duration, delay, iterations, direction, easing } = element;
    this.#duration = duration || 1e-9;
    this.#delay = delay;
    this.#iterations = iterations;
    this.#alternates = direction.startsWith('alternate');
    this.#reversed = direction.endsWith('reverse');
    this.#length = values.length;
    this.#spans = Math.max(1, values.length - 1);
    this.#track = makeTrack(values);
    this.#ease = easing === 'linear' ? undefined : easingOf(easing);
  }

  get value(): unknown {
    const { done } = this;
    const round = done && done === this.#iterations ? Math.ceil(done) - 1 : Math.floor(done);
    const backwards = this.#reversed !== (this.#alternates && round % 2 > 0);
    const place = (backwards ? 1 - done + round : done - round) * this.#spans;
    const index = Math.min(Math.floor(place), this.#spans - 1);
    return this.#track(index, this.#ease ? this.#ease(place - index) : place - index);
  }

  /** The values that it passes through, as its target gets them. Each may reuse the array of the last. */
  *keyframes(): Iterable<unknown> {
    for (let index = 0; index < this.#length; index++) yield this.#track(index, 0);
  }

  /** Returns whether it has further to go. With `skips`, one that has an end goes straight there. */
  advance(clock: Clock, skips: boolean): boolean {
    const time = skips && this.#iterations < Infinity ? Infinity : Math.max(0, this.#timeAt(clock));
    this.done = Math.min(time / this.#duration, this.#iterations);
    return this.done < this.#iterations;
  }

  /** Call once both have advanced. */
  outranks(other: Run, clock: Clock): boolean {
    const [ours, theirs] = [this.#claim(clock), other.#claim(clock)];
    const lead = ours.phase - theirs.phase || theirs.distance - ours.distance;
    if (lead) return lead > 0;
    return !!(other.element.compareDocumentPosition(this.element) & Node.DOCUMENT_POSITION_FOLLOWING);
  }

  /** Seconds since it started. Endless animations keep in step. */
  #timeAt(clock: Clock): number {
    return clock.time - this.#delay - (this.#iterations < Infinity ? this.element.joinedAt(clock) : 0);
  }

  /** The distance is in seconds: until it starts, since it started, or since it ended. */
  #claim(clock: Clock): { phase: number; distance: number } {
    const time = this.#timeAt(clock);
    if (time < 0 && !this.done) return { phase: WAITING, distance: -time };
    if (this.done < this.#iterations) return { phase: PLAYING, distance: time };
    return { phase: ENDED, distance: time - this.#iterations * this.#duration };
  }
}
