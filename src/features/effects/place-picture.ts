import { flatParent } from '../../core/dom/flat-tree.js';
import { describe } from '../../core/dom/problems.js';
import { override, UNTRANSFORMED, type Override } from '../text/override.js';
import { grow, type Appearance, type Content, type Rect } from './content.js';
import type { EffectShadowDom } from './shadow-dom.js';

/** The styles of the child that change how it is shown, and not what is painted. */
const COPIED =
  'transform transform-origin translate rotate scale opacity filter clip-path mask mix-blend-mode z-index visibility';

export interface Placement extends Appearance {
  /** What the picture covers, in whole pixels of the screen. */
  area: Rect;
  snap(at: number): number;
}

const boxStyles = ({ left, top, right, bottom }: Rect, x = 0, y = 0): Partial<CSSStyleDeclaration> => ({
  left: `${left - x}px`,
  top: `${top - y}px`,
  width: `${right - left}px`,
  height: `${bottom - top}px`,
});

const isTurnedOrScaled = ({ transform, rotate, scale }: CSSStyleDeclaration): boolean =>
  !/^(none|matrix\(1, 0, 0, 1,.*\))(none|0deg)(none|1)$/.test(transform + rotate + scale);

/** The page tells where boxes are only after transforms, so those that matter are lifted for a moment. */
function liftTransforms(child: Element, copied: boolean, effect: Element): Override[] {
  const transformed: Element[] = [];
  for (let at: Element | null = child; at; at = flatParent(at)) {
    const style = getComputedStyle(at);
    // A shift of an ancestor moves the picture as much as the child.
    const shifts = at === child && copied && (style.transform !== 'none' || style.translate !== 'none');
    if (!shifts && !isTurnedOrScaled(style)) continue;
    // The picture is not inside that element, and cannot take a second transform.
    if (at !== child && effect.contains(at.parentNode))
      throw new Error(`${describe(at)} is rotated or scaled; put the effect inside it`);
    transformed.push(at);
  }
  return transformed.map((element) => override(element, UNTRANSFORMED));
}

/** Measures a child, and lays the picture over it with `room` to spare on each side. */
export function placePicture(dom: EffectShadowDom, content: Content, room: number): Placement | undefined {
  const { frame, picture } = dom;
  const { element } = content;
  // The picture is inside the effect, and so has that element's styles already.
  const copied = !element.shadowRoot?.contains(frame);
  const style = getComputedStyle(element);
  const styles = copied ? COPIED.split(' ').map((name) => `${name}:${style.getPropertyValue(name)}`) : [];
  dom.arrange(element.matches('video[controls]'));
  const lifted = liftTransforms(element, copied, (frame.getRootNode() as ShadowRoot).host);
  frame.style.cssText = 'width:100px';
  try {
    const origin = frame.getBoundingClientRect();
    const zoom = origin.width / 100;
    const { devicePixelRatio } = element.ownerDocument.defaultView!;
    // A point that lies on the screen's grid of pixels, and if possible on that of CSS too.
    const grid = devicePixelRatio % 1 ? devicePixelRatio : 1;
    const [x, y] = [origin.x, origin.y].map((at) => Math.round(at * grid) / grid);
    const toLocal = ({ left, top, right, bottom }: DOMRect): Rect => ({
      left: (left - x) / zoom,
      top: (top - y) / zoom,
      right: (right - x) / zoom,
      bottom: (bottom - y) / zoom,
    });
    const appearance = zoom ? content.measure(toLocal) : undefined;
    if (!appearance) return undefined;
    const snap = (at: number): number => Math.round(at * zoom * devicePixelRatio) / zoom / devicePixelRatio;
    const { left, top, right, bottom } = grow(appearance.rect, room);
    const area = { left: snap(left), top: snap(top), right: snap(right), bottom: snap(bottom) };
    const box = toLocal(element.getBoundingClientRect());
    const corner = toLocal(origin);
    frame.style.cssText = styles.join(';');
    Object.assign(frame.style, boxStyles(box, corner.left, corner.top));
    // With no room around them, corners are cut after the shader, which then cannot bend or blacken them.
    const radii = (axis: 'x' | 'y'): string =>
      appearance.radii!.map((radius) => `${radius[axis]}px`).join(' ');
    const borderRadius = appearance.radii && !room ? `${radii('x')}/${radii('y')}` : '';
    Object.assign(picture.style, boxStyles(area, box.left, box.top), { borderRadius });
    return {
      ...appearance,
      area,
      snap,
      key: JSON.stringify([appearance.key, area, room && appearance.radii]),
    };
  } finally {
    for (const animation of lifted) animation.cancel();
  }
}
