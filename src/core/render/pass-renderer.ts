import type { Gpu } from '../gl/gpu.js';
import { Lease } from '../gl/resources.js';
import type { RenderPass } from '../scene/render-pass.js';
import { Dependencies } from './dependencies.js';
import type { DrawCall } from './draw-call.js';
import type { DrawExecutor, RenderOptions } from './draw-executor.js';
import { offscreenPasses, visibility, type DrawList, type DrawOrder } from './hooks.js';
import type { RenderItem } from './render-item.js';
import type { RenderItems } from './render-items.js';

const sameItems = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** Draws one pass, and knows when it need not. This class draws on the canvas, and a subclass into a texture. */
export class PassRenderer {
  readonly dependencies = new Dependencies();
  /** Lasts as long as the pass is shown in this context. */
  readonly lease: Lease;
  width = 0;
  height = 0;
  drawCalls: readonly DrawCall[] = [];
  /** Whether any draw call needs a depth or stencil buffer. */
  usesDepth = false;

  readonly #drawList: DrawList;
  /** Lasts as long as the pass is drawn in half floats. */
  readonly #halfFloatLease: Lease;
  #items: readonly RenderItem[] = [];
  #order: DrawOrder | undefined;
  /** What the items' materials depended on, beside their own nodes. */
  #surroundings: readonly unknown[] = [];

  constructor(
    readonly gpu: Gpu,
    readonly executor: DrawExecutor,
    readonly pass: RenderPass,
    drawList: DrawList,
  ) {
    this.lease = new Lease(gpu.resources);
    this.#halfFloatLease = new Lease(gpu.resources);
    this.#drawList = drawList;
    pass.dirty = true;
  }

  get stale(): boolean {
    return this.pass.dirty || this.dependencies.stale;
  }

  /** Takes the pass's shapes as they are now listed. With `afresh`, all their materials are made again. */
  updateItems(all: RenderItems, afresh: boolean): void {
    const { pass } = this;
    const surroundings = [pass.camera?.depth, ...pass.materialHooks.values()];
    let items = all.list(pass, afresh || !sameItems(surroundings, this.#surroundings));
    this.#surroundings = surroundings;
    let need = 0;
    for (const { halfFloatNeed } of items) need += halfFloatNeed;
    if (pass.halfFloat !== (pass.halfFloat = need >= 1 && this.gpu.canRenderTo('half-float')))
      items = all.list(pass, true);
    if (sameItems(items, this.#items)) return;
    pass.dirty = true;
    this.#items = items;
    this.#order = pass.camera?.depth ? visibility.value!.createOrder(items) : undefined;
    this.drawCalls = this.#drawList.update(this.#order?.items ?? items);
    this.usesDepth = this.drawCalls.some(
      ({ material: { state, stateChanges } }) =>
        state.depthTest || state.depthWrite || stateChanges.some(({ usesStencil }) => usesStencil),
    );
  }

  draw(): void {
    const { pass } = this;
    const view = pass.updateView(this.width, this.height);
    const { dirty } = pass;
    pass.dirty = false;
    this.dependencies.clear();
    if (this.#order?.sort(view.view)) this.drawCalls = this.#drawList.update(this.#order.items);
    for (const step of pass.steps) step(this);
    const drawCalls = pass.filters?.drawInputs(this, dirty) ?? this.drawCalls;
    this.drawToTarget(() => this.paint(drawCalls, this.dependencies));
  }

  /** Clears the target that is bound, and makes some of the pass's draw calls. */
  paint(drawCalls: readonly DrawCall[], dependencies: Dependencies): void {
    const { gpu, pass, width, height } = this;
    const clear = this.usesDepth ? undefined : this.#clearColor;
    if (!clear) gpu.clear(pass.clearColor, true);
    this.executor.drawAll(pass, drawCalls, { view: pass.view, width, height, clear }, dependencies);
  }

  /** Draws the pass's shapes once more, into whatever target is bound. */
  renderWith(options: RenderOptions): void {
    const { pass, drawCalls } = this;
    this.executor.drawAll(pass, pass.filters?.leaveOut(drawCalls) ?? drawCalls, options);
  }

  release(): void {
    this.#drawList.update([]);
    this.lease.release();
    this.#halfFloatLease.release();
  }

  /** Binds the target, and calls `paint`. */
  protected drawToTarget(paint: () => void): void {
    const feature = this.pass.halfFloat && !this.pass.filters && offscreenPasses.request(this.#redraw);
    if (feature) return feature.drawInHalfFloats(this, this.#halfFloatLease, paint);
    this.#halfFloatLease.release();
    this.gpu.bindTarget(null, this.width, this.height);
    paint();
  }

  readonly #clearColor = (): void => this.gpu.clear(this.pass.clearColor, false);
  readonly #redraw = (): void => this.executor.graph.root.touch();
}
