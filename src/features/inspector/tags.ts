import type { GlElement } from '../../core/dom/element.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { elementOf } from '../export/trace/capture.js';

export interface Tag {
  element: Element;
  /** 1 for the scene. */
  level: number;
}

export const parentOf = (element: Element): Element | null => (element as Partial<GlElement>).host ?? null;

/** A scene's tags in the order of the tree, whatever components and shadow roots they are in. */
export function listTags(scene: GlScene): Tag[] {
  const children = new Map<Element | null, Set<Element>>();
  const add = (element: Element | undefined): void => {
    if (!element || (element as GlElement).scene !== scene) return;
    const parent = parentOf(element);
    if (!children.get(parent)?.add(element)) children.set(parent, new Set([element]));
  };
  for (const element of scene.querySelectorAll('*')) add(element);
  for (const node of scene.graph.hierarchy.nodes) {
    const element = node && elementOf(node.owner);
    if (element && !scene.contains(element)) for (const each of [element, ...element.children]) add(each);
  }
  const tags: Tag[] = [];
  for (let stack = [{ element: scene as Element, level: 1 }], tag; (tag = stack.pop());) {
    const level = tag.level + 1;
    tags.push(tag);
    for (const element of [...(children.get(tag.element) ?? [])].reverse()) stack.push({ element, level });
  }
  return tags;
}

/** Returns a test of whether a tag is the chosen one or inside it. A `<gl-uniform>` and the like stand for their parent. */
export function within(selected: Element): (element: Element | null | undefined) => boolean {
  const top = 'sceneNode' in selected ? selected : parentOf(selected);
  return (element) => {
    while (element && element !== top) element = parentOf(element);
    return !!element;
  };
}
