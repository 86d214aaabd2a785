import type { Gpu } from '../gl/gpu.js';
import type { RenderState } from '../gl/state.js';
import type { SceneNode } from '../scene/node.js';
import type { RenderPass, View } from '../scene/render-pass.js';
import type { SceneGraph } from '../scene/scene-graph.js';
import type { DrawContext, ShaderChunk, UniformProvider } from '../scene/shader-chunk.js';
import type { Blend } from '../scene/shape.js';
import type { Texture } from '../scene/texture-source.js';
import type { Signal } from '../scene/types.js';
import { feedsBack, firstFrameOf, type Dependencies } from './dependencies.js';
import type { DrawBindings } from './draw-bindings.js';
import type { DrawCall } from './draw-call.js';
import { visibility, type Culler } from './hooks.js';

/** How to draw a pass's shapes once, into the target that is bound. */
export interface RenderOptions {
  view: View;
  width: number;
  height: number;
  /** Replaces the chunks of every program that only affect the colour. Nothing is blended then. */
  variant?: ShaderChunk;
  /** Values for those of the variant's uniforms that differ from one use of it to the next. */
  variantUniforms?: Readonly<Record<string, UniformProvider>>;
  /** Asked just before each draw call. */
  accepts?(drawCall: DrawCall): boolean;
  /** Called before the first draw call, unless that replaces every pixel anyway. */
  clear?: () => void;
}

/** Makes the draw calls, and is what the providers of uniforms see meanwhile. */
export class DrawExecutor implements DrawContext {
  pass!: RenderPass;
  view!: View;
  node!: SceneNode;
  blend: Blend = 'none';
  variant: ShaderChunk | undefined;
  variantUniforms: RenderOptions['variantUniforms'];
  width = 0;
  height = 0;

  drawCalls = 0;
  /** Whether a shape had to do without a program that is still compiling. */
  compiling = false;
  /** Called after each draw call, while its program and state are still in place. */
  onDraw: ((drawCall: DrawCall, bindings: DrawBindings) => void) | undefined;

  readonly #gpu: Gpu;
  #culler: Culler | undefined;
  #dependencies: Dependencies | undefined;
  #lastFollowed: Signal | undefined;
  #bindings: DrawBindings | undefined;
  #clear: RenderOptions['clear'];

  constructor(
    gpu: Gpu,
    readonly graph: SceneGraph,
  ) {
    this.#gpu = gpu;
  }

  get frame(): number {
    const { pass, graph } = this;
    const first = pass === graph.screen ? firstFrameOf(this.#bindings!.sources) : pass.firstFrame;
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
    const { textures } = this.#bindings!;
    return sampler ? textures.get(sampler) : textures.values().next().value;
  }

  /** `dependencies` collects the signals that the picture depends on. */
  drawAll(
    pass: RenderPass,
    drawCalls: readonly DrawCall[],
    options: RenderOptions,
    dependencies?: Dependencies,
  ): void {
    ({
      view: this.view,
      variant: this.variant,
      variantUniforms: this.variantUniforms,
      width: this.width,
      height: this.height,
      clear: this.#clear,
    } = options);
    this.pass = pass;
    this.#dependencies = dependencies;
    if (pass.camera) (this.#culler ??= visibility.value!.createCuller()).setView(options.view);
    this.graph.transforms.setOrigin(options.view.origin);
    this.#drawEach(drawCalls, options);
    this.#clear?.();
    // Holding on to the last node would keep its element alive after removal.
    this.node = this.graph.root;
    this.#bindings = this.#lastFollowed = this.#clear = this.variantUniforms = undefined;
  }

  #drawEach(drawCalls: readonly DrawCall[], options: RenderOptions): void {
    for (const drawCall of drawCalls) {
      try {
        const substitutes = drawCall.substitutes();
        if (substitutes) this.#drawEach(substitutes, options);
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
    const { variant, pass } = this;
    const gpu = this.#gpu;
    const bindings = drawCall.bindings(variant);
    if (!bindings?.ready) return;
    this.node = drawCall.node;
    this.#bindings = bindings;
    const draw = this.node.state?.prepare(this, gpu) ?? this;
    // The culler knows only the pass's own view.
    if (!drawCall.cull(pass.camera && draw === this ? this.#culler : undefined)) return;
    // What feeds back is drawn by the clock, not because it changed.
    const { sources } = bindings;
    for (let i = 0; i < sources.length; i++) if (!feedsBack(sources[i].pass, pass)) this.follow(sources[i]);
    const { material } = drawCall;
    const state: RenderState = variant ? { ...material.state, blend: 'none' } : material.state;
    const changes = variant
      ? material.stateChanges.filter(({ colorOnly }) => !colorOnly)
      : material.stateChanges;
    this.blend = state.blend;
    bindings.bind(draw);
    if (!bindings.overwrites) this.#clear?.();
    this.#clear = undefined;
    gpu.setState(state);
    for (let i = 0; i < changes.length; i++) changes[i].apply(gpu, state, this);
    gpu.draw(drawCall.geometry);
    this.onDraw?.(drawCall, bindings);
    for (let i = changes.length - 1; i >= 0; i--) changes[i].restore?.(gpu, state);
    this.drawCalls++;
  }
}
