export type Rect = Pick<DOMRect, 'left' | 'top' | 'right' | 'bottom'>;

/** From the viewport's coordinates to those of a picture. */
export type ToLocal = (rect: DOMRect) => Rect;

const combine =
  (low: typeof Math.min, high: typeof Math.min) =>
  (a: Rect, b = a): Rect => ({
    left: low(a.left, b.left),
    top: low(a.top, b.top),
    right: high(a.right, b.right),
    bottom: high(a.bottom, b.bottom),
  });

export const union = combine(Math.min, Math.max);
export const intersection = combine(Math.max, Math.min);
