import { parseNumbers } from './numbers.js';
import { parseAngle } from './scalars.js';
import { refuse, tidy } from './text.js';

export type Vec3 = [number, number, number];

/** Two or three numbers; z defaults to 0. */
export function parsePosition(value: unknown): Vec3 {
  const parts = parseNumbers(value, 2, 3);
  return [parts[0], parts[1], parts[2] ?? 0];
}

/** One number for all axes, two for x and y, or three. */
export function parseScale(value: unknown): Vec3 {
  const parts = parseNumbers(value, 1, 3);
  return parts.length > 1 ? [parts[0], parts[1], parts[2] ?? 1] : [parts[0], parts[0], parts[0]];
}

/** Like `parseNumbers`, but a number may carry an angle's unit, and then comes out in degrees. */
export function parseAngles(value: unknown, min: number, max: number): number[] {
  const convert = (item: unknown): unknown =>
    typeof item === 'string' && /[dn°]/i.test(item)
      ? tidy(item).replace(/[-+.\w]+( ?°| (deg|rad|turn)\b)?/gi, (word) =>
          /\d.*(deg|rad|turn|°)$/i.test(word.slice(-30)) ? `${parseAngle(word)}` : word,
        )
      : item;
  return parseNumbers(
    Array.isArray(value) && value.length <= max ? value.map(convert) : convert(value),
    min,
    max,
  );
}

/** One angle about z, or three about x, y and z, in degrees. */
export function parseRotation(value: unknown): Vec3 {
  if (Number.isFinite(value)) return [0, 0, value as number];
  const angles = parseAngles(value, 1, 3);
  if (angles.length === 2) refuse(value, 'needs one angle or three (decimals take a point, as in 0.5)');
  return angles.length > 1 ? (angles as Vec3) : [0, 0, angles[0]];
}

/** `x`, `y`, `z` or three numbers, as a direction of length 1. */
export function parseAxis(value: unknown): Vec3 {
  const named = typeof value === 'string' && /^([-+]?)([xyz])$/.exec(tidy(value).toLowerCase());
  const parts = named
    ? ['x', 'y', 'z'].map((name) => (name === named[2] ? +`${named[1]}1` : 0))
    : parseNumbers(value, 3, 3);
  const length = Math.hypot(...parts);
  if (!(length > 1e-300 && length < Infinity)) refuse(value, 'has no direction');
  return parts.map((part) => part / length) as Vec3;
}
