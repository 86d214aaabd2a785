import type { GlElement } from './element.js';
import { flatParent, isContainer } from './flat-tree.js';
import { doubtPlacements } from './placement.js';
import type { Task } from './task.js';
import { refreshThemes } from '../../features/theme/theme.js';
import { isUniformAttribute } from './uniform-set.js';

const EVERYTHING: MutationObserverInit = {
  attributes: true,
  characterData: true,
  childList: true,
  subtree: true,
};
const SHADER_HOLDERS = 'script,pre';

/** One observer for the insides of all scenes. It holds none of them alive. */
let treeObserver: MutationObserver | undefined;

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
    if (record.type === 'childList' && target.getRootNode() !== target.ownerDocument) doubtPlacements();
    let element = target.nodeType === Node.ELEMENT_NODE ? (target as Element) : target.parentElement;
    const moved = anyHoldsShader(addedNodes) || anyHoldsShader(removedNodes);
    if (!moved && (inContainer || !element?.closest(SHADER_HOLDERS))) continue;
    while (element && !isContainer(element)) element = flatParent(element);
    element?.requestUpdate();
  }
  if (restyled) refreshThemes();
}

interface Watch {
  observer: MutationObserver;
  listeners: Set<() => void>;
}

const watches = new Map<Node, Watch>();

const notify = ({ listeners }: Watch): void =>
  [...listeners].forEach((listener) => listeners.has(listener) && listener());

/** Calls back when a node outside our tags changes. All who watch a node share one observer, and its options. */
export function watchNode(
  task: Pick<Task<unknown>, 'onStop'>,
  node: Node,
  listener: () => void,
  options = EVERYTHING,
): void {
  if (!watches.has(node)) {
    const created: Watch = { observer: new MutationObserver(() => notify(created)), listeners: new Set() };
    created.observer.observe(node, options);
    watches.set(node, created);
  }
  const { observer, listeners } = watches.get(node)!;
  listeners.add(listener);
  task.onStop(() => {
    listeners.delete(listener);
    if (listeners.size) return;
    observer.disconnect();
    watches.delete(node);
  });
}

/** Acts now on the mutations that observers have yet to deliver. */
export function takeMutations(): void {
  const records = treeObserver?.takeRecords();
  if (records?.length) readTreeMutations(records);
  for (const watch of watches.values()) if (watch.observer.takeRecords().length) notify(watch);
}
