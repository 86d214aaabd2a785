import type { ResolvedMaterial } from '../../core/render/material.js';
import { RenderItem } from '../../core/render/render-item.js';
import type { InstanceValues } from '../../core/scene/instance-data.js';
import type { SceneNode } from '../../core/scene/node.js';
import { idOf } from '../../core/scene/types.js';
import { shareShader } from './shared-shader.js';
import { canMerge, primitiveOf, type VertexPool } from './vertex-pool.js';

const NONE: readonly never[] = [];

/** A render item, with what decides which others it can share a draw call with. */
export class BatchableItem extends RenderItem {
  /** Whether it joins a batch by a copy of its vertices, rather than as an instance. */
  readonly merges: boolean = false;
  /** Tells apart the textures of one merged batch. */
  readonly mapKey: string = '';
  /** The material of its batch. It is the item's own, unless an author's shader had to be changed to be shared. */
  readonly batchMaterial: ResolvedMaterial | undefined;

  // Copies of what a merged batch needs, so that making one reads no other object of this shape's.
  readonly colored: boolean = false;
  firstVertex = 0;
  /** From `firstVertex`. */
  indices: readonly number[] = NONE;
  /** Where those were last put in the index list. */
  firstIndex = 0;
  #mapIndex: number | undefined;

  /** `alike` holds an item for each way of batching met so far, so that thousands can share its key and material. */
  constructor(node: SceneNode, alike: Map<string, BatchableItem>) {
    super(node);
    const { material, geometry } = this;
    if (!material?.program || geometry.unbatched || geometry.instances || node.projective) return;
    const { program, maps, state, stateChanges, chunks } = material;
    // Merging would shift the gl_VertexID of an author's vertex shader.
    if (program.vertex || !chunks.every(isBatchable) || !stateChanges.every(isBatchable)) return;
    const shared =
      program.fragment && canMerge(geometry, false) ? shareShader(node, program.fragment) : undefined;
    if (program.fragment && !shared) return;

    if (maps.length) this.mapKey = JSON.stringify(maps.map((map) => [idOf(map.source), map.sampling]));
    this.merges = maps.length < 2 && canMerge(geometry, maps.length > 0);
    this.colored = !!geometry.attributes.color;
    // All that decides how a shape is drawn, apart from what is in the instance data.
    const key = [
      this.merges ? primitiveOf(geometry.mode) : idOf(geometry) + this.mapKey,
      ...Object.values(state),
      ...[...chunks, ...stateChanges].map(idOf),
      material.batchKey,
      maps.some(({ sampling }) => sampling.straight),
      shared?.key,
    ].join();
    const kind = `${key} ${material.queue} ${material.faint} ${this.mapKey}`;
    const first = alike.get(kind);
    if (!first) alike.set(kind, this);
    this.key = first?.key ?? key;
    this.batchMaterial = first?.batchMaterial ?? shared?.convert(material) ?? material;
    if (!shared) {
      this.material = this.batchMaterial;
      node.lastGoodProgram = this.material.program!;
    }
    node.instanceValues = declaredValues(this.batchMaterial);
    node.graph!.instances.writeDeclared(node);
  }

  /** `mapIndex` is the number of the shape's texture within its batch, or -1. */
  enterPool(pool: VertexPool, mapIndex: number): void {
    if (mapIndex === this.#mapIndex) return;
    this.#mapIndex = mapIndex;
    ({ start: this.firstVertex, indices: this.indices } = pool.place(this.node.row, this.geometry, mapIndex));
  }
}

const isBatchable = ({ batchable }: { batchable?: boolean }): boolean => !!batchable;

const declared = new WeakMap<ResolvedMaterial, InstanceValues[] | null>();

function declaredValues(material: ResolvedMaterial): InstanceValues[] | null {
  if (!declared.has(material)) {
    const values = material.chunks.flatMap(({ instanceValues }) => instanceValues ?? []);
    declared.set(material, values.length ? values : null);
  }
  return declared.get(material)!;
}
