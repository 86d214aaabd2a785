import type { Gpu } from '../gl/gpu.js';
import type { Geometry } from '../scene/geometry.js';
import type { SceneNode } from '../scene/node.js';
import { idOf } from '../scene/types.js';
import { DrawCall } from './draw-call.js';
import { overlapOf } from './faint.js';
import { castsShadow, resolveMaterial, type ResolvedMaterial } from './material.js';
import { sharingOf, type Sharing } from '../../features/batching/shared-shader.js';
import { canMerge, primitiveOf, type VertexPool } from '../../features/batching/vertex-pool.js';

const NONE: readonly never[] = [];

/** What the renderer knows of one node's shape, as of one revision of the node. */
export class RenderItem {
  /** Missing if there is nothing to draw. */
  readonly material: ResolvedMaterial | undefined;
  readonly geometry: Geometry;
  /** Neighbours with the same key can share a draw call; empty for none. */
  readonly key: string = '';
  /** Whether it joins a batch by its vertices, rather than as an instance. */
  readonly merges: boolean = false;
  /** Tells apart the textures of one merged batch. */
  readonly mapKey: string = '';
  /** Set if it can be merged in spite of an author's shader. */
  readonly sharing: Sharing | undefined;
  // Copies of what a merged batch needs, so that cutting one reads no other object of this shape's.
  readonly colored: boolean = false;
  /** How many times it may paint a pixel faintly. */
  readonly faintOverlap: number = 0;
  firstVertex = 0;
  /** From `firstVertex`. */
  indices: readonly number[] = NONE;
  /** Where the last cut put those. */
  firstIndex = 0;
  #mapSlot: number | undefined;
  /** Scratch for sorting. */
  distance = 0;
  #alone: DrawCall | undefined;

  /** `alike` holds an item for each way of batching met so far, so that thousands can share its look. */
  constructor(
    readonly node: SceneNode,
    alike: Map<string, RenderItem>,
  ) {
    const geometry = (this.geometry = node.shape!.geometry!);
    if (!geometry?.count || geometry.instances === 0) return;
    let material: ResolvedMaterial;
    try {
      material = resolveMaterial(node);
      node.owner.report('drawing');
    } catch (error) {
      node.owner.report('drawing', error as Error);
      return;
    }
    node.graph!.instances.write(node);
    const { program, maps, state } = material;
    if (maps.some(({ source: picture }) => !picture)) return;
    this.material = material;
    if (material.faint) this.faintOverlap = overlapOf(geometry);

    // Merging would shift an author's gl_VertexID, and parts and uniforms differ from shape to shape.
    const builtIn = program && !program.vertex && !program.fragment && !program.chunks.length;
    if (geometry.unbatched || geometry.instances || state.paintsOnce || node.projective) return;
    this.sharing = !builtIn && canMerge(geometry, false) ? sharingOf(node, material) : undefined;
    if (!builtIn && !this.sharing) return;
    if (maps.length) this.mapKey = JSON.stringify(maps.map((map) => [idOf(map.source), map.sampling]));
    this.merges = maps.length < 2 && canMerge(geometry, maps.length > 0);
    this.colored = !!geometry.attributes.color;
    const vertices = this.merges ? primitiveOf(geometry.mode) : idOf(geometry) + this.mapKey;
    // All that decides how a shape is drawn, in its picture and in shadow maps, apart from what is in the tables.
    const key = [
      vertices,
      ...Object.values(state),
      idOf(material.shading),
      ...material.finish.map(idOf),
      castsShadow(node),
      maps.some(({ sampling }) => sampling.straight),
    ].join();
    if (this.sharing) {
      this.key = `${key} ${this.sharing.key}`;
      return;
    }
    const kind = `${key} ${material.queue} ${material.faint} ${this.mapKey}`;
    const first = alike.get(kind);
    if (!first) alike.set(kind, this);
    this.key = first?.key ?? key;
    this.material = first?.material ?? material;
    node.lastGoodProgram = this.material.program!;
  }

  /** `mapSlot` is the number of the shape's texture within its batch, or -1. */
  enterPool(pool: VertexPool, mapSlot: number): void {
    if (mapSlot === this.#mapSlot) return;
    this.#mapSlot = mapSlot;
    ({ start: this.firstVertex, indices: this.indices } = pool.place(this.node.row, this.geometry, mapSlot));
  }

  /** The draw call for this shape on its own. */
  alone(gpu: Gpu): DrawCall {
    return (this.#alone ??= new DrawCall(gpu, this.node, this.material!, this.geometry));
  }

  release(): void {
    this.#alone?.release();
  }
}
