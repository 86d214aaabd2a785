import type { SceneNode } from '../../core/scene/node.js';

/**
 * The share of the shapes' span to add on each side of a 2D view that is `length` CSS pixels long: `least`, or
 * more where a point or line at the edge would be cut. The shapes keep at least half of the view.
 */
export function paddingFor(shapes: readonly SceneNode[], length: number, least: number): number {
  let widest = 0;
  for (const { owner } of shapes)
    widest = Math.max(widest, (owner as { pixelWidth?: number }).pixelWidth ?? 0);
  return Math.max(least, widest && widest / 2 / Math.max(length - widest, widest));
}
