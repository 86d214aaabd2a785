import type { Gpu } from '../../core/gl/gpu.js';
import { VertexData, type Geometry } from '../../core/scene/geometry.js';
import type { Texture } from '../../core/scene/texture-source.js';
import { DrawCall } from '../../core/render/draw-call.js';
import { IndexList } from './index-list.js';
import type { RenderItem } from '../../core/render/render-item.js';
import { OPAQUE } from '../../core/render/material.js';
import { SharedBatch } from './batch.js';
import { MIN_SHARING_SHAPES } from './shared-shader.js';
import { primitiveOf, type VertexPool } from './vertex-pool.js';

/** Every WebGL2 GPU has 16 texture units; the rest are for tables and shadows. */
const MAX_MAPS_PER_BATCH = 8;

/** Cuts shapes, in the order given, into as few draw calls as keep that order. */
export class DrawList {
  drawCalls: DrawCall[] = [];
  readonly #gpu: Gpu;
  readonly #pool: VertexPool;
  readonly #indices = new IndexList();
  /** By what they draw, so that the next cut takes them over with their programs and buffers. */
  #batches = new Map<string, DrawCall[]>();
  #spares = new Map<string, DrawCall[]>();

  constructor(gpu: Gpu, pool: VertexPool) {
    this.#gpu = gpu;
    this.#pool = pool;
  }

  cut(items: readonly RenderItem[]): void {
    [this.#spares, this.#batches] = [this.#batches, this.#spares];
    this.drawCalls = [];
    this.#indices.rewind(items.length);
    // A batch's program takes longer to compile, which is not worth it for one shape unless it is there already.
    const lone = items.length === 1 && !this.#spares.size;
    for (let at = 0; at < items.length;) {
      const lead = items[at];
      if (lone) this.drawCalls.push(items[at++].alone(this.#gpu));
      else if (lead.sharing) at = this.#share(items, at);
      else if (lead.merges) at = this.#merge(items, at);
      else if (lead.key && items[at + 1]?.key === lead.key) at = this.#instance(items, at);
      else this.drawCalls.push(items[at++].alone(this.#gpu));
    }
    for (const spares of this.#spares.values()) for (const spare of spares) spare.release();
    this.#spares.clear();
  }

  #batch(key: string, lead: RenderItem, create: () => DrawCall): DrawCall {
    const batch = this.#spares.get(key)?.pop() ?? create();
    batch.node = lead.node;
    if (!this.#batches.get(key)?.push(batch)) this.#batches.set(key, [batch]);
    this.drawCalls.push(batch);
    return batch;
  }

  #share(items: readonly RenderItem[], at: number): number {
    let end = at;
    while (items[end]?.key === items[at].key) end++;
    const members = items.slice(at, end);
    if (members.length < MIN_SHARING_SHAPES) {
      for (const member of members) this.drawCalls.push(member.alone(this.#gpu));
    } else {
      this.#merge(items, at);
      (this.drawCalls.at(-1) as SharedBatch).members = members;
    }
    return end;
  }

  #merge(items: readonly RenderItem[], at: number): number {
    const lead = items[at];
    const indices = this.#indices;
    const first = indices.length;
    const mode = primitiveOf(lead.geometry.mode);
    const mapKeys: string[] = [];
    const maps: Texture[] = [];
    let colored = false;
    let opaque = true;
    for (; at < items.length && items[at].key === lead.key; at++) {
      const item = items[at];
      const { mapKey, material } = item;
      let slot = mapKey ? mapKeys.indexOf(mapKey) : -1;
      if (mapKey && slot < 0) {
        if (maps.length === MAX_MAPS_PER_BATCH) break;
        slot = mapKeys.push(mapKey) - 1;
        maps.push(material!.maps[0]);
      }
      colored ||= item.colored;
      opaque &&= material!.queue === OPAQUE;
      item.enterPool(this.#pool, slot);
      if (mode === 'triangles') indices.skipTo(item.firstIndex);
      item.firstIndex = indices.length;
      indices.append(item.firstVertex, item.indices);
    }
    const { geometry } = this.#batch([lead.key, colored, opaque, ...mapKeys].join(), lead, () => {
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
      if (lead.sharing) return new SharedBatch(this.#gpu, lead, merged);
      const material = { ...lead.material!, maps };
      if (opaque && !maps.length) material.state = { ...material.state, blend: 'none' };
      return new DrawCall(this.#gpu, lead.node, material, merged, 'merged');
    });
    geometry.first = first;
    geometry.count = indices.length - first;
    return at;
  }

  #instance(items: readonly RenderItem[], at: number): number {
    const lead = items[at];
    const batch = this.#batch(lead.key, lead, () => {
      const row = { data: new VertexData(new Float32Array()), size: 1, divisor: 1 };
      const geometry = { ...lead.geometry, attributes: { ...lead.geometry.attributes, row } };
      return new DrawCall(this.#gpu, lead.node, lead.material!, geometry, 'instanced');
    });
    batch.instances = [];
    for (; at < items.length && items[at].key === lead.key; at++) batch.instances.push(items[at].node);
    return at;
  }
}
