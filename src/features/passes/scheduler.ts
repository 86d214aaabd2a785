import type { Gpu } from '../../core/gl/gpu.js';
import { firstFrameOf } from '../../core/render/dependencies.js';
import type { DrawExecutor } from '../../core/render/draw-executor.js';
import type { DrawList, PassScheduler } from '../../core/render/hooks.js';
import type { RenderPass } from '../../core/scene/render-pass.js';
import { OffscreenRenderer } from './offscreen-renderer.js';

/** Draws a scene's passes in order: each when its inputs have changed or, if it feeds back, once a frame. */
export class OffscreenScheduler implements PassScheduler {
  readonly #gpu: Gpu;
  readonly #executor: DrawExecutor;
  /** In the order of drawing. */
  #all: OffscreenRenderer[] = [];
  /** Those of them that have a target. */
  #drawn: OffscreenRenderer[] = [];
  #epoch: number | undefined;

  constructor(gpu: Gpu, executor: DrawExecutor) {
    this.#gpu = gpu;
    this.#executor = executor;
  }

  get hasFeedback(): boolean {
    return this.#drawn.some(({ feedback }) => feedback);
  }

  /** Feedback that has got past its frame 0 waits for the clock. */
  get stale(): boolean {
    const { frame } = this.#executor.graph.clock;
    return this.#drawn.some(({ feedback, pass, stale }) => stale && !(feedback && frame > pass.firstFrame));
  }

  createRenderer(pass: RenderPass, drawList: DrawList): OffscreenRenderer {
    const renderer = new OffscreenRenderer(this.#gpu, this.#executor, pass, drawList);
    this.#all.push(renderer);
    return renderer;
  }

  updateTypes(): boolean {
    for (const { released, pass } of this.#all) if (released) pass.order = -1;
    this.#all = this.#all.filter(({ released }) => !released).sort((a, b) => a.pass.order - b.pass.order);
    return this.#all.filter((renderer) => renderer.updateType()).length > 0;
  }

  render(width: number, height: number): void {
    const { clock, loads } = this.#executor.graph;
    this.#drawn = this.#all.filter((renderer) => renderer.resize(width, height));
    for (const renderer of this.#drawn) renderer.findSources();
    if (this.hasFeedback) this.#beginFeedback(clock.epoch !== (this.#epoch ?? clock.epoch));
    this.#epoch = clock.epoch;
    const waiting = this.#executor.compiling || loads.blocking;
    for (const renderer of this.#drawn) {
      const { pass, feedback } = renderer;
      if (!feedback) pass.firstFrame = firstFrameOf(renderer.sources);
      if (feedback ? renderer.drawnFrame !== clock.frame : renderer.stale) renderer.draw();
      // Its frame 0 lasts until it has been drawn with all that it needs.
      if (pass.firstFrame === clock.frame && (waiting || !renderer.complete)) renderer.drawnFrame = undefined;
    }
  }

  save(): void {
    if (this.hasFeedback) for (const renderer of this.#drawn) renderer.save();
  }

  /** Takes feedback that is new, or went with a lost context, to its own frame 0, where shaders seed it. */
  #beginFeedback(restarted: boolean): void {
    const { frame } = this.#executor.graph.clock;
    const edited = this.#drawn.some(({ stale }) => stale);
    const begins = ({ feedback, drawnFrame, pass }: OffscreenRenderer): boolean =>
      feedback && (restarted || drawnFrame === undefined || (edited && pass.firstFrame === frame));
    for (const renderer of this.#drawn.filter(begins)) {
      renderer.pass.firstFrame = frame;
      renderer.wipe();
      for (const other of this.#drawn)
        if (!other.feedback && renderer.previousFrames.includes(other.pass)) other.wipe();
    }
  }
}
