// The attributes' values. Each is kept as its property returns it, with WebGL's keywords in our spelling.
import type { Parser } from '../../core/dom/attribute.js';
import { parseColor } from '../../core/values/color.js';
import { parseNumbers } from '../../core/values/numbers.js';
import { integerIn, keyword, parseBoolean } from '../../core/values/scalars.js';
import { refuse, tidy } from '../../core/values/text.js';

/** No viewport or scissor is this many targets wide, so a larger number was meant as pixels. */
const MAX_SHARE = 10;

const SOURCES = ['src', 'dst', 'constant'].flatMap((source) => [`${source}-color`, `${source}-alpha`]);
const parseFactor = keyword(
  'zero',
  'one',
  ...SOURCES.flatMap((name) => [name, `one-minus-${name}`]),
  'src-alpha-saturate',
);
const parseEquation = keyword('add', 'subtract', 'reverse-subtract', 'min', 'max');
const parseComparison = keyword(
  'never',
  'less',
  'equal',
  'lequal',
  'greater',
  'notequal',
  'gequal',
  'always',
);
const parseOperation = keyword('keep', 'zero', 'replace', 'incr', 'incr-wrap', 'decr', 'decr-wrap', 'invert');

// WebGL's masks are usually written in hexadecimal.
const parseByte = (value: unknown): number =>
  integerIn(0, 255)(/^\s*0[xb]/i.test(`${value}`) ? Number(value) : value);

/** The words of a text or an array, if there are as many as one of `counts`. */
function wordsOf(value: unknown, ...counts: number[]): string[] {
  const words = tidy(String(value)).match(/[^\s,]+/g) ?? [];
  return counts.includes(words.length)
    ? words
    : refuse(value, `needs ${counts.join(' or ')} words, not ${words.length}`);
}

function parseColorMask(value: unknown): string {
  const text = wordsOf(value, 1, 2, 3, 4).join(' ').toLowerCase();
  const flags = /^((true|false|[01]) ?){4}$/.test(text) && wordsOf(text, 4).map(parseBoolean);
  const letters = text.replace(/(r)ed|(g)reen|(b)lue|(a)lpha|^none$| /g, '$1$2$3$4');
  if (!flags && /[^rgba]/.test(letters)) refuse(value, 'is not none, or some of r, g, b and a');
  return [...'rgba'].filter((letter, i) => (flags ? flags[i] : letters.includes(letter))).join(' ') || 'none';
}

function parseBlendFunc(value: unknown): string {
  const factors = wordsOf(value, 2, 4).map(parseFactor);
  const color = factors.slice(0, 2).join();
  if (color.includes('constant-color') && color.includes('constant-alpha'))
    refuse(value, 'mixes constant-color with constant-alpha, which WebGL forbids');
  return factors.join(' ');
}

function parseRectangle(value: unknown): number[] {
  const toShare = (percentage: string): string => `${parseFloat(percentage) / 100}`;
  const parts = parseNumbers(typeof value === 'string' ? value.replace(/[\d.]+%/g, toShare) : value, 4, 4);
  if (parts.some((part) => Math.abs(part) > MAX_SHARE))
    refuse(value, 'is not in shares of the target, which is 0 0 1 1');
  return parts[2] < 0 || parts[3] < 0 ? refuse(value, 'has a negative width or height') : parts;
}

export const PARSERS = {
  depthFunc: parseComparison,
  frontFace: keyword('ccw', 'cw'),
  colorMask: parseColorMask,
  blendFunc: parseBlendFunc,
  blendEquation: (value) =>
    wordsOf(value, 1, 2)
      .map((word) => parseEquation(word.replace(/func[-_]/i, '')))
      .join(' '),
  blendColor: parseColor,
  stencilFunc: (value) =>
    wordsOf(value, 1, 2, 3)
      .map((word, i) => (i ? parseByte(word) : parseComparison(word)))
      .join(' '),
  stencilOp: (value) => wordsOf(value, 3).map(parseOperation).join(' '),
  stencilMask: parseByte,
  viewport: parseRectangle,
  scissor: parseRectangle,
} satisfies Record<string, Parser<unknown>>;

export type Setting = keyof typeof PARSERS;

export type Settings = { [Name in Setting]?: ReturnType<(typeof PARSERS)[Name]> };
