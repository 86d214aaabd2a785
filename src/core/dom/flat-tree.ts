import type { GlContainer } from './container.js';

/** Whether the element has a node in a scene's tree. Anything else between two such elements is a wrapper. */
export const isContainer = (element: Node | null): element is GlContainer =>
  (element as GlContainer | null)?.isGlContainer === true;

// A scene's own slot is no part of its tree.
const slotOf = (element: Element): HTMLSlotElement | null =>
  isContainer(element.parentNode) ? null : element.assignedSlot;

/** The parent as the page is rendered: through slots, and out of shadow roots. */
export function flatParent(element: Element): Element | null {
  return slotOf(element) ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

function flatPrevious(element: Element): Element | null {
  const slot = slotOf(element);
  let previous = element.previousElementSibling;
  while (slot && previous && previous.assignedSlot !== slot) previous = previous.previousElementSibling;
  return previous;
}

function flatLastChild(element: Element): Element | null {
  const assigned = (element as Partial<HTMLSlotElement>).assignedElements?.().at(-1);
  return assigned ?? (element.shadowRoot ?? element).lastElementChild;
}

/** The nearest container before an element and within its host, looking into and out of wrappers. */
export function findPrevious(
  element: Element,
  host: GlContainer,
  accepts: (candidate: GlContainer) => boolean,
): GlContainer | null {
  for (let at: Element | null = element; at && at !== host;) {
    let previous = flatPrevious(at);
    if (!previous) {
      at = flatParent(at);
      continue;
    }
    for (let last; !isContainer(previous) && (last = flatLastChild(previous));) previous = last;
    if (isContainer(previous) && accepts(previous)) return previous;
    at = previous;
  }
  return null;
}
