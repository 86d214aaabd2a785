// Reads the uniforms that a shader declares, with the defaults and ranges that their comments give.
import { withoutComments } from '../editor/glsl-comments.js';

export interface Uniform {
  name: string;
  /** `bool`, `int`, `uint`, `float`, or a vector of numbers such as `vec3`. */
  type: string;
  /** As an attribute would give it: numbers with spaces between them, `true`, `false` or a CSS colour. */
  value?: string;
  range?: [min: number, max: number];
}

const DECLARATION = /\buniform\s+(?:(?:low|medium|high)p\s+)?(bool|u?int|float|[iu]?vec[234])\s+([^;]*);/dg;
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const RANGE = new RegExp(String.raw`\bin\s+(${NUMBER})\s*\.\.\s*(${NUMBER})`, 'i');
const NUMBERS = new RegExp(String.raw`^(?:[iu]?vec[234]\s*\(\s*)?((?:${NUMBER}[\s,]*)+)`, 'i');

/** How many numbers a uniform of this type holds. */
export const sizeOf = (type: string): number => Number(/\d/.exec(type) ?? 1);

/** The numbers of a value, or nothing if it is not a list of numbers. */
export function numbersOf(value: string): number[] | undefined {
  const numbers = value.match(/[^\s,[\]]+/g)?.map(Number);
  return numbers?.every(Number.isFinite) ? numbers : undefined;
}

/** Reads a comment such as `// = 0.5 in 0..2`, `// = vec2(1.0)` or `// = #ff8800`. */
function readComment(text: string, type: string): Pick<Uniform, 'value' | 'range'> | undefined {
  const comment = /^[ \t]*\/[/*][ \t]*((?:=|in\b).*?)(\*\/|$)/m.exec(text.split('\n', 1)[0])?.[1];
  if (!comment) return undefined;
  const [min, max] = RANGE.exec(comment)?.slice(1).map(Number) ?? [];
  const given = /^=\s*(.*)/.exec(comment)?.[1] ?? '';
  const numbers = numbersOf(NUMBERS.exec(given)?.[1] ?? '');
  // One number stands for every part, as in GLSL.
  const parts = numbers?.length === 1 ? Array(sizeOf(type)).fill(numbers[0]) : numbers;
  return {
    value: parts?.join(' ') ?? /^[#\w-]+(\(.*\))?/.exec(given)?.[0],
    range: min < max ? [min, max] : undefined,
  };
}

/** The uniforms that a control can set. Arrays, matrices, structs and samplers are left out. */
export function parseUniforms(glsl: string): Uniform[] {
  return [...withoutComments(glsl).matchAll(DECLARATION)].flatMap(({ 1: type, 2: names, indices }) => {
    const [start, end] = indices![2]!;
    const shared = readComment(glsl.slice(end + 1), type);
    return [...names.matchAll(/(?<=^|,)\s*(\w+)(?=\s*(,|$))/g)].map(({ 0: all, 1: name, index }) => ({
      name,
      type,
      ...(readComment(glsl.slice(start + index + all.length), type) ?? shared),
    }));
  });
}

/** The attribute that sets a uniform. */
export const attributeFor = (name: string): string => (name.startsWith('u_') ? name : `uniform-${name}`);
