import { isColorText, parseColor } from '../../core/values/color.js';
import { parseText } from '../../core/values/scalars.js';
import { isList, refuse, tidy } from '../../core/values/text.js';
import { parseAngles } from '../../core/values/vectors.js';

/** Interpolates between the keyframe at an index and the next. */
export type Track = (index: number, share: number) => unknown;

const NUMBER = /((?<![a-z]{2})-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/i;

/** Values separated by `;`, or an array of them. */
export function parseKeyframes(value: unknown): unknown[] {
  if (isList(value)) return Array.from(value);
  return parseText(value)
    .split(';')
    .map((text) => text.trim())
    .filter(Boolean);
}

function numbersOf(value: unknown): number[] | undefined {
  try {
    return isColorText(value) ? parseColor(value) : parseAngles(value, 1, 4);
  } catch {
    return undefined;
  }
}

/**
 * Makes a function that blends the value at an index with the next. Colours and vectors blend as numbers.
 * Other text, such as transforms or path data, blends where only its numbers differ, and otherwise switches
 * halfway. The array that it returns is reused.
 */
export function makeTrack(values: readonly unknown[]): Track {
  const lists = values.map(numbersOf) as number[][];
  if (lists.every(Boolean)) {
    // Opaque colours go as three numbers, which a vec3 takes too.
    const opaque = values.some(isColorText) && lists.every((list) => (list[3] ?? 1) === 1);
    const size = opaque ? 3 : lists[0].length;
    if (!opaque && lists.some((list) => list.length !== size))
      refuse(values.join('; '), 'needs as many numbers in each value');
    const blend = lists[0].slice(0, size);
    return (index, share) => {
      const from = lists[index];
      const to = lists[index + 1] ?? from;
      for (let i = 0; i < size; i++) blend[i] = from[i] * (1 - share) + to[i] * share;
      return size > 1 ? blend : blend[0];
    };
  }
  const texts = values.map((value) => tidy(String(value)).split(NUMBER));
  const words = texts.map((parts) =>
    parts
      .filter((_, i) => i % 2 < 1)
      .join('|')
      .replace(/[\s,]/g, ''),
  );
  return (index, share) => {
    const to = texts[index + 1];
    if (!to?.[1] || words[index] !== words[index + 1]) return values[to && share >= 0.5 ? index + 1 : index];
    return texts[index]
      .map((part, i) => (i % 2 ? ` ${+part * (1 - share) + +to[i] * share}` : part))
      .join('');
  };
}
