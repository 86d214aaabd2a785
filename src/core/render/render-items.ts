import type { RenderPass } from '../scene/render-pass.js';
import type { RenderLists } from '../scene/render-lists.js';
import { RenderItem } from './render-item.js';
import type { VertexPool } from '../../features/batching/vertex-pool.js';

/** An item for each of a stage's rows. Those that are up to date are told by numbers alone, and never read. */
export class RenderItems {
  readonly #lists: RenderLists;
  readonly #pool: VertexPool;
  /** Missing where there is nothing to draw. */
  readonly #items: (RenderItem | undefined)[] = [];
  /** Of the node that each row's item was made for; 0 if it is to be made again. */
  readonly #revisions: number[] = [];

  constructor(lists: RenderLists, pool: VertexPool) {
    this.#lists = lists;
    this.#pool = pool;
  }

  /** Call before `list`, whenever the roster has made its lists again. */
  dropOutdated(): void {
    const { rows, rowRevisions } = this.#lists;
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
  list({ rows }: RenderPass, restyled: boolean): RenderItem[] {
    const { rowRevisions, rows: slots } = this.#lists;
    const items = this.#items;
    const alike = new Map<string, RenderItem>();
    const drawn = new Array<RenderItem>(rows.length);
    let count = 0;
    for (const row of rows) {
      if (restyled || !this.#revisions[row]) {
        items[row]?.release();
        const item = new RenderItem(slots.nodes[row]!, alike);
        items[row] = item.material && item;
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
