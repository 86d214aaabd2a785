import type { Gpu } from '../gl/gpu.js';
import { Lease } from '../gl/resources.js';
import { Framebuffer, type Target } from '../gl/target.js';
import type { Camera, Layer } from '../scene/layer.js';
import type { ShaderPart } from '../scene/shader-part.js';
import { DepthOrder } from './depth-order.js';
import { DrawList } from './draw-list.js';
import type { Item } from './item.js';
import { Dependencies, feedsBack, type Painter, type Shot } from './painter.js';
import { holdTarget } from './sampler-binding.js';
import type { VertexPool } from './vertex-pool.js';

/** Work that a feature does before a layer's target is bound, such as drawing shadows. */
export const layerSteps = new Set<(layer: LayerRenderer) => void>();

/** Draws one layer, and knows when it need not. */
export class LayerRenderer {
  readonly dependencies = new Dependencies();
  /** Lasts as long as the layer is shown in this context. */
  readonly lease: Lease;
  /** A pass's. */
  readonly target: Target | undefined;
  width = 0;
  height = 0;
  /** Whether it reads its own or a later pass's previous frame. */
  feedback = false;
  /** The clock's frame when it was last drawn, if it fed back then. */
  drawnFrame: number | undefined;
  readonly #list: DrawList;
  #items: readonly Item[] = [];
  #order: DepthOrder | undefined;
  #depth: Camera['depth'] | undefined;
  #shading: ShaderPart | undefined;
  #usesDepth = false;
  #storesData = false;
  #readsItself = false;

  constructor(
    readonly gpu: Gpu,
    readonly painter: Painter,
    readonly layer: Layer,
    pool: VertexPool,
  ) {
    this.lease = new Lease(gpu.resources);
    this.#list = new DrawList(gpu, pool);
    if (layer !== painter.stage.screen) this.target = holdTarget(gpu, this.lease, layer.picture);
    layer.dirty = true;
  }

  get stale(): boolean {
    return this.layer.dirty || this.dependencies.stale;
  }

  /** Returns whether the camera or lights changed in a way that changes every shape's look. */
  takeSurroundings(): boolean {
    const { camera, shading } = this.layer;
    const changed = camera?.depth !== this.#depth || shading !== this.#shading;
    this.#depth = camera?.depth;
    this.#shading = shading;
    return changed;
  }

  setItems(items: readonly Item[]): void {
    const old = this.#items;
    if (items.length === old.length && items.every((item, index) => item === old[index])) return;
    this.layer.dirty = true;
    this.#items = items;
    this.#order = this.#depth ? new DepthOrder(items) : undefined;
    this.#list.cut(this.#order?.items ?? items);
    this.#usesDepth = this.#storesData = false;
    for (const { look } of this.#list.drawables) {
      const { depthTest, depthWrite, paintsOnce } = look.pipeline;
      this.#usesDepth ||= depthTest || depthWrite || !!paintsOnce;
      this.#storesData ||= look.storesData;
    }
  }

  /** Sizes the target, given the size of the drawing buffer. Returns false if there can be none. */
  resize(width: number, height: number): boolean {
    const { layer, target } = this;
    this.width = layer.width ?? width;
    this.height = layer.height ?? height;
    if (!target) return true;
    const { saved, picture } = layer;
    const type = layer.type ?? (this.#storesData ? 'float' : 'unsigned-byte');
    try {
      if (saved?.type === type) {
        target.front = new Framebuffer(this.gpu, saved.width, saved.height, type, saved.pixels);
        this.drawnFrame = saved.frame;
      }
      layer.saved = undefined;
      if (target.resize(this.width, this.height, type, this.#storesData)) {
        picture.set([], this.width, this.height);
        layer.dirty = true;
      }
    } catch (error) {
      layer.owner.report('size', error as Error);
      layer.dirty = false;
      return false;
    }
    layer.owner.report('size');
    return true;
  }

  /** Finds out from its programs whether a pass reads a previous frame. */
  findFeedback(): void {
    const { layer } = this;
    this.feedback = this.#readsItself = false;
    for (const drawable of this.#list.drawables) {
      for (const { layer: source } of drawable.plan()?.pictures ?? []) {
        this.feedback ||= feedsBack(source, layer);
        this.#readsItself ||= source === layer;
      }
      this.painter.compiling ||= drawable.compiling;
    }
  }

  /** Takes a pass back to how it was before its first frame. */
  wipe(): void {
    this.target!.front!.bind();
    this.gpu.clear([0, 0, 0, 0], false);
    this.drawnFrame = undefined;
    this.layer.dirty = true;
  }

  draw(): void {
    const { gpu, layer, target, width, height } = this;
    const view = layer.aim(width, height);
    layer.dirty = false;
    this.dependencies.clear();
    if (this.#order?.sort(view.view)) this.#list.cut(this.#order.items);
    for (const step of layerSteps) step(this);
    const paint = (): void => {
      const clear = this.#usesDepth ? undefined : this.#clearColor;
      if (!clear) gpu.clear(layer.clearColor, true);
      this.painter.paint(layer, this.#list.drawables, { view, width, height, clear }, this.dependencies);
    };
    if (target) {
      target.draw(this.#readsItself, this.#usesDepth, paint);
      layer.picture.version++;
    } else {
      gpu.bindTarget(null, width, height);
      paint();
    }
    this.drawnFrame = this.feedback ? this.painter.stage.clock.frame : undefined;
  }

  /** Draws the layer's shapes once more, into whatever target is bound. */
  shoot(shot: Shot): void {
    this.painter.paint(this.layer, this.#list.drawables, shot);
  }

  /** Keeps a pass's contents in the scene model, for the next context. */
  save(): void {
    const front = this.target?.front;
    if (!front) return;
    const { width, height, type } = front;
    this.layer.saved = { pixels: front.read(), width, height, type, frame: this.drawnFrame };
  }

  release(): void {
    this.#list.cut([]);
    this.lease.release();
  }

  readonly #clearColor = (): void => this.gpu.clear(this.layer.clearColor, false);
}
