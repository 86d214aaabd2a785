import type { InstanceValues } from './instance-data.js';
import type { SceneNode } from './node.js';
import type { RenderPass, View } from './render-pass.js';
import type { SceneGraph } from './scene-graph.js';
import type { Blend } from './shape.js';
import type { Texture } from './texture-source.js';
import type { Signal } from './types.js';

/** A uniform's or attribute's type, as the linked program declares it. */
export interface GlslType {
  /** Such as `vec3` or `sampler2D`. */
  name: string;
  kind: 'float' | 'int' | 'uint' | 'bool';
  rows: number;
  columns: number;
  /** The array's length, or 1. */
  length: number;
}

/** The draw call in progress, as a uniform's provider sees it. */
export interface DrawContext {
  readonly graph: SceneGraph;
  readonly pass: RenderPass;
  readonly view: View;
  /** In a batch, its first node. */
  readonly node: SceneNode;
  /** `none` where nothing is blended, as in picking. */
  readonly blend: Blend;
  /** Set in a draw that is not the pass's picture, such as for picking or shadows. */
  readonly variant: ShaderChunk | undefined;
  /** Values for the variant's uniforms, by name. */
  readonly variantUniforms: Readonly<Record<string, UniformProvider>> | undefined;
  /** Of the target, in its pixels. */
  readonly width: number;
  readonly height: number;
  /** The clock's frame, counted from the start of any feedback that the draw is part of or shows. */
  readonly frame: number;
  /** Has the pass drawn again when the signal changes. Following the clock makes the scene animate. */
  follow<T extends Signal>(signal: T): T;
  /** Has the pass drawn again in the next frame. */
  again(): void;
  /** What feeds a sampler of the author's or, with no name, the shape's first texture. */
  textureOf(sampler?: string): Texture | undefined;
}

/** Missing numbers are 0 and spare ones are dropped. The result is copied at once, so it may be reused. */
export type UniformProvider = (
  draw: DrawContext,
  type: GlslType,
) => ArrayLike<number> | number | Texture | undefined;

/** When a chunk's code runs, in the order of this list. Chunks of one phase run in the order in which they were added. */
export const PHASES = ['shape', 'projection', 'lighting', 'output'] as const;

/**
 * What a feature adds to a shape's program. Write GLSL ES 3.00; unless `modern` is set, keep to what 1.00 has
 * too, with each `in` declaration at the start of a line. Prefix global names with `gle_`.
 *
 * `GLE_BATCHED` is defined in a batch, `GLE_USER_VERTEX` and `GLE_USER_FRAGMENT` under the author's stages, and
 * `GLE_NORMALS` where the geometry has normals. `gle_row` is the shape's row in any vertex stage. A chunk that
 * sets `gl_Position` itself may define `GLE_PLACES`, to spare the built-in stage its own product.
 */
export interface ShaderChunk {
  /** `shape` by default. The last two are left out of variants, such as for picking and shadows. */
  phase?: (typeof PHASES)[number];
  /** Whether its uniforms are the same for all shapes of a pass. Otherwise each shape gets a draw call of its own. */
  batchable?: boolean;
  modern?: boolean;
  /** Such as `vec3 gle_place` or `flat float gle_id`, declared in both stages. */
  varyings?: readonly string[];
  /** The varyings that transform feedback captures, each into a buffer of its own. */
  feedbackVaryings?: readonly string[];
  /** Values that differ from shape to shape even in a batch, for the vertex stage. */
  instanceValues?: InstanceValues;
  vertexHeader?: string;
  /** Built-in vertex stage only. May change `position`, `normal`, `uv`, `color`, `pointSize` and `model`. */
  deform?: string;
  /** Whether its vertex code keeps vertices within the geometry's bounds, so that the shape can be culled. */
  staysInBounds?: boolean;
  /** Runs last in any vertex stage. In the built-in one, the variables above are in scope. */
  vertexEnd?: string;
  /** Built-in vertex stage only. A vec4 expression for a varying of the author's, by its exact name. */
  outputs?: Readonly<Record<string, string>>;
  fragmentHeader?: string;
  /** Built-in fragment stage only. May change `color`, the straight-alpha `tint` times the textures at `uv`. */
  shade?: string;
  /** Runs last in any fragment stage, and may change `gle_color`. */
  fragmentEnd?: string;
  /** Edits the finished text of both stages. It must keep the line numbers. */
  rewrite?(code: string): string;
  /** Tells apart chunks that differ only in `rewrite`. */
  key?: string;
  /** By exact name. A value that the author gives beats these, and these beat the built-in names. */
  uniforms?: Readonly<Record<string, UniformProvider>>;
}

export const phaseOf = ({ phase = 'shape' }: ShaderChunk): number => PHASES.indexOf(phase);

/** Whether a chunk only affects the colour, so that a variant does without it. */
export const isColorOnly = (chunk: ShaderChunk): boolean => phaseOf(chunk) >= PHASES.indexOf('lighting');
