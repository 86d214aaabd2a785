import type { GlScene } from '../../core/dom/gl-scene.js';
import { boxOf } from '../../core/dom/scene/coordinates.js';
import { measureText } from '../text/measure-text.js';
import { paintText } from '../text/paint-text.js';
import type { ToLocal } from '../text/rect.js';

/** Paints the background colours, plain borders and pictures of an element and of all that is in it. */
function paintBoxes(context: CanvasRenderingContext2D, element: Element, toLocal: ToLocal): void {
  const style = getComputedStyle(element);
  if (style.display === 'none') return;
  const { left, top, right, bottom } = toLocal(element.getBoundingClientRect());
  const [width, height] = [right - left, bottom - top];
  if (width && height && style.visibility === 'visible') {
    const border = parseFloat(style.borderTopWidth);
    const radius =
      parseFloat(style.borderTopLeftRadius) * (style.borderTopLeftRadius.endsWith('%') ? width / 100 : 1);
    Object.assign(context, {
      fillStyle: style.backgroundColor,
      strokeStyle: style.borderTopColor,
      lineWidth: border,
    });
    context.beginPath();
    context.roundRect(left + border / 2, top + border / 2, width - border, height - border, radius);
    context.fill();
    if (border) context.stroke();
    if (element.localName === 'canvas')
      context.drawImage(element as HTMLCanvasElement, left, top, width, height);
  }
  const assigned = (element as Partial<HTMLSlotElement>).assignedElements?.();
  for (const child of assigned ?? (element.shadowRoot ?? element).children)
    paintBoxes(context, child, toLocal);
}

/** Paints a scene's axes, legends and labels as the page now shows them, on a copy of its picture that is so wide. */
export function paintLabels(scene: GlScene, context: CanvasRenderingContext2D, width: number): void {
  const { picture } = scene.dom;
  const [inset, drop, across] = boxOf(picture);
  const outer = picture.getBoundingClientRect();
  if (!outer.width) return;
  // The scene may be under a CSS transform or zoom.
  const shrink = picture.offsetWidth / outer.width;
  const toLocal: ToLocal = ({ left, top, right, bottom }) => ({
    left: (left - outer.left) * shrink - inset,
    right: (right - outer.left) * shrink - inset,
    top: (top - outer.top) * shrink - drop,
    bottom: (bottom - outer.top) * shrink - drop,
  });
  const labels = new Set(
    scene.graph.hierarchy.nodes.flatMap((node) =>
      node && 'isGlLabel' in node.owner ? (node.owner as unknown as Element) : [],
    ),
  );
  const depthOf = (label: Element): number => +getComputedStyle(label).zIndex || 0;
  for (const label of [...labels].sort((a, b) => depthOf(a) - depthOf(b))) {
    context.save();
    context.scale(width / across, width / across);
    context.globalAlpha = +getComputedStyle(label).opacity;
    paintBoxes(context, label, toLocal);
    paintText(context, measureText(label, toLocal));
    context.restore();
  }
}
