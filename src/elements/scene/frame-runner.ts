import { flushElements } from '../base/updates.js';
import type { GlScene } from '../scene.js';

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
    const { screen, stage, loop } = this.#scene;
    const { clock } = stage;
    let edited = false;
    // The last thing to wait for, such as the page's parser, need not have changed the scene.
    const starts = !clock.started && loop.canStart;
    if (starts || this.#isDue() || (continuing && !this.steps)) {
      clock.advance(now, !continuing);
      edited = this.#frame(true);
    }
    const deadline = this.steps && performance.now() + STEPPING_MILLISECONDS;
    // Steps wait for an edit's files and programs, so that they give the same picture every time.
    while (this.steps && clock.started && loop.loaded && performance.now() < deadline && screen.renderer) {
      clock.step();
      this.#frame(!--this.steps);
    }
    // An edit made in `gl-frame` is taken to be part of an animation.
    return this.#isDue() || (this.steps > 0 && loop.loaded) || (edited && clock.running);
  }

  draw(toScreen: boolean): void {
    const { screen, loop } = this.#scene;
    if (screen.draw(toScreen)) loop.emit('drawn');
  }

  #isDue(): boolean {
    const { renderer } = this.#scene.screen;
    if (!renderer) return false;
    const { dirty, clock } = this.#scene.stage;
    return dirty || this.#tickersWant || (clock.running && renderer.animated) || renderer.stale;
  }

  /** Returns whether a listener changed the scene. */
  #frame(toScreen: boolean): boolean {
    const scene = this.#scene;
    const { stage, screen, loop } = scene;
    const { clock } = stage;
    this.#tickersWant = false;
    for (const ticker of stage.tickers) if (ticker(clock)) this.#tickersWant = true;
    loop.emit('before');
    const animated = stage.tickers.size > 0;
    if (animated) flushElements();
    stage.dirty = false;
    const detail = { time: clock.time, delta: clock.delta };
    scene.dispatchEvent(new CustomEvent<GlFrameDetail>('gl-frame', { detail }));
    flushElements();
    const edited = stage.dirty;
    // The listener may have removed the scene, or changed what it needs of its canvas.
    if (!scene.scene || !screen.renderer || ((edited || animated) && !screen.prepare())) return false;
    stage.update();
    stage.dirty = false;
    this.draw(toScreen);
    clock.started ||= loop.canStart;
    // While a file has stalled, the poster is better than an empty picture.
    if (loop.canStart && (loop.loaded || screen.renderer?.painter.drawCalls)) scene.chrome.show('picture');
    return edited;
  }
}
