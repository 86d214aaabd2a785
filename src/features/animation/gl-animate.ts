import type { Clock } from '../../core/scene/clock.js';
import { parseKeyframes } from './keyframes.js';
import { keyword, numberIn, parseDuration, parseText } from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';
import { Channel } from './channel.js';
import { Run } from './run.js';
import { PropertyTarget, uniformTarget } from './target.js';
import { attribute, attributeName } from '../../core/dom/attribute.js';
import type { GlContainer } from '../../core/dom/container.js';
import { GlElement } from '../../core/dom/element.js';
import { isUniformAttribute } from '../../core/dom/uniform-set.js';

const parseAmount = numberIn(0, Infinity);
const parseIterations = (value: unknown): number =>
  /^\s*infinit[ey]\s*$/i.test(`${value}`) ? Infinity : parseAmount(value);
const parseEasing = (value: unknown): string =>
  CSS.supports('animation-timing-function', parseText(value))
    ? `${value}`
    : refuse(value, 'is not a CSS easing function');

/** The uniform or the property that an attribute sets, if it sets any. */
function keyOf(element: GlElement, name: string): string | undefined {
  if (isUniformAttribute(name)) return name.replace('uniform-', '');
  const { propertyNames, elementProperties } = element.constructor as typeof GlElement;
  return propertyNames.get(attributeName(name)) ?? (elementProperties.has(name) ? name : undefined);
}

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
  @attribute(keyword('normal', 'reverse', 'alternate', 'alternate-reverse'), 'normal')
  direction!: PlaybackDirection;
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

  /** @internal The time at which it was added to a running scene; or 0, also once the clock has been set. */
  joinedAt(clock: Clock): number {
    const { time, epoch } = (this.#start ??= {
      time: clock.running && clock.started ? clock.time : 0,
      epoch: clock.epoch,
    });
    return epoch === clock.epoch ? time : 0;
  }

  protected override build(): void {
    const { values } = this;
    const name = this.attribute?.trim();
    const parent = this.parentElement instanceof GlElement ? this.parentElement : this.host!;
    const key = name && keyOf(parent, name);
    let problem: Error | undefined;
    this.#stop?.();
    try {
      if (key && values?.length) this.#play(parent, key, isUniformAttribute(name), values);
    } catch (error) {
      problem = error as Error;
      this.#stop?.();
    }
    const unknown =
      name && !key
        ? new Error(`"${name}" is not an attribute that <${parent.localName}> can animate`)
        : undefined;
    // Otherwise these would withdraw the error of a value that could not be parsed.
    if (name) this.report('attribute', unknown);
    if (values) this.report('values', problem);
  }

  #play(parent: GlElement, key: string, isUniform: boolean, values: unknown[]): void {
    const host = this.host!;
    const holder = isUniform ? host.uniforms : parent;
    const run = new Run(this, values);
    const channel =
      host.channels?.find((other) => other.holder === holder && other.key === key) ??
      new Channel(host, holder, key, isUniform ? uniformTarget(host, key) : new PropertyTarget(parent, key));
    this.#stop = () => {
      this.#stop = undefined;
      channel.remove(run);
    };
    channel.add(run);
  }
}
