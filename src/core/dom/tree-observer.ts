import type { GlElement } from './element.js';
import { flatParent, isContainer } from './flat-tree.js';
import { theme } from './hooks.js';
import { isUniformAttribute } from './uniform-set.js';
import { EVERYTHING } from './watch-node.js';

const SHADER_HOLDERS = 'script,pre';

/** One observer for the insides of all scenes. It holds none of them alive. */
let treeObserver: MutationObserver | undefined;

/** Fires `change` when children come or go in a shadow root, where one may have been a slot. */
export const shadowTrees = new EventTarget();

export function observeTree(element: Element): void {
  (treeObserver ??= new MutationObserver(readTreeMutations)).observe(element, EVERYTHING);
}

const holdsShader = (node: Node): boolean =>
  !isContainer(node) &&
  node.nodeType === Node.ELEMENT_NODE &&
  ((node as Element).matches(SHADER_HOLDERS) || !!(node as Element).querySelector(SHADER_HOLDERS));

function anyHoldsShader(nodes: NodeList): boolean {
  for (let i = 0; i < nodes.length; i++) if (holdsShader(nodes[i])) return true;
  return false;
}

function checkAttribute(element: Element, name: string): void {
  const { propertyNames } = element.constructor as Partial<typeof GlElement>;
  if (propertyNames?.has(name) === false && element.hasAttribute(name))
    (element as GlElement).checkAttribute(name);
}

function readTreeMutations(records: MutationRecord[]): void {
  let restyled = false;
  for (const record of records) {
    const { target, attributeName } = record;
    const inContainer = isContainer(target);
    if (attributeName) {
      checkAttribute(target as Element, attributeName);
      restyled ||=
        attributeName === 'class' || attributeName === 'style' || attributeName.startsWith('data-');
      if (inContainer && isUniformAttribute(attributeName)) target.readUniformAttributes();
      if (inContainer) continue;
    }
    const { addedNodes, removedNodes } = record;
    // A slot that is removed tells no one.
    if (record.type === 'childList' && target.getRootNode() !== target.ownerDocument)
      shadowTrees.dispatchEvent(new Event('change'));
    let element = target.nodeType === Node.ELEMENT_NODE ? (target as Element) : target.parentElement;
    const moved = anyHoldsShader(addedNodes) || anyHoldsShader(removedNodes);
    if (!moved && (inContainer || !element?.closest(SHADER_HOLDERS))) continue;
    while (element && !isContainer(element)) element = flatParent(element);
    element?.requestUpdate();
  }
  if (restyled) theme.value?.refresh();
}

/** Acts now on the mutations that the observer has yet to deliver. */
export function takeTreeMutations(): void {
  const records = treeObserver?.takeRecords();
  if (records?.length) readTreeMutations(records);
}
