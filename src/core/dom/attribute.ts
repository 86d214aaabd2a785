import type { GlElement } from './element.js';

/** Turns an attribute's text, or a rich value, into what the property returns. Throws if it cannot. */
export type Parser<T> = (value: unknown) => T;

/** The names of all our tags' properties, whichever tag has them. */
export const knownProperties = new Set(['uniforms']);

export const attributeName = (property: string): string => property.replace(/[A-Z]/g, '-$&').toLowerCase();

/**
 * Observes the attributes for properties that have accessors of their own. Lit is not told of them, because
 * it would read every one of every element as it first updates.
 */
export function observeAttributes(element: typeof GlElement, ...properties: string[]): void {
  if (!Object.hasOwn(element, 'propertyNames')) element.propertyNames = new Map(element.propertyNames);
  for (const property of properties) {
    const name = attributeName(property);
    element.propertyNames.set(name, property);
    knownProperties.add(property).add(name);
    // Frameworks assign a property if there is one of the name bound, and otherwise lose `false` and objects
    // on the way to an attribute. With no getter, Vue has no type to turn `undefined` into.
    if (name !== property) {
      Object.defineProperty(element.prototype, name, {
        configurable: true,
        set(this: Record<string, unknown>, value: unknown) {
          this[property] = value;
        },
      });
    }
  }
}

/**
 * Declares a live attribute and its property. Either takes text or a rich value; `null`, `undefined` and a
 * bad value give the default. A change has the element built again before the next frame.
 */
export function attribute<T>(
  parse: Parser<T>,
  fallback?: T,
): (prototype: GlElement, property: string) => void {
  return (prototype, property) => {
    observeAttributes(prototype.constructor as typeof GlElement, property);
    Object.defineProperty(prototype, property, {
      configurable: true,
      get(this: GlElement) {
        return this.parsed?.[property] ?? fallback;
      },
      set(this: GlElement, value: unknown) {
        (this.parsed ??= {})[property] = this.read(property, value, parse);
        this.requestUpdate();
      },
    });
  };
}
