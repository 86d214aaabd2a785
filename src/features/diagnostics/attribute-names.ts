import type { GlElement } from '../../core/dom/element.js';
import { SHADER_KINDS } from '../../core/dom/shader-input.js';
import { nearestName } from './nearest.js';
import { warnOnce } from './warn-once.js';

/** By class, and then by attribute. */
const suggestions = new WeakMap<object, Map<string, string | undefined>>();

function suggest(element: GlElement, name: string): string | undefined {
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

const TYPES = SHADER_KINDS.map((kind) => `x-shader/x-${kind}`);

/** Warns of a `<script>` or `<pre>` whose `slot` or `type` is near to one that names a stage. */
export function checkShaderHolder(element: GlElement, holder: Element): void {
  const attribute = holder.slot ? 'slot' : 'type';
  const given = holder.getAttribute(attribute) ?? '';
  const meant = nearestName(given, holder.slot ? SHADER_KINDS : TYPES);
  if (meant)
    element.warn(`has a <${holder.localName}> with ${attribute}="${given}"; did you mean "${meant}"?`);
}
