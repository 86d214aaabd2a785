import type { RenderLists } from '../scene/render-lists.js';
import type { RenderPass } from '../scene/render-pass.js';
import type { Batcher } from './hooks.js';
import type { RenderItem } from './render-item.js';

/** An item for each of a scene's rows. Those that are up to date are told by numbers alone, and are never read. */
export class RenderItems {
  readonly #lists: RenderLists;
  readonly #batcher: Batcher;
  /** Missing where there is nothing to draw. */
  readonly #items: (RenderItem | undefined)[] = [];
  /** Of the node that each row's item was made for; 0 if it is to be made again. */
  readonly #revisions: number[] = [];

  constructor(lists: RenderLists, batcher: Batcher) {
    this.#lists = lists;
    this.#batcher = batcher;
  }

  /** Call before `list`, whenever the render lists have been made again. */
  dropOutdated(): void {
    const { rows, rowRevisions } = this.#lists;
    const revisions = this.#revisions;
    for (let row = 0; row < rowRevisions.length; row++) {
      // The revision is 0 for a hidden shape as well as for a free row.
      if (revisions[row] === rowRevisions[row] && (revisions[row] || !this.#items[row])) continue;
      revisions[row] = 0;
      const item = this.#items[row];
      // A shape that is only hidden keeps its buffers and program.
      if (item && item.node === rows.nodes[row]) continue;
      this.#batcher.freeRow?.(row);
      item?.release();
      this.#items[row] = undefined;
    }
  }

  /** A pass's items in document order. With `afresh`, all are made again. */
  list({ rows }: RenderPass, afresh: boolean): RenderItem[] {
    const {
      rowRevisions,
      rows: { nodes },
    } = this.#lists;
    const items = this.#items;
    const createItem = this.#batcher.itemFactory();
    const drawn = new Array<RenderItem>(rows.length);
    let count = 0;
    for (const row of rows) {
      if (afresh || !this.#revisions[row]) {
        items[row]?.release();
        const item = createItem(nodes[row]!);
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
