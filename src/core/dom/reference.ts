import { refuse } from '../values/text.js';

/** `#id`, other text, or the element itself. */
export type Reference = string | Element;

export const isElement = (value: unknown): value is Element => (value as Node | null)?.nodeType === 1;

export function parseReference(value: unknown): Reference | undefined {
  if (isElement(value)) return value;
  if (value instanceof URL) return value.href;
  if (typeof value !== 'string') refuse(value, 'is neither text nor an element');
  return value.trim() || undefined;
}

export const isId = (reference: unknown): reference is `#${string}` =>
  typeof reference === 'string' && /^#\S+$/.test(reference);

export const resolveUrl = (url: string, element: Element): string => new URL(url, element.baseURI).href;
