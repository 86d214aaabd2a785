import type { PointerPlace } from '../../scene/pointer.js';
import { zoomOf } from './viewport.js';

/** Where an event is, in CSS pixels from the top left of a scene's picture box. */
export function offsetOf({ clientX, clientY }: MouseEvent, picture: HTMLElement): [number, number] {
  // Only an event's offsets see through CSS transforms, and only at its target. So the box gets one of its own.
  let offset: [number, number] = [NaN, NaN];
  const probe = new PointerEvent('gl-locate', { clientX, clientY, view: picture.ownerDocument.defaultView });
  picture.addEventListener(probe.type, () => (offset = [probe.offsetX, probe.offsetY]), { once: true });
  picture.dispatchEvent(probe);
  const zoom = zoomOf(picture);
  return [offset[0] / zoom, offset[1] / zoom];
}

/** The left, top, width and height of the canvas within the picture box, which has the scene's padding. */
export function boxOf(picture: HTMLElement): number[] {
  const { paddingLeft, paddingTop, width, height } = getComputedStyle(picture);
  return [paddingLeft, paddingTop, width, height].map((length) => parseFloat(length) || 0);
}

/** Where an event is within the canvas: from 0 to 1, from the bottom left. */
export function placeOf(event: MouseEvent, picture: HTMLElement): PointerPlace {
  const [x, y] = offsetOf(event, picture);
  const [left, top, width, height] = boxOf(picture);
  return [(x - left) / width, 1 - (y - top) / height];
}

/** The events that we send to shapes, each with the browser's event that it was copied from. */
export const redispatched = new WeakMap<Event, Event>();

/** The browser's event that this one is, or takes the place of. Undefined for one that we sent in addition. */
export function originalOf<E extends Event>(event: E): E | undefined {
  const source = redispatched.get(event) as E | undefined;
  if (!source) return event;
  return source.type === event.type && event.type !== 'pointermove' ? source : undefined;
}
