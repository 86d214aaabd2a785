import { parseText } from '../../core/values/scalars.js';
import { refuse, tidy } from '../../core/values/text.js';

/** One of the interleaved parts of a vertex. */
export interface LayoutPart {
  name: string;
  size: number;
}

/** Text such as `a_Position:2 a_Color:3`, or an array of parts. */
export function parseLayout(value: unknown): LayoutPart[] {
  const text = Array.isArray(value)
    ? value.map((part) => (part?.name ? `${part.name}:${part.size}` : parseText(part))).join()
    : parseText(value);
  const names = new Set<string>();
  const words = tidy(text).replace(/\s+/g, ' ').replace(/ ?: ?/g, ':');
  return (words.match(/[^ ,;]+/g) ?? []).map((word) => {
    const [, name, size] =
      /^([a-z_]\w*):([1-4])$/i.exec(word) ??
      refuse(word, 'is not a name and a size from 1 to 4, as in a_Color:3');
    if (names.has(name)) refuse(name, 'is named twice');
    names.add(name);
    return { name, size: +size };
  });
}
