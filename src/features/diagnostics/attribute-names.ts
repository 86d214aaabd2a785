import { nearestName } from './nearest.js';
import type { GlElement } from '../../core/dom/element.js';
import { warnOnce } from './warn-once.js';

/** Uniforms, and names that belong to HTML or a framework, which could lie a letter or two from one of ours. */
const OTHERS = /^([a-z][-_]|(aria|data|hx|ng|uniform)-|ref$)|[^\w-]|^_/;

/** By class, and then by attribute. */
const suggestions = new WeakMap<object, Map<string, string | undefined>>();

function suggest(element: GlElement, name: string): string | undefined {
  // A property of that name is the browser's or a subclass's.
  if (OTHERS.test(name) || name in element) return undefined;
  const nearest = nearestName(name, (element.constructor as typeof GlElement).observedAttributes);
  return nearest === name ? undefined : nearest;
}

/** Warns of an attribute that does nothing, if it is near to one that would. */
export function checkAttributeName(element: GlElement, name: string): void {
  const kind = element.constructor as typeof GlElement;
  let known = suggestions.get(kind);
  if (!known) suggestions.set(kind, (known = new Map()));
  if (!known.has(name)) known.set(name, suggest(element, name));
  const right = known.get(name);
  if (!right) return;
  // A server writes a camelCase binding as an attribute, and the framework then assigns the property.
  const property = kind.propertyNames.get(right);
  if (property?.toLowerCase() === name && element.parsed?.[property] !== undefined) return;
  warnOnce(element, `has no attribute ${name}. Did you mean ${right}?`);
}
