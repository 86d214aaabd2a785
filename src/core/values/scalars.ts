import { readNumber, refuseDecimalComma } from './scan.js';
import { refuse, tidy } from './text.js';

/** A finite number. */
export function parseNumber(value: unknown): number {
  let number = value;
  if (typeof value === 'string') {
    const text = tidy(value);
    if (/^-?\d+,\d[\d.,]*[a-z]*$/.test(text)) refuseDecimalComma(text);
    number = readNumber(text);
  }
  return Number.isFinite(number) ? (number as number) : refuse(value, 'is not a finite number');
}

/** Makes a parser of numbers from `min` to `max`, both included. */
export function numberIn(min: number, max: number): (value: unknown) => number {
  return (value) => {
    const number = parseNumber(value);
    if (number < min) refuse(value, `is less than ${min}`);
    if (number > max) refuse(value, `is more than ${max}`);
    return number;
  };
}

/** Makes a parser of whole numbers from `min` to `max`, both included. */
export function integerIn(min: number, max: number): (value: unknown) => number {
  const parse = numberIn(min, max);
  return (value) => {
    const number = parse(value);
    return number % 1 ? refuse(value, 'is not a whole number') : number;
  };
}

/** As in HTML, any text is true, the empty text too, unless it plainly says no. */
export function parseBoolean(value: unknown): boolean {
  return typeof value === 'string' ? !/^(false|0|no|off)$/i.test(tidy(value)) : !!value;
}

export function parseText(value: unknown): string {
  return Object(value) === value && !(value instanceof URL) ? refuse(value, 'is not text') : String(value);
}

/** Makes a parser of the given words, in any case and also as WebGL spells them. */
export function keyword<const T extends string>(...words: T[]): (value: unknown) => T {
  const bare = (word: string): string =>
    word.toLowerCase().replace(/^gl[._]|[-_](to[-_]edge|draw|oes)$|ed[-_]repeat$|[-_]/g, '');
  return (value) => {
    const given = bare(tidy(parseText(value)));
    return words.find((word) => bare(word) === given) ?? refuse(value, `is not one of ${words.join(', ')}`);
  };
}

/** A number with an optional unit; `units` says what each is worth. */
function parseMeasure(value: unknown, units: Record<string, number>): number {
  if (typeof value !== 'string') return parseNumber(value);
  const text = tidy(value);
  const unit = Object.keys(units).find((name) => text.toLowerCase().endsWith(name));
  return unit
    ? parseNumber(parseNumber(text.slice(0, -unit.length) || text) * units[unit])
    : parseNumber(text);
}

/** An angle, in degrees. */
export function parseAngle(value: unknown): number {
  return parseMeasure(value, { deg: 1, '°': 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 });
}

/** A length of time, in seconds. */
export function parseDuration(value: unknown): number {
  return parseMeasure(value, { ms: 0.001, s: 1 });
}
