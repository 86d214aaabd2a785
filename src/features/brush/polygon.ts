export type Point = [x: number, y: number];

const BANDS = 256;

/** The left, bottom, right and top of some points. */
export function boxAround(points: readonly Point[]): number[] {
  return [Math.min, Math.max].flatMap((pick) =>
    [0, 1].map((axis) => points.reduce((most, point) => pick(most, point[axis]), points[0][axis])),
  );
}

export const cornersOf = ([left, bottom, right, top]: readonly number[]): Point[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/**
 * Makes a test of whether a point is in a polygon, by the nonzero rule, so that a lasso may go round twice. Edges are
 * sorted into level bands, and a point is tried against those of its own. An upright rectangle includes its sides.
 */
export function insideTest(polygon: readonly Point[]): (x: number, y: number) => boolean {
  const [left, bottom, right, top] = boxAround(polygon);
  const inBox = (x: number, y: number): boolean => x >= left && x <= right && y >= bottom && y <= top;
  const edges = polygon.map((from, i) => [...from, ...polygon[(i + 1) % polygon.length]]);
  if (edges.length === 4 && edges.every(([x0, y0, x1, y1]) => x0 === x1 || y0 === y1)) return inBox;
  const scale = BANDS / (top - bottom || 1);
  const bandOf = (y: number): number => Math.floor((y - bottom) * scale);
  const bands = Array.from({ length: BANDS + 1 }, (): number[] => []);
  for (const edge of edges) {
    const [, y0, , y1] = edge;
    for (let band = bandOf(Math.min(y0, y1)); band <= bandOf(Math.max(y0, y1)); band++)
      bands[band].push(...edge);
  }
  return (x, y) => {
    if (!inBox(x, y)) return false;
    const band = bands[bandOf(y)];
    let winding = 0;
    for (let at = 0; at < band.length; at += 4) {
      const y0 = band[at + 1];
      const y1 = band[at + 3];
      if (y0 > y !== y1 > y && x < band[at] + ((y - y0) / (y1 - y0)) * (band[at + 2] - band[at]))
        winding += y1 > y0 ? 1 : -1;
    }
    return winding !== 0;
  };
}
