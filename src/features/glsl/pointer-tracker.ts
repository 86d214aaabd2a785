import { originalOf, placeOf } from '../../core/dom/scene/coordinates.js';
import type { SceneGraph } from '../../core/scene/scene-graph.js';

/**
 * Keeps a scene's pointer up to date until the signal aborts. It listens on the document, so that content
 * over the scene does not hide the pointer from it.
 */
export function trackPointer(
  picture: HTMLElement,
  graph: SceneGraph,
  signal: AbortSignal,
  onChange: () => void,
): void {
  const { pointer } = graph;
  picture.classList.add('tracked');
  signal.addEventListener('abort', () => picture.classList.remove('tracked'));
  const track = (heard: PointerEvent): void => {
    const event = originalOf(heard);
    if (!event || (!event.isPrimary && event.isTrusted)) return;
    const { type } = event;
    const leaves = type === 'pointerout' || type === 'pointercancel';
    if (type === 'pointerout' && event.relatedTarget) return;
    const place = placeOf(event, picture);
    const inside = !leaves && place.every((part) => part >= 0 && part <= 1);
    const { pressed: wasPressed, inside: wasInside } = pointer;
    if (type === 'pointerdown' && inside) pointer.pressPlace = place;
    pointer.pressed =
      type === 'pointerdown' ? inside : wasPressed && type !== 'pointerup' && type !== 'pointercancel';
    if (!leaves && (inside || pointer.pressed)) pointer.place = place;
    if (!leaves && pointer.pressed) pointer.dragPlace = place;
    if (inside || pointer.pressed || wasPressed) pointer.version++;
    if (inside !== wasInside) pointer.hover.version++;
    pointer.inside = inside;
    if (inside || wasInside) pointer.onMove?.();
    onChange();
  };
  for (const type of ['pointermove', 'pointerdown', 'pointerup', 'pointercancel', 'pointerout'] as const) {
    picture.ownerDocument.addEventListener(type, track, { signal, capture: true, passive: true });
  }
}
