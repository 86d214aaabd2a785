import type { GlElement } from './element.js';

/** Registers a tag, unless another copy of the library has. */
export function define(tag: string, element: typeof GlElement): void {
  element.registered = element;
  if (globalThis.customElements && !customElements.get(tag)) customElements.define(tag, element);
}
