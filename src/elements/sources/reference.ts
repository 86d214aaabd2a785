import { refuse } from '../../values/text.js';
import type { Task } from '../base/task.js';
import { watchNode } from './mutations.js';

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

export function findById(from: Element, reference: string): Element {
  const found = (from.getRootNode() as Document | ShadowRoot).getElementById?.(reference.slice(1));
  if (!found) throw new Error(`no element has the id ${reference}`);
  return found;
}

/** Calls back whenever another element, or none, answers to an `#id`. */
export function watchId<T>(task: Task<T>, reference: string, listener: () => void): void {
  const root = task.element.getRootNode() as Document | ShadowRoot;
  const find = (): Element | null => root.getElementById(reference.slice(1));
  let current = find();
  const check = (): void => {
    if (current !== (current = find())) listener();
  };
  watchNode(task, root, check, { childList: true, subtree: true, attributeFilter: ['id'] });
}

/** Starts a task on the element referred to, and again whenever that is another one. */
export function followElement<T>(
  task: Task<T>,
  reference: Reference,
  use: (element: Element, task: Task<T>) => void,
): void {
  if (isElement(reference)) return use(reference, task);
  const start = (): void => task.branch((branch) => use(findById(task.element, reference), branch));
  watchId(task, reference, start);
  start();
}
