import { Hook } from '../hook.js';
import { attribute } from './attribute.js';
import type { GlElement } from './element.js';
import type { GlNode } from './node.js';

/** Parses one of an element's state attributes, if one is named, and gives its node the state that they describe. */
export const renderState = new Hook<(element: GlNode, property?: string, value?: unknown) => void>(
  'render-state',
);

/** Declares an attribute that the render state feature parses and applies. The first value fetches that feature. */
export function stateAttribute(prototype: GlElement, property: string): void {
  attribute(String)(prototype, property);
  Object.defineProperty(prototype, property, {
    set(this: GlNode, value: unknown) {
      // Frameworks assign `undefined` for no value, which is no reason to fetch anything.
      if ((value ?? this.parsed?.[property] ?? renderState.value) === undefined) return;
      (this.parsed ??= {})[property] = value;
      renderState.use((assign) => assign(this, property, value));
    },
  });
}
