import type { Gpu } from '../../core/gl/gpu.js';
import type { DrawCall } from '../../core/render/draw-call.js';
import type { Batcher, DrawList } from '../../core/render/hooks.js';
import { OPAQUE } from '../../core/render/material.js';
import { VertexData, type Geometry } from '../../core/scene/geometry.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { Batch } from './batch.js';
import { BatchableItem } from './batchable-item.js';
import { IndexList } from './index-list.js';
import { primitiveOf, VertexPool } from './vertex-pool.js';

/** Every WebGL2 GPU has 16 texture units; the rest are for instance data and lighting. */
const MAX_MAPS_PER_BATCH = 8;
/** With fewer shapes under an author's shader, the calls saved are not worth a second program. */
const MIN_SHARING_SHAPES = 32;

/** Groups shapes, in the order given, into as few draw calls as keep that order. */
class BatchedDrawList implements DrawList {
  readonly #gpu: Gpu;
  readonly #pool: VertexPool;
  readonly #indices = new IndexList();
  #drawCalls: DrawCall[] = [];
  /** By what they draw, so that the next update takes them over with their programs and buffers. */
  #batches = new Map<string, Batch[]>();
  #spares = new Map<string, Batch[]>();

  constructor(gpu: Gpu, pool: VertexPool) {
    this.#gpu = gpu;
    this.#pool = pool;
  }

  update(items: readonly BatchableItem[]): readonly DrawCall[] {
    [this.#spares, this.#batches] = [this.#batches, this.#spares];
    this.#drawCalls = [];
    this.#indices.rewind(items.length);
    // A batch's program takes longer to compile, which is not worth it for one shape unless it is there already.
    const lone = items.length === 1 && !this.#spares.size;
    for (let at = 0; at < items.length;) {
      const { key, merges, material } = items[at];
      if (lone || !key || (!merges && items[at + 1]?.key !== key))
        this.#drawCalls.push(items[at++].alone(this.#gpu));
      else if (material!.fragment) at = this.#share(items, at);
      else at = merges ? this.#merge(items, at) : this.#instance(items, at);
    }
    for (const spares of this.#spares.values()) for (const spare of spares) spare.release();
    this.#spares.clear();
    return this.#drawCalls;
  }

  #addBatch(key: string, lead: BatchableItem, create: () => Batch): Batch {
    const batch = this.#spares.get(key)?.pop() ?? create();
    batch.node = lead.node;
    if (!this.#batches.get(key)?.push(batch)) this.#batches.set(key, [batch]);
    this.#drawCalls.push(batch);
    return batch;
  }

  // Each of these takes the run of items that starts at `at`, and returns where it ends.

  #share(items: readonly BatchableItem[], at: number): number {
    const members = runAt(items, at);
    if (members.length < MIN_SHARING_SHAPES) {
      for (const member of members) this.#drawCalls.push(member.alone(this.#gpu));
    } else {
      this.#merge(items, at);
      (this.#drawCalls.at(-1) as Batch).members = members;
    }
    return at + members.length;
  }

  #merge(items: readonly BatchableItem[], at: number): number {
    const lead = items[at];
    const indices = this.#indices;
    const first = indices.length;
    const mode = primitiveOf(lead.geometry.mode);
    const mapKeys: string[] = [];
    const maps: Texture[] = [];
    let colored = false;
    let opaque = !lead.material!.fragment;
    for (; at < items.length && items[at].key === lead.key; at++) {
      const item = items[at];
      const { mapKey, material } = item;
      let mapIndex = mapKey ? mapKeys.indexOf(mapKey) : -1;
      if (mapKey && mapIndex < 0) {
        if (maps.length === MAX_MAPS_PER_BATCH) break;
        mapIndex = mapKeys.push(mapKey) - 1;
        maps.push(material!.maps[0]);
      }
      colored ||= item.colored;
      opaque &&= material!.queue === OPAQUE;
      item.enterPool(this.#pool, mapIndex);
      if (mode === 'triangles') indices.skipTo(item.firstIndex);
      item.firstIndex = indices.length;
      indices.append(item.firstVertex, item.indices);
    }
    const { geometry } = this.#addBatch([lead.key, colored, opaque, ...mapKeys].join(), lead, () => {
      // What no shape in the batch needs is left out of its program and state.
      const attributes = { ...this.#pool.attributes, ...(!colored && { color: undefined }) };
      const merged: Geometry = {
        mode,
        attributes,
        indices: indices.data,
        vertexCount: 0,
        first: 0,
        count: 0,
      };
      const material = { ...lead.batchMaterial!, maps };
      if (opaque && !maps.length) material.state = { ...material.state, blend: 'none' };
      return new Batch(this.#gpu, lead.node, material, merged, 'merged');
    });
    geometry.first = first;
    geometry.count = indices.length - first;
    return at;
  }

  #instance(items: readonly BatchableItem[], at: number): number {
    const lead = items[at];
    const batch = this.#addBatch(lead.key, lead, () => {
      const row = { data: new VertexData(new Float32Array()), size: 1, divisor: 1 };
      const geometry = { ...lead.geometry, attributes: { ...lead.geometry.attributes, row } };
      return new Batch(this.#gpu, lead.node, lead.batchMaterial!, geometry, 'instanced');
    });
    batch.members = runAt(items, at);
    return at + batch.members.length;
  }
}

/** The items from `at` on that have the same key. */
function runAt(items: readonly BatchableItem[], at: number): BatchableItem[] {
  let end = at;
  while (items[end]?.key === items[at].key) end++;
  return items.slice(at, end);
}

/** Small shapes are merged into one vertex buffer, and larger ones with the same geometry are instanced. */
export function createBatcher(gpu: Gpu): Batcher {
  const pool = new VertexPool();
  return {
    itemFactory() {
      const alike = new Map<string, BatchableItem>();
      return (node) => new BatchableItem(node, alike);
    },
    createDrawList: () => new BatchedDrawList(gpu, pool),
    freeRow: (row) => pool.free(row),
  };
}
