import { addArc, addBezier, type Curve } from './flatten.js';
import { parseText } from '../../core/values/scalars.js';
import { refuse, tidy } from '../../core/values/text.js';

/** A run of straight segments, as x and y in turn. */
export interface Subpath {
  points: number[];
  closed?: boolean;
  /** The curves that some of the segments stand for, in order. */
  curves?: Curve[];
}

/** The most points that a path may come to, once its curves are flattened. */
export const MAX_PATH_POINTS = 2_000_000;

const COMMAND = /[\s,]*([mlhvcsqtaz])/iy;
const NUMBER = /[\s,]*([-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)/iy;
// Minifiers write an arc's two flags with nothing after them: `a1 1 0 011 1`.
const FLAG = /[\s,]*([01])/y;

/** SVG path data, with its curves flattened. */
export function parsePath(value: unknown): Subpath[] {
  const text = tidy(parseText(value))
    .replace(/^none$|,$/i, '')
    .trim();
  const subpaths: Subpath[] = [];
  let points = [0, 0];
  let total = 0;
  let at = 0;
  let command = '';
  // The control point that `S` or `T` mirrors, and the command that may do so.
  let control: number[] = [];
  let mirroredBy = '';

  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) at = pattern.lastIndex;
    return match?.[1];
  };
  const fail = (wanted: string): never =>
    refuse(text.slice(Math.max(0, at - 12)), `needs ${wanted} at character ${at + 1}`);
  const number = (pattern = NUMBER): number =>
    +(take(pattern) ?? fail(pattern === FLAG ? '0 or 1' : 'a number'));

  while (at < text.length) {
    command = take(COMMAND) ?? (command || fail('a command'));
    const kind = command.toUpperCase();
    if (kind !== 'M' && !subpaths.length) refuse(text, 'must start with M');
    const relative = kind !== command;
    const closed = subpaths.at(-1)?.closed;
    const [x, y] = closed ? points : points.slice(-2);
    const nextX = (): number => number() + (relative ? x : 0);
    const nextY = (): number => number() + (relative ? y : 0);
    const point = (): number[] => [nextX(), nextY()];
    if (kind === 'M' || (closed && kind !== 'Z'))
      subpaths.push({ points: (points = kind === 'M' ? [] : [x, y]) });
    const before = points.length;

    if (kind === 'Z') {
      subpaths.at(-1)!.closed = true;
      command = '';
    } else if (kind === 'A') {
      addArc(subpaths.at(-1)!, [number(), number()], number(), number(FLAG), number(FLAG), point());
    } else if ('CSQT'.includes(kind)) {
      const mirrored = kind === mirroredBy ? [2 * x - control[0], 2 * y - control[1]] : [x, y];
      const controls = ['ST'.includes(kind) ? mirrored : point()];
      if ('CS'.includes(kind)) controls.push(point());
      control = controls.at(-1)!;
      addBezier(subpaths.at(-1)!, [[x, y], ...controls, point()]);
    } else {
      points.push(kind === 'V' ? x : nextX(), kind === 'H' ? y : nextY());
      if (kind === 'M') command = relative ? 'l' : 'L';
    }
    mirroredBy = 'CS'.includes(kind) ? 'S' : 'QT'.includes(kind) ? 'T' : '';

    const added = points.slice(before);
    if (!added.every((part) => Math.abs(part) < 1e30)) fail('smaller numbers');
    if ((total += added.length / 2) > MAX_PATH_POINTS) refuse(text, `has over ${MAX_PATH_POINTS} points`);
  }
  return subpaths;
}
