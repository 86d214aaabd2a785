import { flushElements } from '../updates.js';
import type { GlScene } from '../gl-scene.js';

export interface GlFrameDetail {
  /** The scene's clock, in seconds. */
  time: number;
  /** Seconds since the previous frame. */
  delta: number;
}

/** How long a long run of steps may hold the page at a time. */
const STEPPING_MILLISECONDS = 30;

/** What a frame does, in order: the clock, animations, the page's listeners, then the drawing. */
export class FrameRunner {
  /** Steps that a paused scene has yet to take. */
  steps = 0;
  readonly #scene: GlScene;
  #tickersWant = false;

  constructor(scene: GlScene) {
    this.#scene = scene;
  }

  /** Draws whatever is due. Returns whether another frame is needed. */
  run(now: number, continuing: boolean): boolean {
    const { output, graph, loop } = this.#scene;
    const { clock } = graph;
    let edited = false;
    // The last thing to wait for, such as the page's parser, need not have changed the scene.
    const starts = !clock.started && loop.canStart;
    if (starts || this.isDue() || (continuing && !this.steps)) {
      clock.advance(now, !continuing);
      edited = this.#frame(true);
    }
    const deadline = this.steps && performance.now() + STEPPING_MILLISECONDS;
    // Steps wait for an edit's files and programs, so that they give the same picture every time.
    while (this.steps && clock.started && loop.loaded && performance.now() < deadline && output.renderer) {
      clock.step();
      this.#frame(!--this.steps || !!graph.drawsEveryStep);
    }
    // An edit made in `gl-frame` is taken to be part of an animation.
    return this.isDue() || (this.steps > 0 && loop.loaded) || (edited && clock.running);
  }

  draw(toScreen: boolean): void {
    const { output, loop } = this.#scene;
    if (output.draw(toScreen)) loop.emit('drawn');
  }

  isDue(): boolean {
    const { renderer } = this.#scene.output;
    if (!renderer) return false;
    const { dirty, clock } = this.#scene.graph;
    return dirty || this.#tickersWant || (clock.running && renderer.animated) || renderer.stale;
  }

  /** Returns whether a listener changed the scene. */
  #frame(toScreen: boolean): boolean {
    const scene = this.#scene;
    const { graph, output, loop } = scene;
    const { clock } = graph;
    this.#tickersWant = false;
    for (const ticker of graph.tickers) if (ticker(clock)) this.#tickersWant = true;
    loop.emit('before');
    const animated = graph.tickers.size > 0;
    if (animated) flushElements();
    graph.dirty = false;
    const detail = { time: clock.time, delta: clock.delta };
    scene.dispatchEvent(new CustomEvent<GlFrameDetail>('gl-frame', { detail }));
    flushElements();
    const edited = graph.dirty;
    // The listener may have removed the scene, or changed what it needs of its canvas.
    if (!scene.scene || !output.renderer || ((edited || animated) && !output.prepare())) return false;
    graph.update();
    graph.dirty = false;
    this.draw(toScreen);
    clock.started ||= loop.canStart;
    // While a file has stalled, the poster is better than an empty picture.
    if (loop.canStart && (loop.loaded || output.renderer?.executor.drawCalls)) scene.dom.show('picture');
    return edited;
  }
}
