import type { Subpath } from './path-data.js';

/** How far a curve may stray when it is first flattened, as a share of its own size, so that no scale is favoured. */
const TOLERANCE = 1 / 4000;

/** A curve of a subpath, whose `points` hold it as `steps` straight pieces. */
export interface Curve {
  /** The point at a share of the way, from 0 to 1. */
  at(share: number): number[];
  /** No less than the length of its second derivative anywhere. */
  bend: number;
  steps: number;
  /** Where the end of its first piece is in `points`. */
  index: number;
}

/** The most that a straight piece strays from the share of a curve that it stands for. */
export const errorOf = ({ bend }: Curve, share: number): number => (bend * share * share) / 8;

/** The shares at which the pieces in `points` end. */
export const evenCuts = ({ steps }: Curve): number[] =>
  Array.from({ length: steps }, (_, i) => (i + 1) / steps);

/** A subpath with some of its curves cut at other shares. */
export function withCuts({ points, closed, curves }: Subpath, cuts: ReadonlyMap<Curve, number[]>): Subpath {
  const recut: number[] = [];
  let next = 0;
  for (const curve of curves ?? []) {
    if (!cuts.has(curve)) continue;
    while (next < curve.index) recut.push(points[next++]);
    // The end is kept as it was written.
    for (const share of cuts.get(curve)!.slice(0, -1)) recut.push(...curve.at(share));
    next += 2 * (curve.steps - 1);
  }
  return { points: recut.concat(points.slice(next)), closed };
}

function addCurve(subpath: Subpath, at: Curve['at'], bend: number, steps: number): void {
  const { points } = subpath;
  if (bend) (subpath.curves ??= []).push({ at, bend, steps, index: points.length });
  for (let step = 1; step < steps; step++) points.push(...at(step / steps));
}

/** Continues a subpath along a quadratic or cubic Bézier curve, whose first control point is its last point. */
export function addBezier(subpath: Subpath, controls: number[][]): void {
  const degree = controls.length - 1;
  let size = 0;
  let bend = 0;
  for (let i = 0; i < degree; i++) {
    const [a, b, c] = controls.slice(i);
    size += Math.hypot(b[0] - a[0], b[1] - a[1]);
    if (c)
      bend = Math.max(
        bend,
        degree * (degree - 1) * Math.hypot(a[0] - 2 * b[0] + c[0], a[1] - 2 * b[1] + c[1]),
      );
  }
  const coordinate = (axis: number, share: number): number => {
    const parts = controls.map((control) => control[axis]);
    for (let left = degree; left; left--) {
      for (let i = 0; i < left; i++) parts[i] += (parts[i + 1] - parts[i]) * share;
    }
    return parts[0];
  };
  // Wang's bound on the number of equal steps.
  const steps = Math.min(100, Math.ceil(Math.sqrt(bend / (8 * TOLERANCE * size))));
  addCurve(subpath, (share) => [coordinate(0, share), coordinate(1, share)], bend, steps);
  subpath.points.push(...controls[degree]);
}

/** Continues a subpath along an elliptical arc, given as SVG's `A` command gives it. */
export function addArc(
  subpath: Subpath,
  radii: number[],
  degrees: number,
  large: number,
  sweep: number,
  end: number[],
): void {
  const [x, y] = subpath.points.slice(-2);
  const [rx, ry] = radii.map(Math.abs);
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  // The chord, in the space where the ellipse is a circle. Radii too small to span it grow.
  const u = (cos * (end[0] - x) + sin * (end[1] - y)) / rx;
  const v = (cos * (end[1] - y) - sin * (end[0] - x)) / ry;
  const halfChord = Math.hypot(u, v) / 2;
  if (halfChord && isFinite(halfChord)) {
    const radius = Math.max(1, halfChord);
    const shortHalf = Math.asin(halfChord / radius);
    const half = (large ? Math.PI - shortHalf : shortHalf) * (sweep ? 1 : -1);
    const at = (share: number): number[] => {
      // Each point lies at the end of a shorter chord from the start.
      const angle = half * share;
      const length = 2 * radius * Math.abs(Math.sin(angle));
      const heading = Math.atan2(v, u) - half + angle;
      const dx = rx * length * Math.cos(heading);
      const dy = ry * length * Math.sin(heading);
      return [x + cos * dx - sin * dy, y + sin * dx + cos * dy];
    };
    const steps = Math.ceil(Math.sqrt(Math.abs(half) / (4 * TOLERANCE)) * 1.5);
    addCurve(subpath, at, radius * Math.max(rx, ry) * (2 * half) ** 2, steps);
  }
  subpath.points.push(...end);
}
