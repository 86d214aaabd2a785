import type { Layer } from '../scene/layer.js';
import type { Roster } from '../scene/roster.js';
import { Item } from './item.js';
import type { VertexPool } from './vertex-pool.js';

/** An item for each of a stage's rows. Those that are up to date are told by numbers alone, and never read. */
export class Items {
  readonly #roster: Roster;
  readonly #pool: VertexPool;
  /** Missing where there is nothing to draw. */
  readonly #items: (Item | undefined)[] = [];
  /** Of the node that each row's item was made for; 0 if it is to be made again. */
  readonly #revisions: number[] = [];

  constructor(roster: Roster, pool: VertexPool) {
    this.#roster = roster;
    this.#pool = pool;
  }

  /** Call before `list`, whenever the roster has made its lists again. */
  dropOutdated(): void {
    const { rows, rowRevisions } = this.#roster;
    const revisions = this.#revisions;
    for (let row = 0; row < rowRevisions.length; row++) {
      if (revisions[row] === rowRevisions[row]) continue;
      revisions[row] = 0;
      const item = this.#items[row];
      // A shape that is only hidden keeps its buffers and program.
      if (item && item.node === rows.nodes[row]) continue;
      this.#pool.free(row);
      item?.release();
      this.#items[row] = undefined;
    }
  }

  /** A layer's items in document order, all made again if `restyled`. */
  list({ rows }: Layer, restyled: boolean): Item[] {
    const { rowRevisions, rows: slots } = this.#roster;
    const items = this.#items;
    const alike = new Map<string, Item>();
    const drawn = new Array<Item>(rows.length);
    let count = 0;
    for (const row of rows) {
      if (restyled || !this.#revisions[row]) {
        items[row]?.release();
        const item = new Item(slots.nodes[row]!, alike);
        items[row] = item.look && item;
        this.#revisions[row] = rowRevisions[row];
      }
      if (items[row]) drawn[count++] = items[row];
    }
    drawn.length = count;
    return drawn;
  }

  release(): void {
    for (const item of this.#items) item?.release();
  }
}
