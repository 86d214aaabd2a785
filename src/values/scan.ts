import { refuse, tidy } from './text.js';

/** The most numbers that text or a plain array may hold. Typed arrays are never copied, so have no limit. */
export const MAX_NUMBERS = 30_000_000;

// What the gap between two numbers holds. `WIDE` is a line end, a tab or a run of spaces.
const SPACE = 1;
const WIDE = 2;
const COMMA = 4;
const LINE = 8;
const SEMICOLON = 16;
const BRACKET = 32;
const STRONG = LINE | SEMICOLON | BRACKET;

/** The kinds of gap that can mark the end of a group. */
const GROUP_ENDS = [
  COMMA,
  COMMA | STRONG,
  SPACE | STRONG,
  WIDE | STRONG,
  STRONG,
  SEMICOLON | BRACKET,
  BRACKET,
];

const GAP_KINDS = /* @__PURE__ */ Uint8Array.from({ length: 128 }, (_, code) => {
  const kinds = [SPACE, SPACE | WIDE, LINE, LINE, COMMA, SEMICOLON];
  const index = ' \t\n\r,;()[]{}'.indexOf(String.fromCharCode(code));
  return index < 0 ? 0 : (kinds[index] ?? BRACKET);
});

const CONSTRUCTOR =
  /\b(new )?(THREE\.Vector\d|(\w*|np\.)array(\.of|\.from)?|[biu]?vec\d|mat\d(x\d)?|float|u?int) ?(\[\d*\])?(?=\s*\()/gi;

/** Reads one number as JavaScript or GLSL writes it. `NaN` is allowed; infinities are not. */
export function readNumber(word: string): number {
  const value = word ? +word.replace(/^([-+.\de]+)[fu]$/i, '$1') : NaN;
  if (isFinite(value) || /^(nan|null)$/i.test(word)) return value;
  return refuse(word, value ? 'is not finite' : 'is not a number');
}

export function refuseDecimalComma(text: string): never {
  return refuse(text, 'seems to have a comma inside a number: write 0.5 and 1000, not 0,5 and 1,000');
}

export function checkLength(length: number, source: unknown): void {
  if (length > MAX_NUMBERS) refuse(source, `has over ${MAX_NUMBERS} numbers: assign a typed array`);
}

/** Reads the numbers in text, and the size of their groups if the separators group them evenly. */
export function scanNumbers(source: string): { values: number[]; group?: number } {
  let text = tidy(source);
  if (text.includes('(')) text = expandShorthands(text).replace(CONSTRUCTOR, '');
  const values: number[] = [];
  const gaps: number[] = [];
  scan(text, values, gaps);
  const group = findGroup(gaps);
  if (text.includes(',') && hasDecimalComma(text, group)) refuseDecimalComma(text);
  return { values, group };
}

/** Writes out GLSL's `vec3(1)`, which fills a vector, and `mat3(1)`, which fills a diagonal. */
function expandShorthands(text: string): string {
  return text.replace(/(vec|mat)([234]) ?\(\s*([-+.\w]+)\s*\)/g, (_, kind, size, value: string) => {
    const matrix = kind === 'mat';
    const parts = Array.from({ length: matrix ? size * size : size }, (_, i) =>
      matrix && i % (+size + 1) ? 0 : value,
    );
    return `vec2(${parts.join(' ')})`;
  });
}

/** Fills `values`, and `gaps` with what precedes each. One pass that makes no strings for short decimals. */
function scan(text: string, values: number[], gaps: number[]): void {
  const end = text.length;
  let gap = 0;
  for (let i = 0; i < end;) {
    let code = text.charCodeAt(i);
    const kind = code < 128 ? GAP_KINDS[code] : 0;
    if (kind) {
      gap |= gap & kind & SPACE ? WIDE : kind;
      i++;
      continue;
    }
    const start = i;
    const negative = code === 45;
    let digits = 0;
    let whole = 0;
    let divisor = 0;
    let plain = true;
    for (i += +negative; i < end; i++) {
      code = text.charCodeAt(i);
      if (code > 47 && code < 58) {
        whole = whole * 10 + (code - 48);
        divisor *= 10;
        digits++;
      } else if (code === 46 && !divisor) divisor = 1;
      else if (code < 128 && GAP_KINDS[code]) break;
      else plain = false;
    }
    // Up to 15 digits, both integers are exact, and so their quotient is rounded correctly.
    if (plain && digits && digits < 16) values.push((negative ? -whole : whole) / (divisor || 1));
    else if (plain && digits && digits < 300) values.push(parseFloat(text.slice(start, i)));
    else values.push(readNumber(text.slice(start, i)));
    checkLength(gaps.push(gap), text);
    gap = 0;
  }
}

/** The smallest size above one at which some kind of gap, and no other place, divides the numbers. */
function findGroup(gaps: number[]): number | undefined {
  let group: number | undefined;
  if (gaps.length < 4) return group;
  for (const kind of GROUP_ENDS) {
    const size = gaps.findIndex((gap, i) => i && gap & kind);
    if (size < 2 || size >= (group ?? Infinity) || gaps.length % size) continue;
    let i = size;
    while (i < gaps.length && !(gaps[i] & kind) === i % size > 0) i++;
    if (i === gaps.length) group = size;
  }
  return group;
}

/** `0,5 1,5` may well be two pairs. `1,05`, `-0,5` and `0,5 1` are not how anyone writes a list. */
function hasDecimalComma(text: string, group?: number): boolean {
  if (/\d,0\d/.test(text)) return true;
  if (text.includes('.') || /\d,\d+,-?\d/.test(text)) return false;
  return /-0,[1-9]/.test(text) || (!group && /\d,\d/.test(text) && /\d[ \t;]+-?\d/.test(text));
}
