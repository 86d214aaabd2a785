import type { SceneNode } from '../../core/scene/node.js';

/** The width of the widest point or line among some shapes, in CSS pixels. */
export const widestOf = (shapes: readonly SceneNode[]): number =>
  shapes.reduce(
    (widest, { owner }) => Math.max(widest, (owner as { pixelWidth?: number }).pixelWidth ?? 0),
    0,
  );

/**
 * The share of the shapes' span to add on each side of a 2D view that is `length` CSS pixels long: `least`, or
 * more where a point or line that is `widest` across would be cut. The shapes keep at least half of the view.
 */
export const paddingFor = (widest: number, length: number, least: number): number =>
  Math.max(least, widest && widest / 2 / Math.max(length - widest, widest));
