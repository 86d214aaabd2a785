import type { Gpu } from '../gl/gpu.js';
import type { RenderPass } from '../scene/render-pass.js';
import type { SceneGraph } from '../scene/scene-graph.js';
import type { Signal } from '../scene/types.js';
import { RenderItems } from './render-items.js';
import { PassRenderer } from './pass-renderer.js';
import { DrawExecutor } from './draw-executor.js';
import { VertexPool } from '../../features/batching/vertex-pool.js';

/** Draws one stage with one context. It holds nothing that cannot be made again from the stage. */
export class Renderer {
  readonly executor: DrawExecutor;
  readonly #graph: SceneGraph;
  readonly #pool = new VertexPool();
  readonly #items: RenderItems;
  #passes = new Map<RenderPass, PassRenderer>();
  /** Those that have a target, in the order of drawing. */
  #offscreen: PassRenderer[] = [];
  #revision = 0;
  #epoch: number | undefined;

  constructor(
    readonly gpu: Gpu,
    graph: SceneGraph,
  ) {
    this.#graph = graph;
    this.#items = new RenderItems(graph.lists, this.#pool);
    this.executor = new DrawExecutor(gpu, graph);
  }

  /** Missing until the first frame. */
  get screen(): PassRenderer | undefined {
    return this.rendererOf(this.#graph.screen);
  }

  get hasFeedback(): boolean {
    return this.#offscreen.some((offscreen) => offscreen.feedback);
  }

  /** Whether the picture would change if the clock moved on. */
  get animated(): boolean {
    return this.#graph.moving || this.hasFeedback || this.follows(this.#graph.clock);
  }

  /** Whether something that the picture depends on has changed. Feedback waits for the clock. */
  get stale(): boolean {
    if (this.executor.compiling) return true;
    const { frame } = this.#graph.clock;
    const waits = (offscreen: PassRenderer): boolean =>
      offscreen.feedback && frame > offscreen.pass.firstFrame;
    return (
      this.screen?.stale !== false ||
      this.#offscreen.some((offscreen) => !waits(offscreen) && offscreen.stale)
    );
  }

  rendererOf(pass: RenderPass): PassRenderer | undefined {
    return this.#passes.get(pass);
  }

  follows(signal: Signal): boolean {
    for (const pass of this.#passes.values()) if (pass.dependencies.versions.has(signal)) return true;
    return false;
  }

  /** Draws what is out of date in an updated stage. Returns whether it drew the screen. */
  render(width: number, height: number, toScreen: boolean): boolean {
    const { executor } = this;
    this.gpu.frame++;
    executor.drawCalls = 0;
    executor.compiling = false;
    if (this.#revision !== this.#graph.lists.revision) this.#relist();
    if (this.#passes.size > 1 || this.#offscreen.length) this.#renderPasses(width, height);
    const screen = this.screen!;
    const draws = toScreen && screen.stale;
    if (draws) {
      screen.resize(width, height);
      screen.draw();
    }
    this.gpu.resources.sweep();
    return draws;
  }

  /** Gives up all that it holds in a context that lives on, and keeps the contents of feedback. */
  release(): void {
    if (this.hasFeedback && !this.gpu.lost) for (const offscreen of this.#offscreen) offscreen.save();
    this.#items.release();
    for (const pass of this.#passes.values()) pass.release();
    this.gpu.resources.sweep();
  }

  #renderPasses(width: number, height: number): void {
    const { clock } = this.#graph;
    const passes = [...this.#passes.values()].filter(
      (renderer) => renderer.target && renderer.resize(width, height),
    );
    this.#offscreen = passes;
    for (const offscreen of passes) offscreen.findFeedback();
    if (this.hasFeedback) this.#beginFeedback(passes, clock.epoch !== (this.#epoch ?? clock.epoch));
    this.#epoch = clock.epoch;
    const unready = this.executor.compiling || this.#graph.loads.blocking;
    for (const offscreen of passes) {
      if (!offscreen.feedback) offscreen.followFirstFrame();
      if (offscreen.feedback ? offscreen.drawnFrame !== clock.frame : offscreen.stale) offscreen.draw();
      // Its frame 0 lasts until it has been drawn with all that it needs.
      if (offscreen.pass.firstFrame === clock.frame && (unready || !offscreen.complete))
        offscreen.drawnFrame = undefined;
    }
  }

  /** Takes feedback that is new, or went with a lost context, to its own frame 0, where shaders seed it. */
  #beginFeedback(passes: PassRenderer[], restarted: boolean): void {
    const { frame } = this.#graph.clock;
    const edited = passes.some((offscreen) => offscreen.stale);
    const begins = ({ feedback, drawnFrame, pass }: PassRenderer): boolean =>
      feedback && (restarted || drawnFrame === undefined || (edited && pass.firstFrame === frame));
    for (const offscreen of passes.filter(begins)) {
      offscreen.pass.firstFrame = frame;
      offscreen.wipe();
      for (const source of passes)
        if (!source.feedback && offscreen.previousFrames.includes(source.pass)) source.wipe();
    }
  }

  /** Matches items and layers to the stage's lists. Those that did not change are kept as they are. */
  #relist(): void {
    const { passes, revision } = this.#graph.lists;
    const old = this.#passes;
    this.#revision = revision;
    this.#items.dropOutdated();
    this.#passes = new Map();
    let retyped = false;
    for (const pass of passes) {
      const renderer = old.get(pass) ?? new PassRenderer(this.gpu, this.executor, pass, this.#pool);
      let items = this.#items.list(pass, renderer.takeSurroundings());
      if (renderer.takeFaintness(items)) items = this.#items.list(pass, true);
      renderer.setItems(items);
      if (renderer.target && renderer.takeType()) retyped = true;
      old.delete(pass);
      this.#passes.set(pass, renderer);
    }
    // How a pass is sampled depends on its type.
    if (retyped) for (const [pass, renderer] of this.#passes) renderer.setItems(this.#items.list(pass, true));
    for (const renderer of old.values()) {
      renderer.release();
      // What read this pass now reads nothing.
      renderer.target?.dispose();
      renderer.pass.source.version++;
      renderer.pass.order = -1;
    }
  }
}
