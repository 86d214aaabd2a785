import { mat4 } from 'gl-matrix';
import { parseNumbers } from './numbers.js';
import { refuse, tidy } from './text.js';
import { parseAngles, parseAxis, parseScale, type Vec3 } from './vectors.js';

const RADIANS = Math.PI / 180;

// gl-matrix writes into whatever it is given, so plain arrays keep double precision.
const identity = (): number[] => mat4.identity([]) as number[];

/** Whether the value is a matrix object or a transform list, and not just numbers. */
export function isTransform(value: unknown): boolean {
  if (typeof value === 'string')
    return /^(none|translate|rotate|scale|skew|matrix|perspective|lookat|ortho)/i.test(tidy(value));
  return 'elements' in Object(value) || 'toFloat64Array' in Object(value);
}

/** A `Matrix4`, a `DOMMatrix`, 16 numbers or a transform list, as 16 numbers in column-major order. */
export function parseTransform(value: unknown): number[] {
  if (typeof value !== 'string') {
    const matrix = value as Partial<DOMMatrix> & { elements?: unknown };
    return parseNumbers(matrix.elements ?? matrix.toFloat64Array?.() ?? value, 16, 16);
  }
  const text = tidy(value);
  const result = identity();
  if (/^(none)?$/i.test(text)) return result;
  if (!isTransform(text)) return parseNumbers(text, 16, 16);
  const call = /[\s,]*(\w+)\s*\(([^()]*)\)/y;
  for (let at = 0; at < text.length; at = call.lastIndex) {
    const [, name, args] =
      call.exec(text) ?? refuse(text.slice(at).trim(), 'is not a transform such as scale(2)');
    mat4.multiply(result, result, readStep(name, args));
  }
  return result.every(isFinite) ? result : refuse(text, 'is not finite');
}

function readStep(name: string, args: string): number[] {
  const [, kind, suffix] = /^(.*?)(|[xyz]|3d)$/.exec(name.toLowerCase().replace('matrix', 'matrix_'))!;
  const axis = ['x', 'y', 'z'].indexOf(suffix);
  const step = identity();
  if (kind === 'translate') {
    parseNumbers(args, 1, axis < 0 ? 3 : 1).forEach((part, i) => (step[12 + Math.max(axis, i)] = part));
  } else if (kind === 'scale') {
    (axis < 0 ? parseScale(args) : parseNumbers(args, 1, 1)).forEach(
      (part, i) => (step[5 * Math.max(axis, i)] = part),
    );
  } else if (kind === 'rotate') {
    const parts = parseAngles(args, suffix === '3d' ? 4 : 1, axis < 0 ? 4 : 1);
    const angle = suffix === '3d' ? parts.pop()! : parts.shift()!;
    const direction: Vec3 = parseAxis(parts.length ? [...parts, 0, 0].slice(0, 3) : suffix || 'z');
    mat4.fromRotation(step, angle * RADIANS, direction);
  } else if (kind === 'skew' && axis < 2) {
    parseAngles(args, 1, axis < 0 ? 2 : 1).forEach(
      (angle, i) => (step[i || axis > 0 ? 1 : 4] = Math.tan(angle * RADIANS)),
    );
  } else if (kind === 'perspective') {
    const parts = parseAngles(args, 1, 4);
    // With one number it is CSS's.
    if (parts.length === 1) step[11] = -1 / parts[0];
    else mat4.perspective(step, parts[0] * RADIANS, ...(parseNumbers(parts, 4, 4).slice(1) as Vec3));
  } else if (kind === 'ortho') {
    mat4.ortho(step, ...(parseNumbers(args, 6, 6) as [...Vec3, ...Vec3]));
  } else if (kind === 'lookat') {
    const parts = parseNumbers(args, 6, 9);
    mat4.lookAt(step, parts, parts.slice(3), parts.length > 6 ? parseAxis(parts.slice(6)) : [0, 1, 0]);
  } else if (kind === 'matrix_') {
    const parts = parseNumbers(args, 6, 16);
    if (parts.length > 6) return parseNumbers(parts, 16, 16);
    [0, 1, 4, 5, 12, 13].forEach((index, i) => (step[index] = parts[i]));
  } else refuse(name, 'is not translate, rotate, scale, skew, perspective, ortho, lookAt or matrix');
  return step;
}
