import { isColorText, parseColorList } from '../../core/values/color.js';
import {
  type NumberArray,
  type NumberList,
  parseNumberList,
  parseNumbers,
} from '../../core/values/numbers.js';
import { parseNumber } from '../../core/values/scalars.js';
import { refuse } from '../../core/values/text.js';
import { isTransform, parseTransform } from '../../core/values/transform.js';

export interface UniformType {
  rows: number;
  /** 1 for scalars and vectors. */
  columns: number;
  /** The array's length, or 1. */
  length: number;
  kind: 'float' | 'int' | 'uint' | 'bool';
}

/** The numbers for a uniform of the given type. Array elements that are left out are zero. */
export function parseUniform(value: unknown, type: UniformType): NumberArray {
  const { rows, columns, length, kind } = type;
  const size = rows * columns;
  const total = size * length;
  const given = typeof value === 'number' ? [value] : value;
  const exact = Array.isArray(given) && given.length === total && given.every(Number.isFinite);
  const numbers = exact ? (given.slice() as number[]) : readElements(value, type);
  const count = numbers.length;
  if (count % size || count > total || (!count && length < 2)) {
    if (total === 1 && typeof value === 'string' && count > 1) parseNumber(value); // Names a decimal comma.
    const needed = length > 1 ? `up to ${length} × ${size}` : size;
    refuse(value, `needs ${needed} number${total > 1 ? 's' : ''}, not ${count}`);
  }
  if (kind.endsWith('int') && numbers.some((part) => part % 1 || (part < 0 && kind === 'uint'))) {
    refuse(value, `needs whole numbers${kind === 'uint' ? ' from 0 up' : ''}`);
  }
  while (numbers.length < total) numbers.push(0);
  return numbers;
}

function readElements(value: unknown, { rows, columns, length, kind }: UniformType): number[] {
  const items = Array.isArray(value) ? value : [value];
  if (columns > 1 && rows === columns && items.some(isTransform)) {
    // A mat3 is the 2D affine part, so it skips z; a mat2 is the 2D linear part.
    const kept = rows === 3 ? [0, 1, 3] : [0, 1, 2, 3].slice(0, rows);
    return items.map(parseTransform).flatMap((m) => kept.flatMap((c) => kept.map((r) => m[c * 4 + r])));
  }
  const vector = kind === 'float' && columns === 1;
  if (vector && rows > 2 && items.some(isColorText)) {
    return (parseColorList(value).values as number[]).filter((_, i) => i % 4 < rows);
  }
  if (kind === 'bool' && value === '') return [1];
  const list: NumberList = parseNumberList(Array.isArray(value) ? value.map(toNumeric) : toNumeric(value));
  const numbers = parseNumbers(list.values, 0, Infinity);
  if (vector && rows === 4 && (numbers.length === 3 || (length > 1 && list.group === 3))) {
    return numbers.flatMap((part, i) => (i % 3 < 2 ? part : [part, 1]));
  }
  return numbers;
}

function toNumeric(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(/\btrue\b/gi, '1').replace(/\bfalse\b/gi, '0');
  return typeof value === 'boolean' ? +value : value;
}
