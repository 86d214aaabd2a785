import { override, UNTRANSFORMED, type Override } from './override.js';
import type { Rect, ToLocal } from './rect.js';

const middleOf = ({ left, top, right, bottom }: Rect): [number, number] => [
  (left + right) / 2,
  (top + bottom) / 2,
];

/** What `rotate`, `scale` and `transform` together do to directions, seen from the front. */
function linearPartOf({ rotate, scale, transform }: CSSStyleDeclaration): DOMMatrix {
  const turn = rotate.split(' ');
  const [across, down = across] = scale.split(' ');
  const angle = turn.pop();
  const functions = [
    angle === 'none' ? '' : turn.length > 1 ? `rotate3d(${turn},${angle})` : `rotate${turn}(${angle})`,
    across === 'none' ? '' : `scale(${across},${down})`,
    transform === 'none' ? '' : transform,
  ];
  const { a, b, c, d } = new DOMMatrix(functions.join(' ').trim());
  return new DOMMatrix([a, b, c, d, 0, 0]);
}

/**
 * The page tells where text is only after transforms. If an element is turned or scaled, this lifts that until the
 * override is cancelled, and returns the matrix that puts it back.
 */
export function liftTransform(
  element: Element,
  style: CSSStyleDeclaration,
  toLocal: ToLocal,
): [DOMMatrix, Override] | undefined {
  if (/^(inline|contents)$/.test(style.display)) return undefined;
  const linear = linearPartOf(style);
  if (linear.isIdentity) return undefined;
  // The middle of a box goes to the middle of its bounds, so the origin and the translation need not be read.
  const after = middleOf(toLocal(element.getBoundingClientRect()));
  const lifted = override(element, UNTRANSFORMED);
  const [x, y] = middleOf(toLocal(element.getBoundingClientRect()));
  return [
    new DOMMatrix()
      .translate(...after)
      .multiply(linear)
      .translate(-x, -y),
    lifted,
  ];
}

/** The bounds of a rectangle under a matrix. */
export function transformRect({ left, top, right, bottom }: Rect, matrix = new DOMMatrix()): Rect {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => matrix.transformPoint({ x, y })));
  return new DOMQuad(...corners).getBounds();
}
