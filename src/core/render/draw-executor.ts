import { mat4 } from 'gl-matrix';
import type { Gpu } from '../gl/gpu.js';
import type { RenderPass, View } from '../scene/render-pass.js';
import type { SceneNode } from '../scene/node.js';
import type { TextureSource, Texture } from '../scene/texture-source.js';
import type { DrawContext, ShaderChunk } from '../scene/shader-chunk.js';
import type { Blend } from '../scene/shape.js';
import type { SceneGraph } from '../scene/scene-graph.js';
import type { Signal } from '../scene/types.js';
import type { DrawCall } from './draw-call.js';
import { Frustum } from '../../features/camera/frustum.js';
import type { DrawBindings } from './draw-bindings.js';

/** One go through a layer's shapes, into the target that is bound. */
export interface RenderOptions {
  view: View;
  width: number;
  height: number;
  /** Added to every program, in place of the shading. Nothing is blended then. */
  variant?: ShaderChunk;
  accepts?(drawCall: DrawCall): boolean;
  /** Called before the first draw call, unless that replaces every pixel anyway. */
  clear?: () => void;
}

/** What a picture depended on, and so when it must be drawn again. */
export class Dependencies {
  readonly versions = new Map<Signal, number>();
  again = false;

  get stale(): boolean {
    for (const [signal, version] of this.versions) if (signal.version !== version) return true;
    return this.again;
  }

  clear(): void {
    this.versions.clear();
    this.again = false;
  }
}

/** Makes the draw calls, and is what the providers of uniforms see meanwhile. */
export class DrawExecutor implements DrawContext {
  pass!: RenderPass;
  view!: View;
  node!: SceneNode;
  blend: Blend = 'none';
  variant: ShaderChunk | undefined;
  width = 0;
  height = 0;
  drawCalls = 0;
  /** Whether a shape had to do without a program that is still compiling. */
  compiling = false;
  readonly #gpu: Gpu;
  readonly #frustum = new Frustum();
  #dependencies: Dependencies | undefined;
  #lastFollowed: Signal | undefined;
  #plan: DrawBindings | undefined;
  #clear: RenderOptions['clear'];

  constructor(
    gpu: Gpu,
    readonly graph: SceneGraph,
  ) {
    this.#gpu = gpu;
  }

  get frame(): number {
    const { pass, graph } = this;
    const first = pass === graph.screen ? firstFrameOf(this.#plan!.sources) : pass.firstFrame;
    return this.follow(graph.clock).frame - first;
  }

  follow<T extends Signal>(signal: T): T {
    // Each of a thousand shapes may ask for the same clock.
    if (signal !== this.#lastFollowed)
      this.#dependencies?.versions.set((this.#lastFollowed = signal), signal.version);
    return signal;
  }

  again(): void {
    if (this.#dependencies) this.#dependencies.again = true;
  }

  textureOf(sampler?: string): Texture | undefined {
    const { textures } = this.#plan!;
    return sampler ? textures.get(sampler) : textures.values().next().value;
  }

  drawAll(
    pass: RenderPass,
    drawCalls: readonly DrawCall[],
    options: RenderOptions,
    dependencies?: Dependencies,
  ): void {
    this.pass = pass;
    this.view = options.view;
    this.variant = options.variant;
    this.width = options.width;
    this.height = options.height;
    this.#dependencies = dependencies;
    if (pass.camera) this.#frustum.aim(options.view);
    this.graph.transforms.rebase(options.view.origin);
    this.#clear = options.clear;
    this.#drawAll(drawCalls, options);
    this.#clear?.();
    // Holding on to the last node would keep its element alive after removal.
    this.node = this.graph.root;
    this.#plan = this.#lastFollowed = this.#clear = undefined;
  }

  #drawAll(drawCalls: readonly DrawCall[], options: RenderOptions): void {
    for (const drawCall of drawCalls) {
      try {
        const pieces = drawCall.pieces();
        if (pieces) this.#drawAll(pieces, options);
        else if (options.accepts?.(drawCall) !== false) this.#draw(drawCall);
      } catch (error) {
        drawCall.node.owner.report('drawing', error as Error);
      }
      if (drawCall.compiling) {
        this.compiling = true;
        this.again();
      }
    }
  }

  #draw(drawCall: DrawCall): void {
    const { variant } = this;
    const plan = drawCall.bindings(variant);
    if (!plan?.ready || ((this.pass.camera || drawCall.instances) && !this.#frustum.admit(drawCall))) return;
    this.node = drawCall.node;
    this.#plan = plan;
    // What feeds back is drawn by the clock, not because it changed.
    const { sources: pictures } = plan;
    for (let i = 0; i < pictures.length; i++)
      if (!feedsBack(pictures[i].pass, this.pass)) this.follow(pictures[i]);
    let { state } = drawCall.material;
    if (state.cull !== 'none' && this.node.shape!.cullsByOutside && mat4.determinant(this.node.world) < 0) {
      state = { ...state, cull: state.cull === 'back' ? 'front' : 'back' };
    }
    this.blend = variant ? 'none' : state.blend;
    plan.bind(this);
    if (!plan.overwrites) this.#clear?.();
    this.#clear = undefined;
    this.#gpu.setState(variant ? { ...state, blend: 'none', paintsOnce: false } : state);
    this.#gpu.draw(drawCall.geometry);
    this.drawCalls++;
  }
}

/** What shows feedback counts frames from where the latest of it began. */
export const firstFrameOf = (pictures: readonly TextureSource[]): number =>
  pictures.reduce((latest, { pass }) => Math.max(latest, pass?.firstFrame ?? 0), 0);

/** Whether a layer that reads this source gets its previous frame. */
export const feedsBack = (source: RenderPass | undefined, reader: RenderPass): boolean =>
  !!source && source.order >= reader.order;
