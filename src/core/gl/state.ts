import type { DrawContext } from '../scene/shader-chunk.js';
import type { Blend, Cull } from '../scene/shape.js';
import type { Gpu } from './gpu.js';

/** The fixed-function state that every draw call has. */
export interface RenderState {
  blend: Blend;
  cull: Cull;
  depthTest: boolean;
  depthWrite: boolean;
  polygonOffset?: readonly number[];
}

/** Any further state, such as stencil use or transform feedback. It is set just before a draw call and undone after it. */
export interface StateChange {
  /** Whether a variant, such as for picking, does without it. */
  readonly colorOnly?: boolean;
  /** Whether its target needs a stencil buffer. */
  readonly usesStencil?: boolean;
  /** Whether it is the same for all the shapes that have it, so that they may share a draw call. */
  readonly batchable?: boolean;
  apply(gpu: Gpu, state: RenderState, draw: DrawContext): void;
  restore?(gpu: Gpu, state: RenderState): void;
}
