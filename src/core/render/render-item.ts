import type { Gpu } from '../gl/gpu.js';
import type { Geometry } from '../scene/geometry.js';
import { FAINT_ALPHA } from '../scene/instance-data.js';
import type { SceneNode } from '../scene/node.js';
import { DrawCall } from './draw-call.js';
import { overlapOf } from './faint.js';
import type { Batcher } from './hooks.js';
import { resolveMaterial, type ResolvedMaterial } from './material.js';

/** What the renderer knows of one node's shape, as of one revision of the node. */
export class RenderItem {
  /** Missing if there is nothing to draw. */
  material: ResolvedMaterial | undefined;
  readonly geometry: Geometry;
  /** Neighbours with the same key can share a draw call. It is empty for one that cannot. */
  key = '';
  /** How much it needs its pass to be drawn in half floats, which the pass is once these add up to 1. */
  readonly halfFloatNeed: number = 0;
  /** Scratch for sorting. */
  distance = 0;
  #alone: DrawCall | undefined;

  constructor(readonly node: SceneNode) {
    const geometry = (this.geometry = node.shape!.geometry!);
    node.instanceValues = null;
    if (!geometry?.count || geometry.instances === 0) return;
    let material: ResolvedMaterial;
    try {
      material = resolveMaterial(node);
      node.owner.report('drawing');
    } catch (error) {
      node.owner.report('drawing', error as Error);
      return;
    }
    node.graph!.instances.writeColor(node);
    if (material.maps.some(({ source }) => !source)) return;
    this.material = material;
    if (material.faint) this.halfFloatNeed = overlapOf(geometry) * FAINT_ALPHA;
    if (material.halfFloat) this.halfFloatNeed = 1;
  }

  /** The draw call for this shape on its own. */
  alone(gpu: Gpu): DrawCall {
    return (this.#alone ??= new DrawCall(gpu, this.node, this.material!, this.geometry));
  }

  release(): void {
    this.#alone?.release();
  }
}

/** Gives each shape a draw call of its own. */
export const withoutBatching = (gpu: Gpu): Batcher => ({
  itemFactory: () => (node) => new RenderItem(node),
  createDrawList: () => ({ update: (items) => items.map((item) => item.alone(gpu)) }),
});
