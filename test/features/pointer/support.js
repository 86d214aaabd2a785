import { square } from '../camera/arithmetic.js';

export const colored = (color, attributes = '', children = '') =>
  square(`id="${color}" color="${color}" ${attributes}`, children);

export function collect(target, type) {
  const events = [];
  target.addEventListener(type, (event) => events.push(event));
  return events;
}

export const label = (attributes = '', style = '') =>
  `<gl-label ${attributes} style="width: 10px; height: 6px; background: blue; ${style}"></gl-label>`;

/** The middle of an element, from the scene's top left. */
export function middleOf(element, scene) {
  const [box, { left, top }] = [element, scene].map((each) => each.getBoundingClientRect());
  return [box.left + box.width / 2 - left, box.top + box.height / 2 - top];
}

export const hasBox = (element) => element.getClientRects().length > 0;
