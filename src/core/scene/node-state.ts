import type { Projection } from '../dom/scene/projection.js';
import type { Gpu } from '../gl/gpu.js';
import type { Matrix } from './matrix.js';
import type { SceneNode } from './node.js';
import type { DrawContext } from './shader-chunk.js';
import type { MaterialDraft, StateDescriptor } from './shape.js';

/** A pass, and the view and size in pixels that something is drawn with in it. */
export type DrawArea = Pick<DrawContext, 'pass' | 'view' | 'width' | 'height'>;

/** The WebGL state that a node has or inherits beyond its shape's own, such as a stencil test or a viewport. */
export interface NodeState {
  /** What the nodes inside it inherit. */
  readonly passedOn: NodeState;
  /** Whether it sets blend factors or an equation, so that even an opaque colour mixes with what is behind it. */
  readonly blends: boolean;
  /** Whether a shape must be drawn at its place in the document, even under a 3D camera. */
  readonly keepsPlace: boolean;
  /** Shapes are sorted only among neighbours that have the same stencil test. */
  readonly stencilTest: string | undefined;
  /** Adds itself to a shape's material, and returns the state to use in place of the shape's. */
  apply(draft: MaterialDraft, node: SceneNode): Readonly<StateDescriptor>;
  /** Readies a draw call, and returns it as the providers of its uniforms are to see it. */
  prepare(draw: DrawContext, gpu: Gpu): DrawContext;
  /** The view and size of its viewport, given those of the whole target. */
  inViewport(area: DrawArea): DrawArea;
  /** Multiplies a matrix on the left, by the way from its viewport's clip space to the whole target's. */
  toTarget(matrix: Matrix): void;
  /** Has a projection of the whole target follow its viewport and scissor. */
  reframe(projection: Projection): void;
}

/** Makes a node's state from what it inherits. */
export type StateOverrides = (node: SceneNode, inherited: NodeState | undefined) => NodeState;
