import type { Gpu } from '../gl/gpu.js';
import type { Layer } from '../scene/layer.js';
import type { Stage } from '../scene/stage.js';
import type { Signal } from '../scene/types.js';
import { Items } from './items.js';
import { LayerRenderer } from './layer-renderer.js';
import { Painter } from './painter.js';
import { VertexPool } from './vertex-pool.js';

/** Draws one stage with one context. It holds nothing that cannot be made again from the stage. */
export class Renderer {
  readonly painter: Painter;
  readonly #stage: Stage;
  readonly #pool = new VertexPool();
  readonly #items: Items;
  #layers = new Map<Layer, LayerRenderer>();
  /** Those that have a target, in the order of drawing. */
  #passes: LayerRenderer[] = [];
  #revision = 0;
  #epoch: number | undefined;

  constructor(
    readonly gpu: Gpu,
    stage: Stage,
  ) {
    this.#stage = stage;
    this.#items = new Items(stage.roster, this.#pool);
    this.painter = new Painter(gpu, stage);
  }

  /** Missing until the first frame. */
  get screen(): LayerRenderer | undefined {
    return this.rendererOf(this.#stage.screen);
  }

  get hasFeedback(): boolean {
    return this.#passes.some((pass) => pass.feedback);
  }

  /** Whether the picture would change if the clock moved on. */
  get animated(): boolean {
    return this.#stage.moving || this.hasFeedback || this.follows(this.#stage.clock);
  }

  /** Whether something that the picture depends on has changed. Feedback waits for the clock. */
  get stale(): boolean {
    if (this.painter.compiling) return true;
    const { frame } = this.#stage.clock;
    const waits = (pass: LayerRenderer): boolean => pass.feedback && frame > pass.layer.firstFrame;
    return this.screen?.stale !== false || this.#passes.some((pass) => !waits(pass) && pass.stale);
  }

  rendererOf(layer: Layer): LayerRenderer | undefined {
    return this.#layers.get(layer);
  }

  follows(signal: Signal): boolean {
    for (const layer of this.#layers.values()) if (layer.dependencies.versions.has(signal)) return true;
    return false;
  }

  /** Draws what is out of date in an updated stage. Returns whether it drew the screen. */
  render(width: number, height: number, toScreen: boolean): boolean {
    const { painter } = this;
    this.gpu.frame++;
    painter.drawCalls = 0;
    painter.compiling = false;
    if (this.#revision !== this.#stage.roster.revision) this.#relist();
    if (this.#layers.size > 1 || this.#passes.length) this.#renderPasses(width, height);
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
    if (this.hasFeedback && !this.gpu.lost) for (const pass of this.#passes) pass.save();
    this.#items.release();
    for (const layer of this.#layers.values()) layer.release();
    this.gpu.resources.sweep();
  }

  #renderPasses(width: number, height: number): void {
    const { clock } = this.#stage;
    const passes = [...this.#layers.values()].filter((layer) => layer.target && layer.resize(width, height));
    this.#passes = passes;
    for (const pass of passes) pass.findFeedback();
    if (this.hasFeedback) this.#beginFeedback(passes, clock.epoch !== (this.#epoch ?? clock.epoch));
    this.#epoch = clock.epoch;
    const unready = this.painter.compiling || this.#stage.loads.blocking;
    for (const pass of passes) {
      if (!pass.feedback) pass.followFirstFrame();
      if (pass.feedback ? pass.drawnFrame !== clock.frame : pass.stale) pass.draw();
      // Its frame 0 lasts until it has been drawn with all that it needs.
      if (pass.layer.firstFrame === clock.frame && (unready || !pass.complete)) pass.drawnFrame = undefined;
    }
  }

  /** Takes feedback that is new, or went with a lost context, to its own frame 0, where shaders seed it. */
  #beginFeedback(passes: LayerRenderer[], restarted: boolean): void {
    const { frame } = this.#stage.clock;
    const edited = passes.some((pass) => pass.stale);
    const begins = ({ feedback, drawnFrame, layer }: LayerRenderer): boolean =>
      feedback && (restarted || drawnFrame === undefined || (edited && layer.firstFrame === frame));
    for (const pass of passes.filter(begins)) {
      pass.layer.firstFrame = frame;
      pass.wipe();
      for (const source of passes)
        if (!source.feedback && pass.previousFrames.includes(source.layer)) source.wipe();
    }
  }

  /** Matches items and layers to the stage's lists. Those that did not change are kept as they are. */
  #relist(): void {
    const { layers, revision } = this.#stage.roster;
    const old = this.#layers;
    this.#revision = revision;
    this.#items.dropOutdated();
    this.#layers = new Map();
    let retyped = false;
    for (const layer of layers) {
      const renderer = old.get(layer) ?? new LayerRenderer(this.gpu, this.painter, layer, this.#pool);
      let items = this.#items.list(layer, renderer.takeSurroundings());
      if (renderer.takeFaintness(items)) items = this.#items.list(layer, true);
      renderer.setItems(items);
      if (renderer.target && renderer.takeType()) retyped = true;
      old.delete(layer);
      this.#layers.set(layer, renderer);
    }
    // How a pass is sampled depends on its type.
    if (retyped)
      for (const [layer, renderer] of this.#layers) renderer.setItems(this.#items.list(layer, true));
    for (const renderer of old.values()) {
      renderer.release();
      // What read this pass now reads nothing.
      renderer.target?.dispose();
      renderer.layer.picture.version++;
      renderer.layer.index = -1;
    }
  }
}
