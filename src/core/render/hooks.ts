// The places where features plug into the renderer. Those for elements are in ../dom/hooks.ts.
import type { Gpu } from '../gl/gpu.js';
import type { ProgramSampler } from '../gl/program.js';
import type { Lease } from '../gl/resources.js';
import type { TextureAcquirer } from '../gl/texture.js';
import { Hook } from '../hook.js';
import type { Bounds } from '../scene/geometry.js';
import type { ProgramSource, ShaderCode } from '../scene/material-overrides.js';
import type { Matrix } from '../scene/matrix.js';
import type { SceneNode } from '../scene/node.js';
import type { RenderPass, View } from '../scene/render-pass.js';
import type { DrawContext, ShaderChunk, UniformProvider } from '../scene/shader-chunk.js';
import type { Texture } from '../scene/texture-source.js';
import type { AuthoredStages } from './authored.js';
import type { BindingOptions } from './draw-bindings.js';
import type { DrawCall } from './draw-call.js';
import type { DrawExecutor } from './draw-executor.js';
import type { ResolvedMaterial } from './material.js';
import type { PassRenderer } from './pass-renderer.js';
import type { RenderItem } from './render-item.js';

export type ShaderStage = 'vertex' | 'fragment';

export interface Declaration {
  name: string;
  /** For an array, the type of its elements. */
  type: string;
  flat: boolean;
  isArray: boolean;
}

/** What a stage needs of the other stage and of the scene, read without compiling it. */
export interface ShaderOutline {
  /** The lowest version that WebGL2 can compile it as. */
  version: 100 | 300;
  /** A vertex shader's outputs, or a fragment shader's inputs. */
  varyings: Declaration[];
  /** In the order declared. */
  uniforms: Declaration[];
}

export interface AdaptOptions {
  /** No lower than the version in the shader's outline. */
  version: 100 | 300;
  /** The library's declarations. They come first, so the author's macros do not reach them. */
  header?: string;
  /** Statements to run after the author's `main`. In a fragment shader, `gle_color` is its colour output. */
  after?: string;
}

/** Reads and adapts GLSL that an author wrote, and feeds its uniforms. It has loaded whenever there is such text. */
export interface AuthoredShaders {
  inspect(text: ShaderCode, stage: ShaderStage): ShaderOutline;
  /** Turns it into text that WebGL2 compiles. */
  adapt(text: ShaderCode, stage: ShaderStage, options: AdaptOptions): ShaderCode;
  join(...texts: ShaderCode[]): ShaderCode;
  /** The same text with some uniforms no longer declared, or nothing if that cannot be done. */
  withoutUniforms(text: ShaderCode, names: readonly string[]): ShaderCode | undefined;
  /** What a name of the author's is called in a GLSL 3.00 program, and the reverse. */
  upgradedName(name: string): string;
  authorName(name: string): string;
  /** Whether a name may stand for a built-in value that differs from shape to shape. Matrices aside. */
  dependsOnShape(name: string): boolean | undefined;
  assignTextures(
    node: SceneNode,
    textures: readonly Texture[],
    declared: readonly string[],
    active: readonly string[],
  ): Map<string, Texture>;
  /** By name, what feeds those of a program's uniforms that come from the author or have built-in names. */
  uniformProviders(options: BindingOptions): Map<string, UniformProvider>;
}

export const authoredShaders = new Hook<AuthoredShaders>('glsl');

/** Turns a compiler's log, or with no stage a linker's, into an error on the author's line. */
export const shaderLogs = new Hook<
  (log: string, compiled: ShaderCode, program: AuthoredStages, stage?: ShaderStage) => Error
>('diagnostics');

/** How the shader that reads a texture changes the defaults. */
export interface TextureReader {
  builtIn: boolean;
  premultiply: boolean;
}

/** Uploads textures and binds them to samplers. */
export interface Samplers {
  /** Returns a function that binds a sampler to whatever texture its provider gives. */
  createBinding(
    gpu: Gpu,
    lease: Lease,
    sampler: ProgramSampler,
    provide: UniformProvider,
    reader: TextureReader,
  ): (draw: DrawContext) => void;
  /** What a program needs on this GPU in order to sample a material's textures. */
  chunksFor(gpu: Gpu, node: SceneNode, material: ResolvedMaterial, program: ProgramSource): ShaderChunk[];
}

export const samplers = new Hook<Samplers>('samplers');

/** Turns a pass's shapes, in the order of drawing, into draw calls. */
export interface DrawList {
  update(items: readonly RenderItem[]): readonly DrawCall[];
}

/** Decides which of one renderer's shapes share a draw call. */
export interface Batcher {
  /** Returns a function that makes the items of one pass. */
  itemFactory(): (node: SceneNode) => RenderItem;
  createDrawList(): DrawList;
  /** The shape that had this row of the instance data has gone. */
  freeRow?(row: number): void;
}

export const batching = new Hook<(gpu: Gpu) => Batcher>('batching');

/** The order of drawing under a camera that tests depth. */
export interface DrawOrder {
  readonly items: readonly RenderItem[];
  /** Returns whether the order changed. */
  sort(view: Matrix): boolean;
}

/** Tells which shapes a view can see. */
export interface Culler {
  setView(view: View): void;
  /** A box that holds the vertices of a draw call's shapes in their own space, if one is known. */
  boundsOf(drawCall: DrawCall): Bounds | undefined;
  sees(node: SceneNode, bounds: Bounds): boolean;
}

/** It has loaded whenever a pass has a camera. */
export const visibility = new Hook<{
  createOrder(items: readonly RenderItem[]): DrawOrder;
  createCuller(): Culler;
}>('camera');

/** Draws one renderer's passes other than the screen, and knows when they are due. */
export interface PassScheduler {
  /** Whether any pass reads a previous frame. */
  readonly hasFeedback: boolean;
  /** Whether any pass must be drawn again although the clock has not moved. */
  readonly stale: boolean;
  createRenderer(pass: RenderPass, drawList: DrawList): PassRenderer;
  /** Call once all passes have their items. Returns whether the way to sample any of them has changed. */
  updateTypes(): boolean;
  /** Takes the size of the drawing buffer. */
  render(width: number, height: number): void;
  /** Keeps the contents of feedback for the next context. */
  save(): void;
}

export interface OffscreenPasses {
  createScheduler(gpu: Gpu, executor: DrawExecutor): PassScheduler;
  /** Gets the texture of a source that a pass draws. */
  acquire: TextureAcquirer;
  /** Has `paint` draw the screen's pass in half floats, and copies the result to the canvas. */
  drawInHalfFloats(renderer: PassRenderer, lease: Lease, paint: () => void): void;
}

export const offscreenPasses = new Hook<OffscreenPasses>('passes');

/** Lights a pass that has a 3D camera, unless it has lights of its own. */
export const defaultLighting = new Hook<(pass: RenderPass) => void>('lighting');
