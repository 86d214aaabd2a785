/** How far a flattened curve may stray, as a share of its own size, so that no scale is favoured. */
const TOLERANCE = 1 / 4000;

/** Continues `points` along a quadratic or cubic Bézier curve, whose first control point is their last. */
export function addBezier(points: number[], controls: number[][]): void {
  const degree = controls.length - 1;
  let size = 0;
  let bend = 0;
  for (let i = 0; i < degree; i++) {
    const [a, b, c] = controls.slice(i);
    size += Math.hypot(b[0] - a[0], b[1] - a[1]);
    if (c) bend = Math.max(bend, Math.hypot(a[0] - 2 * b[0] + c[0], a[1] - 2 * b[1] + c[1]));
  }
  // Wang's bound on the number of equal steps.
  const steps = Math.min(100, Math.ceil(Math.sqrt((degree * (degree - 1) * bend) / (8 * TOLERANCE * size))));
  for (let step = 1; step < steps; step++) {
    for (const axis of [0, 1]) {
      const parts = controls.map((control) => control[axis]);
      for (let left = degree; left; left--) {
        for (let i = 0; i < left; i++) parts[i] += ((parts[i + 1] - parts[i]) * step) / steps;
      }
      points.push(parts[0]);
    }
  }
  points.push(...controls[degree]);
}

/** Continues `points` along an elliptical arc, given as SVG's `A` command gives it. */
export function addArc(
  points: number[],
  radii: number[],
  degrees: number,
  large: number,
  sweep: number,
  end: number[],
): void {
  const [x, y] = points.slice(-2);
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
    const steps = Math.ceil(Math.sqrt(Math.abs(half) / (4 * TOLERANCE)) * 1.5);
    for (let step = 1; step < steps; step++) {
      // Each point lies at the end of a shorter chord from the start.
      const angle = (half * step) / steps;
      const length = 2 * radius * Math.abs(Math.sin(angle));
      const heading = Math.atan2(v, u) - half + angle;
      const dx = rx * length * Math.cos(heading);
      const dy = ry * length * Math.sin(heading);
      points.push(x + cos * dx - sin * dy, y + sin * dx + cos * dy);
    }
  }
  points.push(...end);
}
