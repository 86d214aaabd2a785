import type { Gpu } from '../gl/gpu.js';
import type { RenderPass } from '../scene/render-pass.js';
import type { SceneGraph } from '../scene/scene-graph.js';
import type { Signal } from '../scene/types.js';
import { DrawExecutor } from './draw-executor.js';
import { offscreenPasses, type Batcher, type PassScheduler } from './hooks.js';
import { PassRenderer } from './pass-renderer.js';
import { RenderItems } from './render-items.js';

/** Draws one scene graph with one context. It holds nothing that cannot be made again from the graph. */
export class Renderer {
  readonly executor: DrawExecutor;
  readonly #graph: SceneGraph;
  readonly #batcher: Batcher;
  readonly #items: RenderItems;
  #passes = new Map<RenderPass, PassRenderer>();
  /** Missing until the scene has a pass other than the screen. */
  #scheduler: PassScheduler | undefined;
  #revision = 0;

  constructor(
    readonly gpu: Gpu,
    graph: SceneGraph,
    readonly createBatcher: (gpu: Gpu) => Batcher,
  ) {
    this.#graph = graph;
    this.#batcher = createBatcher(gpu);
    this.#items = new RenderItems(graph.lists, this.#batcher);
    this.executor = new DrawExecutor(gpu, graph);
  }

  /** Missing until the first frame. */
  get screen(): PassRenderer | undefined {
    return this.rendererOf(this.#graph.screen);
  }

  /** Whether the picture would change if the clock moved on. */
  get animated(): boolean {
    return this.#graph.moving || !!this.#scheduler?.hasFeedback || this.follows(this.#graph.clock);
  }

  /** Whether something that the picture depends on has changed. */
  get stale(): boolean {
    return this.executor.compiling || this.screen?.stale !== false || !!this.#scheduler?.stale;
  }

  rendererOf(pass: RenderPass): PassRenderer | undefined {
    return this.#passes.get(pass);
  }

  follows(signal: Signal): boolean {
    for (const { dependencies } of this.#passes.values()) if (dependencies.versions.has(signal)) return true;
    return false;
  }

  /** Draws what is out of date in an updated graph. Returns whether it drew the screen. */
  render(width: number, height: number, toScreen: boolean): boolean {
    const { executor } = this;
    this.gpu.frame++;
    executor.drawCalls = 0;
    executor.compiling = false;
    if (this.#revision !== this.#graph.lists.revision) this.#updatePasses();
    this.#scheduler?.render(width, height);
    const screen = this.screen!;
    const draws = toScreen && screen.stale;
    if (draws) {
      screen.width = width;
      screen.height = height;
      screen.draw();
    }
    this.gpu.resources.sweep();
    return draws;
  }

  /** Gives up all that it holds in a context that lives on, and keeps the contents of feedback. */
  release(): void {
    if (!this.gpu.lost) this.#scheduler?.save();
    this.#items.release();
    for (const renderer of this.#passes.values()) renderer.release();
    this.gpu.resources.sweep();
  }

  /** Matches items and passes to the render lists. Those that did not change are kept as they are. */
  #updatePasses(): void {
    const { lists, root } = this.#graph;
    const old = this.#passes;
    this.#revision = lists.revision;
    if (lists.passes.length > 1)
      this.#scheduler ??= offscreenPasses
        .request(() => root.restructure())
        ?.createScheduler(this.gpu, this.executor);
    this.#items.dropOutdated();
    this.#passes = new Map();
    for (const pass of lists.passes) {
      const renderer = old.get(pass) ?? this.#createRenderer(pass);
      if (!renderer) continue;
      renderer.updateItems(this.#items, false);
      old.delete(pass);
      this.#passes.set(pass, renderer);
    }
    for (const renderer of old.values()) renderer.release();
    if (this.#scheduler?.updateTypes())
      for (const renderer of this.#passes.values()) renderer.updateItems(this.#items, true);
  }

  #createRenderer(pass: RenderPass): PassRenderer | undefined {
    const drawList = this.#batcher.createDrawList();
    return pass === this.#graph.screen
      ? new PassRenderer(this.gpu, this.executor, pass, drawList)
      : this.#scheduler?.createRenderer(pass, drawList);
  }
}
