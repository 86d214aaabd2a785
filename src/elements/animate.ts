import type { Clock } from '../scene/clock.js';
import type { Ticker } from '../scene/stage.js';
import { makeTrack, parseKeyframes } from '../values/keyframes.js';
import { keyword, numberIn, parseDuration, parseText } from '../values/scalars.js';
import { refuse } from '../values/text.js';
import { attribute, attributeName } from './base/attribute.js';
import type { GlContainer } from './base/container.js';
import { GlElement } from './base/element.js';
import { easingOf } from './sources/easing.js';
import { isUniformAttribute } from './sources/uniform-set.js';

const parseAmount = numberIn(0, Infinity);
const parseIterations = (value: unknown): number =>
  /^\s*infinit[ey]\s*$/i.test(`${value}`) ? Infinity : parseAmount(value);
const parseEasing = (value: unknown): string =>
  CSS.supports('animation-timing-function', parseText(value))
    ? `${value}`
    : refuse(value, 'is not a CSS easing function');

/**
 * Animates an attribute or uniform of its parent, on the scene's clock. It holds its first value until it
 * starts, and its last once it ends.
 *
 * @tag gl-animate
 */
export class GlAnimate extends GlElement {
  /** The name of the parent's attribute, such as `position` or `u_amount`. */
  @attribute(parseText) attribute: string | undefined;
  /** The values to pass through, evenly spaced and separated by `;`. */
  @attribute(parseKeyframes) values: unknown[] | undefined;
  /** The length of one iteration: seconds, or with `s` or `ms`. */
  @attribute((value) => parseAmount(parseDuration(value)), 1) duration!: number;
  /** How long to wait first. A negative delay starts partway. */
  @attribute(parseDuration, 0) delay!: number;
  /** A CSS easing function, applied from each value to the next. */
  @attribute(parseEasing, 'linear') easing!: string;
  /** `normal`, `reverse`, `alternate` or `alternate-reverse`. */
  @attribute(keyword('normal', 'reverse', 'alternate', 'alternate-reverse'), 'normal') direction!: string;
  /** How many times it runs: a number, or `infinite`. */
  @attribute(parseIterations, Infinity) iterations!: number;

  /** Stops it, and gives the parent its own value back. */
  #stop: (() => void) | undefined;
  /** When it joined its scene, in which run of the clock. */
  #start: { time: number; epoch: number } | undefined;

  /** @internal */
  override enter(host: GlContainer | null, after: GlContainer | null): void {
    this.#stop?.();
    if (host?.scene !== this.scene) this.#start = undefined;
    super.enter(host, after);
  }

  protected override build(): void {
    const { attribute: name, values } = this;
    let problem: Error | undefined;
    this.#stop?.();
    try {
      if (name && values?.length) this.#play(name.trim(), values);
    } catch (error) {
      problem = error as Error;
    }
    this.report('animation', problem);
  }

  #play(name: string, values: unknown[]): void {
    const { stage } = this.scene!;
    const parent = this.parentElement instanceof GlElement ? this.parentElement : this.host!;
    const isUniform = isUniformAttribute(name);
    const { propertyNames, elementProperties } = parent.constructor as typeof GlElement;
    const key = isUniform ? name.replace('uniform-', '') : (propertyNames.get(name) ?? name);
    const holder = (isUniform ? this.host!.uniforms : parent) as Record<string, unknown>;
    if (!isUniform && !propertyNames.has(attributeName(key)) && !elementProperties.has(key)) {
      refuse(name, `is not an attribute that <${parent.localName}> can animate`);
    }
    // The default colour depends on the shape's textures, so it must stay unset.
    const own = key === 'color' && this.host!.node.shape?.color === null ? null : holder[key];
    const ticker = this.#makeTicker(values, holder, key);
    stage.tickers.add(ticker);
    stage.invalidate();
    this.#stop = () => {
      this.#stop = undefined;
      stage.tickers.delete(ticker);
      holder[key] = isUniform && parent.hasAttribute(name) ? null : (parent.getAttribute(name) ?? own);
    };
  }

  #makeTicker(values: unknown[], holder: Record<string, unknown>, key: string): Ticker {
    const { duration, delay, direction, iterations } = this;
    const { node } = this.host!;
    const track = makeTrack(values);
    const ease = this.easing === 'linear' ? undefined : easingOf(this.easing);
    const spans = Math.max(1, values.length - 1);
    const alternates = direction.startsWith('alternate');
    const reversed = direction.endsWith('reverse');
    const whole = /^(first|count|instances|segments)$/.test(key);
    let shown = NaN;
    return (clock: Clock) => {
      let time = clock.time - delay;
      // Endless animations keep in step. One that ends counts from when it was added to a running scene.
      if (iterations < Infinity) {
        const start = (this.#start ??= {
          time: clock.running && clock.started ? clock.time : 0,
          epoch: clock.epoch,
        });
        if (start.epoch === clock.epoch) time -= start.time;
      }
      const done = Math.min(time > 0 ? time / (duration || 1e-9) : 0, iterations);
      if (done !== shown) {
        shown = done;
        const round = done && done === iterations ? Math.ceil(done) - 1 : Math.floor(done);
        const backwards = reversed !== (alternates && round % 2 > 0);
        const place = (backwards ? 1 - done + round : done - round) * spans;
        const index = Math.min(Math.floor(place), spans - 1);
        const value = track(index, ease ? ease(place - index) : place - index);
        holder[key] = whole ? Math.round(value as number) : value;
      }
      return clock.running && done < iterations && (node.shown || !node.revision);
    };
  }
}
