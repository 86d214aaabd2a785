import { numberIn, parseDuration } from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';
import { easingOf, type Easing } from '../animation/easing.js';

export interface Timing {
  milliseconds: number;
  easing: Easing;
}

const DURATION = /(?:^|\s)(-?[\d.]+\s*(?:m?s)?)(?=\s|$)(?![^(]*\))/i;

/** Reads a duration and a CSS easing function, in either order. Both are optional. */
export function parseTiming(text: string): Timing {
  const duration = DURATION.exec(text)?.[1] ?? '600ms';
  const easing = text.replace(DURATION, '').trim() || 'ease-in-out';
  if (!CSS.supports('transition-timing-function', easing))
    refuse(text, 'is not a duration and a CSS easing function, such as 600ms ease-out');
  return { milliseconds: 1000 * numberIn(0, Infinity)(parseDuration(duration)), easing: easingOf(easing) };
}
