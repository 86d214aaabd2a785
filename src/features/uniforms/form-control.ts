import type { Task } from '../../core/dom/task.js';
import { watchNode } from '../../core/dom/watch-node.js';

/** What a script changes a control through. None of these fires an event. */
const WRITERS = 'value valueAsNumber valueAsDate checked selected selectedIndex stepUp stepDown'.split(' ');

const listeners = new WeakMap<Element, Set<() => void>>();

function descriptorOf(holder: object | null, name: string): PropertyDescriptor | undefined {
  if (!holder) return undefined;
  return Object.getOwnPropertyDescriptor(holder, name) ?? descriptorOf(Object.getPrototypeOf(holder), name);
}

/** Wraps this one element's setters and methods. They stay wrapped, since a framework may wrap them in turn. */
function wrapWriters(element: Element, told: Set<() => void>): void {
  for (const name of WRITERS) {
    const descriptor = descriptorOf(element, name);
    const write: unknown = descriptor?.set ?? descriptor?.value;
    if (typeof write !== 'function' || !descriptor!.configurable) continue;
    const wrapped = (...values: unknown[]): void => {
      write.apply(element, values);
      for (const listener of told) listener();
    };
    Object.defineProperty(element, name, {
      ...descriptor,
      [descriptor!.set ? 'set' : 'value']: wrapped,
      enumerable: false,
    });
  }
}

function watchWrites(task: Task<unknown>, elements: Iterable<Element>, listener: () => void): void {
  for (const element of elements) {
    if (!listeners.has(element)) wrapWriters(element, listeners.set(element, new Set()).get(element)!);
    const told = listeners.get(element)!;
    told.add(listener);
    task.onStop(() => told.delete(listener));
  }
}

/** Passes on a form control's value, whether the visitor, a script or the browser changes it. */
export function followControl(element: Element, task: Task<unknown>): void {
  const control = element as HTMLInputElement;
  const root = control.getRootNode() as Document | ShadowRoot;
  const isRadio = control.type === 'radio';
  let last: unknown;
  const read = (): void => {
    const value = /checkbox|radio/.test(control.type) ? control.checked : control.value;
    // An object may have been changed in place.
    if (value !== last || (typeof value !== 'string' && typeof value !== 'boolean'))
      task.publish((last = value));
  };
  // A select changes through its options, and a radio button through the others of its group.
  const watchParts = (): void => {
    const parts = isRadio
      ? root.querySelectorAll(`input[name="${CSS.escape(control.name)}"]`)
      : control.querySelectorAll('option');
    task.branch((branch) => watchWrites(branch, [control, ...parts], read));
    read();
  };
  task.listen(control, 'input change', read);
  watchNode(task, control, watchParts);
  if (isRadio) {
    task.listen(root, 'change', read);
    watchNode(task, root, watchParts, { childList: true, subtree: true, attributeFilter: ['id'] });
  }
  // A form is reset, and a page that Back returns to has its controls restored, only after these events.
  const readSoon = (): unknown => setTimeout(read);
  if (control.form) task.listen(control.form, 'reset', readSoon);
  task.listen(control.ownerDocument.defaultView!, 'pageshow', readSoon);
  watchParts();
}
