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

type Gaps = number[] | Uint8Array;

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

const POWERS_OF_TEN = /* @__PURE__ */ Array.from({ length: 23 }, (_, power) => +`1e${power}`);

const CONSTRUCTOR =
  /\b(new )?(THREE\.Vector\d|(\w*|np\.)array(\.of|\.from)?|[biu]?vec\d|mat\d(x\d)?|float|u?int) ?(\[\d*\])?(?=\s*\()/gi;

/** Reads one number as JavaScript or GLSL writes it. `NaN` is allowed; infinities are not. */
export function readNumber(word: string): number {
  const value = word ? +word || +word.replace(/^([-+.\de]+)[fu]$/i, '$1') : NaN;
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
export function scanNumbers(source: string): { values: number[] | Float64Array; group?: number } {
  let text = tidy(source);
  if (text.includes('(')) text = expandShorthands(text).replace(CONSTRUCTOR, '');
  // Growing an array would take longer than the reading. Room that is never written to costs no memory.
  const room = Math.min((text.length >> 1) + 1, MAX_NUMBERS + 1);
  const long = room > 1000;
  const values: number[] | Float64Array = long ? new Float64Array(room) : [];
  const gaps: Gaps = long ? new Uint8Array(room) : [];
  const count = scan(text, values, gaps);
  const group = findGroup(gaps, count);
  if (gaps.includes(COMMA) && hasDecimalComma(text, group)) refuseDecimalComma(text);
  return { values: long ? values.slice(0, count) : values, group };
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

/** Fills `values`, and `gaps` with what precedes each; returns their count. Short decimals make no strings. */
function scan(text: string, values: number[] | Float64Array, gaps: Gaps): number {
  const end = text.length;
  let count = 0;
  let gap = 0;
  for (let i = 0; i < end; i++) {
    let code = text.charCodeAt(i);
    const kind = code < 128 ? GAP_KINDS[code] : 0;
    if (kind) {
      gap |= gap & kind & SPACE ? WIDE : kind;
      continue;
    }
    const start = i;
    const sign = code === 45 ? -1 : 1;
    const first = sign < 0 ? ++i : i;
    let whole = 0;
    let point = -1;
    let plain = true;
    gaps[count] = gap;
    for (; i < end; i++) {
      code = text.charCodeAt(i);
      if (code > 47 && code < 58) whole = whole * 10 + (code - 48);
      else if (code === 46 && point < 0) point = i;
      else if (code < 128 && (gap = GAP_KINDS[code])) break;
      else plain = false;
    }
    const digits = i - first - (point < 0 ? 0 : 1);
    // Dividing one exact double by another rounds once, and so gives what the engine would.
    if (plain && digits && whole <= Number.MAX_SAFE_INTEGER && digits < POWERS_OF_TEN.length)
      values[count] = (sign * whole) / POWERS_OF_TEN[point < 0 ? 0 : i - point - 1];
    else values[count] = readNumber(text.slice(start, i));
    if (++count > MAX_NUMBERS) checkLength(count, text);
  }
  return count;
}

/** The smallest size above one at which some kind of gap, and no other place, divides the numbers. */
function findGroup(gaps: Gaps, count: number): number | undefined {
  let group: number | undefined;
  if (count < 4) return group;
  for (const kind of GROUP_ENDS) {
    let size = 1;
    while (size < (group ?? count) && !(gaps[size] & kind)) size++;
    if (size < 2 || size === (group ?? count) || count % size) continue;
    let i = size;
    for (let next = size; i < count && !(gaps[i] & kind) === i < next; i++) if (i === next) next += size;
    if (i === count) group = size;
  }
  return group;
}

/** `0,5 1,5` may well be two pairs. `1,05`, `-0,5` and `0,5 1` are not how anyone writes a list. */
function hasDecimalComma(text: string, group?: number): boolean {
  if (/,0\d(?<=\d...)/.test(text)) return true;
  if (text.includes('.') || /\d,\d+,-?\d/.test(text)) return false;
  return /-0,[1-9]/.test(text) || (!group && /\d,\d/.test(text) && /\d[ \t;]+-?\d/.test(text));
}
