/** The most visits to edges that one fill may take: a few seconds' work. */
const MAX_WORK = 2e8;

interface Edge {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
  winding: number;
  /** Where it meets the sweep line, and where it will at the next vertex. */
  x: number;
  nextX: number;
  /** The filled trapezoid that it bounds on the left. */
  span: Span | null;
}

interface Span {
  left: Edge;
  right: Edge;
  y: number;
  /** The x of each corner along the side where it began. */
  base: number[];
  seenAt: number;
}

/** Triangles, as x and y in turn, that cover each place with a winding number other than zero exactly once. */
export const fillNonzero = (rings: readonly number[][]): number[] => fill(rings, ~0);

/** The same for each place with an odd winding number. */
export const fillEvenOdd = (rings: readonly number[][]): number[] => fill(rings, 1);

/**
 * Covers the places whose winding number has any bit of `mask`.
 * Rings may cross themselves and each other, which ear clipping does not allow: a line sweeps over them,
 * stops at each vertex and crossing, and cuts what is inside into trapezoids.
 */
function fill(rings: readonly number[][], mask: number): number[] {
  // Sweep along the axis that meets fewer edges at once: x for an area chart.
  const [alongY, alongX] = [listEdges(rings, 0), listEdges(rings, 1)];
  const swap = +(alongX.work < alongY.work);
  const { edges, stops, work: leastWork } = swap ? alongX : alongY;
  const triangles: number[] = [];
  const active: Edge[] = [];
  let work = leastWork;
  let spans: Span[] = [];
  let waiting = 0;

  const addTriangle = (ax: number, ay: number, bx: number, by: number, cx: number, cy: number): void => {
    if (swap) triangles.push(ay, ax, cy, cx, by, bx);
    else triangles.push(ax, ay, bx, by, cx, cy);
  };

  /** Ends the trapezoids whose pair of edges changes at y, and begins those that take over. */
  const cut = (y: number): void => {
    const before = spans;
    const begun: Span[] = [];
    let winding = 0;
    let left = active[0];
    spans = [];
    for (const edge of active) {
      if (!winding) left = edge;
      if ((winding = (winding + edge.winding) & mask)) continue;
      if (left.span?.right !== edge) begun.push((left.span = { left, right: edge, y, base: [], seenAt: y }));
      left.span.seenAt = y;
      spans.push(left.span);
    }
    const ended = before.filter((span) => span.seenAt !== y);
    // Neighbours share all corners along the cut; otherwise rounding would open cracks between them.
    const corners = distinct([...ended, ...begun].flatMap((span) => [span.left.x, span.right.x]));
    const side = ({ left, right }: Span): number[] =>
      corners.slice(
        rank(corners, (x) => x < left.x),
        rank(corners, (x) => x <= Math.max(left.x, right.x)),
      );
    for (const span of begun) span.base = side(span);
    for (const span of ended) {
      const { base } = span;
      const top = side(span);
      if (span.left.span === span) span.left.span = null;
      for (let i = 1; i < base.length; i++) addTriangle(base[i - 1], span.y, base[i], span.y, top[0], y);
      for (let i = 1; i < top.length; i++) addTriangle(top[i], y, top[i - 1], y, base.at(-1)!, span.y);
    }
  };

  stops.forEach((start, index) => {
    const end = stops[index + 1] ?? Infinity;
    let kept = 0;
    for (const edge of active) {
      edge.x = edge.nextX;
      edge.nextX = xAt(edge, end);
      if (edge.y1 > start) active[kept++] = edge;
    }
    active.length = kept;
    while (edges[waiting]?.y0 === start) {
      const edge = edges[waiting++];
      edge.nextX = xAt(edge, end);
      active.splice(
        rank(active, (other) => (other.x - edge.x || other.nextX - edge.nextX) < 0),
        0,
        edge,
      );
    }
    // Each swap undoes one inversion of the order at `end`, so this ends whatever rounding does.
    for (let y = start; y < end;) {
      if (work > MAX_WORK) throw new Error('the path has too many edges or crossings to fill: split it up');
      let next = end;
      let crossing = 0;
      for (let i = 1; i < active.length; i++) {
        const a = active[i - 1];
        const b = active[i];
        if (a.nextX <= b.nextX) continue;
        const apart = Math.max(0, b.x - a.x);
        const meeting = y + ((end - y) * apart) / (apart + (a.nextX - b.nextX));
        if (meeting < next) [next, crossing] = [meeting, i];
      }
      if (next > y) cut(y);
      if (crossing) {
        for (const edge of active) edge.x = xAt(edge, next);
        [active[crossing - 1], active[crossing]] = [active[crossing], active[crossing - 1]];
        work += active.length + 100;
      }
      y = next;
    }
  });
  return triangles;
}

function xAt({ x0, y0, x1, y1 }: Edge, y: number): number {
  return y < y1 ? x0 + (x1 - x0) * ((y - y0) / (y1 - y0)) : x1;
}

/** The edges that are not level, lowest first; the heights of their ends; and the visits that a sweep makes. */
function listEdges(
  rings: readonly number[][],
  swap: number,
): { edges: Edge[]; stops: number[]; work: number } {
  const edges: Edge[] = [];
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i += 2) {
      const j = (i + 2) % ring.length;
      const winding = Math.sign(ring[j + 1 - swap] - ring[i + 1 - swap]);
      const [low, high] = winding > 0 ? [i, j] : [j, i];
      const [x0, y0, x1, y1] = [
        ring[low + swap],
        ring[low + 1 - swap],
        ring[high + swap],
        ring[high + 1 - swap],
      ];
      if (winding) edges.push({ x0, y0, x1, y1, winding, x: x0, nextX: x0, span: null });
    }
  }
  edges.sort((a, b) => a.y0 - b.y0);
  const stops = distinct(edges.flatMap((edge) => [edge.y0, edge.y1]));
  let work = 0;
  for (const { y0, y1 } of edges) work += rank(stops, (y) => y < y1) - rank(stops, (y) => y < y0);
  return { edges, stops, work };
}

const distinct = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);

/** How many items at the start of a sorted list pass a test. */
function rank<T>(list: readonly T[], passes: (item: T) => boolean): number {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
