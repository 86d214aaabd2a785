import type { PointerPlace } from '../../scene/pointer.js';
import type { Stage } from '../../scene/stage.js';

/** Where an event is within a canvas: from 0 to 1, from the bottom left. */
export function placeOf(event: MouseEvent, canvas: HTMLElement): PointerPlace {
  // Only offsets see through a CSS rotation, and only the target has them.
  if (event.composedPath()[0] === canvas && event.isTrusted) {
    const { width, height } = getComputedStyle(canvas);
    return [event.offsetX / parseFloat(width), 1 - event.offsetY / parseFloat(height)];
  }
  const { left, bottom, width, height } = canvas.getBoundingClientRect();
  return [(event.clientX - left) / width, (bottom - event.clientY) / height];
}

/**
 * Keeps a stage's pointer up to date until the signal aborts. It listens on the document, so that content
 * over the scene does not hide the pointer from it.
 */
export function trackPointer(
  picture: HTMLElement,
  stage: Stage,
  signal: AbortSignal,
  onChange: () => void,
): void {
  const { pointer } = stage;
  const track = (event: PointerEvent): void => {
    const { type } = event;
    const leaves = type === 'pointerout' || type === 'pointercancel';
    if (!event.isPrimary && event.isTrusted) return;
    if (type === 'pointerout' && event.relatedTarget) return;
    const place = placeOf(event, (picture.firstElementChild as HTMLElement | null) ?? picture);
    const inside = !leaves && place.every((part) => part >= 0 && part <= 1);
    const wasPressed = pointer.pressed;
    if (type === 'pointerdown' && inside) pointer.pressPlace = place;
    pointer.pressed =
      type === 'pointerdown' ? inside : wasPressed && type !== 'pointerup' && type !== 'pointercancel';
    if (!leaves && (inside || pointer.pressed)) pointer.place = place;
    if (!leaves && pointer.pressed) pointer.dragPlace = place;
    if (inside || pointer.pressed || wasPressed) pointer.version++;
    if (inside !== pointer.inside) pointer.hover.version++;
    pointer.inside = inside;
    onChange();
  };
  for (const type of ['pointermove', 'pointerdown', 'pointerup', 'pointercancel', 'pointerout'] as const) {
    picture.ownerDocument.addEventListener(type, track, { signal, capture: true, passive: true });
  }
}
