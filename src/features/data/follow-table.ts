import type { GlElement } from '../../core/dom/element.js';
import { followElement } from '../../core/dom/follow-element.js';
import { isElement, isId, type Reference } from '../../core/dom/reference.js';
import type { Task } from '../../core/dom/task.js';
import type { GlData } from './gl-data.js';
import type { Table } from './table.js';

/** Follows the `<gl-data>` that is referred to, and publishes what `use` makes of its table whenever that changes. */
export function watchTable<T>(task: Task<T>, reference: Reference, use: (table: Table) => T): void {
  if (!isElement(reference) && !isId(reference))
    throw new Error(
      `"${reference.slice(0, 60)}" is not the #id of a <gl-data>; give a file to that tag's src`,
    );
  followElement(task, reference, (element, branch) => {
    const data = element as GlData;
    if (data.localName !== 'gl-data')
      throw new Error(`it must refer to a <gl-data>, not to a <${data.localName}>`);
    // Once it has been upgraded it is placed, which starts this again.
    if (!data.listeners) return;
    const publish = (): void => {
      // A table with no columns is waiting for its first rows.
      branch.publish(data.table?.names.length ? use(data.table) : null);
      if (data.loading) branch.wait();
    };
    void data.current;
    data.listeners.add(publish);
    branch.onStop(() => data.listeners.delete(publish));
    publish();
  });
}

/** For an element's `build`: the table that its `data` refers to. The element is built again when that changes. */
export const followTable = (element: GlElement, reference: Reference | undefined): Table | undefined =>
  element.follow<Table>('data', reference, (task) => watchTable(task, reference!, (table) => table)) ??
  undefined;
