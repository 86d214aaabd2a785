/** Vertices to be joined in turn. One that has a NaN leaves a gap. */
export interface Run {
  points: ArrayLike<number>;
  closed?: boolean;
  /** Which of the vertices to visit, if not all. */
  route?: ArrayLike<number>;
  /** The number by which each vertex is known. By default they are counted, run after run. */
  slots?: ArrayLike<number>;
  /** Without `slots`, where that count starts. */
  firstSlot?: number;
}

export const GAP = -1;

/** The whole numbers from one up to another, which is left out. */
export const range = (from: number, to: number): Uint32Array =>
  new Uint32Array(Math.max(0, to - from)).map((_, i) => from + i);

/**
 * The vertices of a run as the shader meets them, with repeats left out. The first and last entries are
 * gaps or, in a closed run, the neighbours that steer the join where it closes.
 */
export function orderOf({ points, closed, route }: Run, size: number): number[] {
  const same = (a: number, b: number): boolean => {
    for (let axis = 0; axis < size; axis++)
      if (points[a * size + axis] !== points[b * size + axis]) return false;
    return true;
  };
  const order = [GAP];
  const count = route?.length ?? points.length / size;
  const vertexAt = (i: number): number => route?.[i % count] ?? i % count;
  const visits = closed && count > 1 ? count + 1 : count;
  for (let i = 0; i <= visits; i++) {
    const vertex = vertexAt(i);
    const last = order[order.length - 1];
    // Only NaN differs from itself.
    if (i < visits && same(vertex, vertex)) {
      if (!same(vertex, last)) order.push(vertex);
    } else if (last !== GAP) {
      // A vertex on its own is a segment of no length, which is drawn as a dot.
      if (order[order.length - 2] === GAP) order.push(last);
      order.push(GAP);
    }
  }
  if (visits > count && same(vertexAt(0), vertexAt(0)) && !same(order[1], order[2])) {
    order[0] = order.at(-3)!;
    order[order.length - 1] = order[2];
  }
  return order;
}

/** Adds vertices to the order of an open run, whose last vertex was `from - 1`. Returns the first entry that changed. */
export function extendOrder(
  order: number[],
  { points }: Run,
  size: number,
  from: number,
  to: number,
): number {
  const changed = Math.max(0, order.length - 3);
  // The last two vertices decide how the line goes on.
  const last = order.splice(changed, 3).slice(0, 2);
  const kept = last.filter((vertex) => vertex !== GAP);
  const route = [...kept, ...range(kept.length ? from - 1 : from, to)];
  for (const vertex of orderOf({ points, route }, size).slice(last[0] === GAP ? 0 : 1)) order.push(vertex);
  return changed;
}
