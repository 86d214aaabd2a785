import { copyToCanvas } from '../gl/canvas-copy.js';
import type { Gpu } from '../gl/gpu.js';
import { Lease } from '../gl/resources.js';
import { RenderTarget, type RenderTargetDescriptor } from '../gl/render-target.js';
import type { PassCamera, RenderPass, PassType } from '../scene/render-pass.js';
import type { TextureSource } from '../scene/texture-source.js';
import type { ShaderChunk } from '../scene/shader-chunk.js';
import { idOf } from '../scene/types.js';
import { DepthOrder } from '../../features/camera/depth-order.js';
import { DrawList } from '../../features/batching/batcher.js';
import { MIN_FAINT_OVERLAP } from './faint.js';
import type { RenderItem } from './render-item.js';

import {
  Dependencies,
  feedsBack,
  firstFrameOf,
  type DrawExecutor,
  type RenderOptions,
} from './draw-executor.js';
import { holdTarget } from './sampler-binding.js';
import type { VertexPool } from '../../features/batching/vertex-pool.js';

/** Work that a feature does before a layer's target is bound, such as drawing shadows. */
export const passSteps = new Set<(pass: PassRenderer) => void>();

/** Draws one layer, and knows when it need not. */
export class PassRenderer {
  readonly dependencies = new Dependencies();
  /** Lasts as long as the layer is shown in this context. */
  readonly lease: Lease;
  /** A pass's. */
  readonly target: RenderTarget | undefined;
  width = 0;
  height = 0;
  /** The passes whose previous frame it reads. */
  previousFrames: RenderPass[] = [];
  /** Whether all that it draws has its textures. */
  complete = true;
  /** The clock's frame when it was last drawn, if it fed back then. */
  drawnFrame: number | undefined;
  readonly #list: DrawList;
  #items: readonly RenderItem[] = [];
  #order: DepthOrder | undefined;
  #depth: PassCamera['depth'] | undefined;
  #shading: ShaderChunk | undefined;
  #usesDepth = false;
  #storesData = false;
  #readsItself = false;
  #blends = false;
  #hasEdges = false;
  #sources: readonly TextureSource[] = [];
  /** Holds the half-float target of a screen that accumulates. */
  readonly #screenLease: Lease;

  constructor(
    readonly gpu: Gpu,
    readonly executor: DrawExecutor,
    readonly pass: RenderPass,
    pool: VertexPool,
  ) {
    this.lease = new Lease(gpu.resources);
    this.#screenLease = new Lease(gpu.resources);
    this.#list = new DrawList(gpu, pool);
    if (pass !== executor.graph.screen) this.target = holdTarget(gpu, this.lease, pass.source);
    pass.dirty = true;
  }

  /** Whether it reads its own or a later pass's previous frame. */
  get feedback(): boolean {
    return this.previousFrames.length > 0;
  }

  get stale(): boolean {
    return this.pass.dirty || this.dependencies.stale;
  }

  /** Returns whether the camera or lights changed in a way that changes every shape's look. */
  takeSurroundings(): boolean {
    const { camera, shading } = this.pass;
    const changed = camera?.depth !== this.#depth || shading !== this.#shading;
    this.#depth = camera?.depth;
    this.#shading = shading;
    return changed;
  }

  /** Returns whether these items change `layer.accumulates`, and so have to be made again. */
  takeFaintness(items: readonly RenderItem[]): boolean {
    let overlap = 0;
    for (const { faintOverlap } of items) overlap += faintOverlap;
    const accumulates = overlap >= MIN_FAINT_OVERLAP && this.gpu.canRenderTo('half-float');
    return this.pass.accumulates !== (this.pass.accumulates = accumulates);
  }

