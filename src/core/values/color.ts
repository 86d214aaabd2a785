import { type NumberList, parseNumberList, parseNumbers } from './numbers.js';
import { checkLength } from './scan.js';
import { isMissing, refuse, tidy } from './text.js';

/** Red, green and blue in sRGB, and straight alpha, each from 0 to 1. */
export type Color = [r: number, g: number, b: number, a: number];

/** What stands in for a colour that is missing from a list: a shape's default. */
const GREY: Color = [0.5, 0.5, 0.5, 1];

const CACHE_SIZE = 1024;
const OUT_OF_RANGE = 'has parts above 1: colours run from 0 to 1; for 0 to 255 use rgb() or a Uint8Array';

const cache = new Map<string, Color>();
let context: OffscreenCanvasRenderingContext2D | undefined;

/** Whether the value is text that depends on the page's styles, and must be resolved before parsing. */
export function followsTheme(value: unknown): boolean {
  return typeof value === 'string' && /var\(|currentcolor|light-dark\(/i.test(value);
}

/** Whether the value is text that starts as CSS colours do, and as numbers do not. */
export function isColorText(value: unknown): value is string {
  return (
    typeof value === 'string' &&
    /^[[\s'"]*(#|[\da-f]{6}$|(?!new |nan\b|null|true|false|np\.|three\.|(float|u?int|array)\b)[a-z][-a-z]+(?![\w-]))/i.test(
      tidy(value),
    )
  );
}

/** Any CSS colour, or three or four numbers from 0 to 1. */
export function parseColor(value: unknown): Color {
  if (typeof value === 'string') {
    let color = readHex(value) ?? cache.get(value);
    if (!color) {
      if (!isColorText(value)) return readParts(value);
      if (cache.size >= CACHE_SIZE) cache.clear();
      cache.set(value, (color = readCss(tidy(value))));
    }
    return color.slice() as Color;
  }
  return readParts(value);
}

/** CSS colours, which come out as groups of four, or plain numbers. */
export function parseColorList(value: unknown): NumberList {
  const colors = isColorText(value) ? splitColors(tidy(value)) : value;
  if (Array.isArray(colors)) checkLength(colors.length, value);
  if (Array.isArray(colors) && (colors.some(isColorText) || colors.every(isMissing))) {
    const values: number[] = [];
    for (const color of colors) values.push(...(isMissing(color) ? GREY : parseColor(color)));
    return { values, group: 4 };
  }
  const list = parseNumberList(colors);
  const { values, group = 1 } = list;
  // A typed array is passed through unread.
  for (let i = 0; values !== value && i < values.length; i++) {
    if (values[i] >= 2) refuse(value, OUT_OF_RANGE);
    if (Number.isNaN(values[i])) values[i] = GREY[i % group];
  }
  return list;
}

function readParts(value: unknown): Color {
  const parts = parseNumbers(value, 3, 4);
  const full = value instanceof Uint8Array || value instanceof Uint8ClampedArray ? 255 : 1;
  // A little overshoot is what arithmetic and easing give; 2 or more is another scale.
  if (parts.some((part) => part >= 2 * full)) refuse(value, OUT_OF_RANGE);
  return clamp(parts, full);
}

function clamp(parts: number[], full = 1): Color {
  const at = (i: number): number => Math.min(Math.max((parts[i] ?? full) / full, 0), 1);
  return [at(0), at(1), at(2), at(3)];
}

function readHex(text: string): Color | undefined {
  if (!/^#[\da-f]{6}$/i.test(text)) return;
  const bits = parseInt(text.slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255, 1];
}

/** A canvas parses a colour, and gives it back as `#rrggbb`, as `rgba()`, or in its own colour space. */
function readCss(text: string): Color {
  context ??= new OffscreenCanvas(1, 1).getContext('2d')!;
  // A bad colour leaves the style as it was, which is then the only way for it not to be a string.
  context.fillStyle = context.createLinearGradient(0, 0, 0, 0);
  context.fillStyle = text;
  if (typeof context.fillStyle !== 'string') refuse(text, 'is not a CSS colour');
  if (!/^(#|rgb)/.test(context.fillStyle)) context.fillStyle = `color(from ${text} srgb r g b / alpha)`;
  const style = context.fillStyle;
  const full = style.startsWith('rgb') ? 255 : 1;
  const parts = style.match(/none|-?\d[-+.\de]*/g) ?? [];
  return readHex(style) ?? clamp(parts.map((part, i) => (+part || 0) / (i < 3 ? full : 1)));
}

/** Splits at the separators that are outside parentheses. */
function splitColors(text: string): string[] {
  const colors: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/[()\s,;[\]'"]|$/g)) {
    if (mark === '(') depth++;
    else if (mark === ')') depth--;
    else if (!depth || !mark) {
      if (index > start) colors.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return colors;
}
