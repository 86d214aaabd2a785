import { copyToCanvas } from '../gl/canvas-copy.js';
import type { Gpu } from '../gl/gpu.js';
import { Lease } from '../gl/resources.js';
import { Target, type TargetDescriptor } from '../gl/target.js';
import type { Camera, Layer, PassType } from '../scene/layer.js';
import type { Picture } from '../scene/picture.js';
import type { ShaderPart } from '../scene/shader-part.js';
import { idOf } from '../scene/types.js';
import { DepthOrder } from './depth-order.js';
import { DrawList } from './draw-list.js';
import { MIN_FAINT_OVERLAP } from './faint.js';
import type { Item } from './item.js';

import { Dependencies, feedsBack, firstFrameOf, type Painter, type Shot } from './painter.js';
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
  /** The passes whose previous frame it reads. */
  previousFrames: Layer[] = [];
  /** Whether all that it draws has its textures. */
  complete = true;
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
  #blends = false;
  #hasEdges = false;
  #sources: readonly Picture[] = [];
  /** Holds the half-float target of a screen that accumulates. */
  readonly #screenLease: Lease;

  constructor(
    readonly gpu: Gpu,
    readonly painter: Painter,
    readonly layer: Layer,
    pool: VertexPool,
  ) {
    this.lease = new Lease(gpu.resources);
    this.#screenLease = new Lease(gpu.resources);
    this.#list = new DrawList(gpu, pool);
    if (layer !== painter.stage.screen) this.target = holdTarget(gpu, this.lease, layer.picture);
    layer.dirty = true;
  }

  /** Whether it reads its own or a later pass's previous frame. */
  get feedback(): boolean {
    return this.previousFrames.length > 0;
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

  /** Returns whether these items change `layer.accumulates`, and so have to be made again. */
  takeFaintness(items: readonly Item[]): boolean {
    let overlap = 0;
    for (const { faintOverlap } of items) overlap += faintOverlap;
    const accumulates = overlap >= MIN_FAINT_OVERLAP && this.gpu.canRenderTo('half-float');
    return this.layer.accumulates !== (this.layer.accumulates = accumulates);
  }

  /** Returns whether a pass that had a type now has another. */
  takeType(): boolean {
    const { layer, gpu } = this;
    const before = layer.storedType;
    let type: PassType =
      layer.type ?? (this.#storesData ? 'float' : layer.accumulates ? 'half-float' : 'unsigned-byte');
    // Without the extension, a draw that blends into 32-bit floats is refused.
    if (type === 'float' && this.#blends && !gpu.supports('EXT_float_blend')) type = 'half-float';
    layer.storedType = type;
    return !!before && before !== type;
  }

  setItems(items: readonly Item[]): void {
    const old = this.#items;
    if (items.length === old.length && items.every((item, index) => item === old[index])) return;
    this.layer.dirty = true;
    this.#items = items;
    this.#order = this.#depth ? new DepthOrder(items) : undefined;
    this.#list.cut(this.#order?.items ?? items);
    this.#usesDepth = this.#storesData = this.#blends = this.#hasEdges = false;
    for (const { look, node } of this.#list.drawables) {
      const { blend, depthTest, depthWrite, paintsOnce } = look.pipeline;
      this.#usesDepth ||= depthTest || depthWrite || !!paintsOnce;
      this.#storesData ||= look.storesData;
      this.#blends ||= blend !== 'none';
      this.#hasEdges ||= !node.shape!.covers || !!look.vertex;
    }
  }

  /** Sizes the target, given the size of the drawing buffer. Returns false if there can be none. */
  resize(width: number, height: number): boolean {
    const { layer, target } = this;
    this.width = layer.width ?? width;
    this.height = layer.height ?? height;
    if (!target) return true;
    const { saved, picture, storedType: type = 'unsigned-byte' } = layer;
    const smooth =
      layer.antialias ?? (this.painter.stage.screen.antialias && type !== 'float' && layer.type !== 'float');
    const descriptor: TargetDescriptor = {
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
      layer.saved = undefined;
      if (target.configure(descriptor)) {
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
    const pictures = this.#list.drawables.flatMap((drawable) => drawable.plan()?.pictures ?? []);
    this.previousFrames = pictures.flatMap(({ layer: source }) => (feedsBack(source, layer) ? source! : []));
    this.#readsItself = this.previousFrames.includes(layer);
    this.complete = this.#list.drawables.every((drawable) => drawable.plan()?.drawable !== false);
    this.painter.compiling ||= this.#list.drawables.some(({ compiling }) => compiling);
    this.#sources = pictures;
  }

  /** Has a pass that does not feed back count frames as the passes that it reads do. Call after those. */
  followFirstFrame(): void {
    this.layer.firstFrame = firstFrameOf(this.#sources);
  }

  /** Takes a pass back to how it was before its first frame. */
  wipe(): void {
    this.target!.clear();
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
      target.draw(paint, this.#readsItself);
      layer.picture.version++;
    } else if (layer.accumulates) {
      const halfFloats = this.#screenLease.hold(`screen ${idOf(this)}`, () => new Target(gpu));
      const depth = this.#usesDepth ? 'renderbuffer' : undefined;
      halfFloats.configure({ width, height, type: 'half-float', depth, antialias: layer.antialias });
      halfFloats.draw(paint);
      copyToCanvas(gpu, this.#screenLease, halfFloats);
    } else {
      this.#screenLease.release();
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
    const { width, height, type } = front.descriptor;
    this.layer.saved = { pixels: front.read(), width, height, type, frame: this.drawnFrame };
  }

  release(): void {
    this.#list.cut([]);
    this.lease.release();
    this.#screenLease.release();
  }

  readonly #clearColor = (): void => this.gpu.clear(this.layer.clearColor, false);
}