  /** Returns whether a pass that had a type now has another. */
  takeType(): boolean {
    const { pass, gpu } = this;
    const before = pass.storedType;
    let type: PassType =
      pass.type ?? (this.#storesData ? 'float' : pass.accumulates ? 'half-float' : 'unsigned-byte');
    // Without the extension, a draw that blends into 32-bit floats is refused.
    if (type === 'float' && this.#blends && !gpu.supports('EXT_float_blend')) type = 'half-float';
    pass.storedType = type;
    return !!before && before !== type;
  }

  setItems(items: readonly RenderItem[]): void {
    const old = this.#items;
    if (items.length === old.length && items.every((item, index) => item === old[index])) return;
    this.pass.dirty = true;
    this.#items = items;
    this.#order = this.#depth ? new DepthOrder(items) : undefined;
    this.#list.cut(this.#order?.items ?? items);
    this.#usesDepth = this.#storesData = this.#blends = this.#hasEdges = false;
    for (const { material, node } of this.#list.drawCalls) {
      const { blend, depthTest, depthWrite, paintsOnce } = material.state;
      this.#usesDepth ||= depthTest || depthWrite || !!paintsOnce;
      this.#storesData ||= material.storesData;
      this.#blends ||= blend !== 'none';
      this.#hasEdges ||= !node.shape!.fullscreen || !!material.vertex;
    }
  }

  /** Sizes the target, given the size of the drawing buffer. Returns false if there can be none. */
  resize(width: number, height: number): boolean {
    const { pass, target } = this;
    this.width = pass.width ?? width;
    this.height = pass.height ?? height;
    if (!target) return true;
    const { saved, source: picture, storedType: type = 'unsigned-byte' } = pass;
    const smooth =
      pass.antialias ?? (this.executor.graph.screen.antialias && type !== 'float' && pass.type !== 'float');
    const descriptor: RenderTargetDescriptor = {
      width: this.width,
      height: this.height,
      type,
      depth: this.#usesDepth ? 'renderbuffer' : undefined,
      antialias: smooth && this.#hasEdges,
      resize: this.#storesData ? 'keep' : 'stretch',
    };
    try {
      if (saved?.type === type) {
        target.configure({ width: saved.width, height: saved.height, type }, saved.pixels);
        this.drawnFrame = saved.frame;
      }
      pass.saved = undefined;
      if (target.configure(descriptor)) {
        picture.set([], this.width, this.height);
        pass.dirty = true;
      }
    } catch (error) {
      pass.owner.report('size', error as Error);
      pass.dirty = false;
      return false;
    }
    pass.owner.report('size');
    return true;
  }

  /** Finds out from its programs whether a pass reads a previous frame. */
  findFeedback(): void {
    const { pass } = this;
    const pictures = this.#list.drawCalls.flatMap((drawCall) => drawCall.bindings()?.sources ?? []);
    this.previousFrames = pictures.flatMap(({ pass: source }) => (feedsBack(source, pass) ? source! : []));
    this.#readsItself = this.previousFrames.includes(pass);
    this.complete = this.#list.drawCalls.every((drawCall) => drawCall.bindings()?.ready !== false);
    this.executor.compiling ||= this.#list.drawCalls.some(({ compiling }) => compiling);
    this.#sources = pictures;
  }

  /** Has a pass that does not feed back count frames as the passes that it reads do. Call after those. */
  followFirstFrame(): void {
    this.pass.firstFrame = firstFrameOf(this.#sources);
  }

  /** Takes a pass back to how it was before its first frame. */
  wipe(): void {
    this.target!.clear();
    this.drawnFrame = undefined;
    this.pass.dirty = true;
  }

  draw(): void {
    const { gpu, pass, target, width, height } = this;
    const view = pass.updateView(width, height);
    pass.dirty = false;
    this.dependencies.clear();
    if (this.#order?.sort(view.view)) this.#list.cut(this.#order.items);
    for (const step of passSteps) step(this);
    const paint = (): void => {
      const clear = this.#usesDepth ? undefined : this.#clearColor;
      if (!clear) gpu.clear(pass.clearColor, true);
      this.executor.drawAll(pass, this.#list.drawCalls, { view, width, height, clear }, this.dependencies);
    };
    if (target) {
      target.draw(paint, this.#readsItself);
      pass.source.version++;
    } else if (pass.accumulates) {
      const halfFloats = this.#screenLease.hold(`screen ${idOf(this)}`, () => new RenderTarget(gpu));
      const depth = this.#usesDepth ? 'renderbuffer' : undefined;
      halfFloats.configure({ width, height, type: 'half-float', depth, antialias: pass.antialias });
      halfFloats.draw(paint);
      copyToCanvas(gpu, this.#screenLease, halfFloats);
    } else {
      this.#screenLease.release();
      gpu.bindTarget(null, width, height);
      paint();
    }
    this.drawnFrame = this.feedback ? this.executor.graph.clock.frame : undefined;
  }

  /** Draws the layer's shapes once more, into whatever target is bound. */
  renderWith(options: RenderOptions): void {
    this.executor.drawAll(this.pass, this.#list.drawCalls, options);
  }

  /** Keeps a pass's contents in the scene model, for the next context. */
  save(): void {
    const front = this.target?.front;
    if (!front) return;
    const { width, height, type } = front.descriptor;
    this.pass.saved = { pixels: front.read(), width, height, type, frame: this.drawnFrame };
  }

  release(): void {
    this.#list.cut([]);
    this.lease.release();
    this.#screenLease.release();
  }

  readonly #clearColor = (): void => this.gpu.clear(this.pass.clearColor, false);
}
