import type { GlScene } from '../../core/dom/gl-scene.js';
import { cssSizeOf } from '../capture/draw-at.js';
import { mustKeepSize } from '../capture/feedback.js';
import { timeGpu } from './gpu-timer.js';
import { ResolutionScale } from './resolution-scale.js';

/** A frame may be sent this long before the one ahead of it should end, so that the GPU does not stand idle. */
const LEAD_MILLISECONDS = 20;
/** A scene stands still once it has had no frame for this long, plus the time that a sharp one takes. */
const REST_MILLISECONDS = 150;
/** Frames are sized to suit this rate, unless `max-fps` asks for less. */
const TARGET_FPS = 40;
/** How many frames are timed by waiting for them, after one that a fence could not time. */
const BLOCKING_FRAMES = 10;
const MIN_SCALE = 0.1;
const MIN_PIXELS = 64 * 64;

/** What the last frame of each moving scene cost the GPU, which they all share. */
const costs = new Map<GlScene, number>();

/** Holds a slow scene's frames back until the GPU is ready for them, and draws fewer pixels while it moves. */
export class AdaptiveQuality {
  readonly #scene: GlScene;
  readonly #scale = new ResolutionScale();
  /** The scale of the picture on screen. */
  #shown = 1;
  #inFlight = 0;
  #blockingFrames = 0;
  /** When the GPU should be done, and what it took last time: for any frame, and for a sharp one. */
  #due = 0;
  #cost = Infinity;
  #sharpCost = 0;
  /** Whether the last frame asked for the next. Unknown until that one is first held back or drawn. */
  #continues: boolean | undefined;
  #wasRunning = false;
  /** Set from a frame until the scene counts as still. */
  #restTimer: ReturnType<typeof setTimeout> | undefined;
  /** Multiplies that wait. It grows if the scene turns sharp between edits that keep coming. */
  #patience = 1;
  #sharpened = false;

  constructor(scene: GlScene) {
    this.#scene = scene;
    scene.loop.addEventListener('drawn', () => this.#active && this.#onDrawn());
  }

  start(): void {
    const { loop, output } = this.#scene;
    if (loop.holdsBack || !output.renderer) return;
    loop.holdsBack = this.#beforeFrame;
    // What is already queued is no part of the next frame's time.
    void timeGpu(output.renderer.gpu.gl);
  }

  get #active(): boolean {
    return this.#scene.loop.holdsBack === this.#beforeFrame;
  }

  get #mayShrink(): boolean {
    const scene = this.#scene;
    // A chart is read for its detail, and live data never lets it rest.
    if (scene.graph.screen.scales) return false;
    // A scene that is a texture must be sharp in the pictures taken of others.
    return (
      !(scene.pixelRatio ?? scene.output.pixelRatio) &&
      !scene.loop.viewers.length &&
      !mustKeepSize(scene, false)
    );
  }

  readonly #beforeFrame = (continuing: boolean): boolean => {
    const { graph, loop, output } = this.#scene;
    const { running } = graph.clock;
    this.#continues ??= continuing;
    if (this.#inFlight > +(performance.now() > this.#due - LEAD_MILLISECONDS)) return true;
    if (this.#wasRunning && !running) this.#rest();
    this.#wasRunning = running;
    const moves =
      (running && (this.#continues || output.renderer?.animated)) || (this.#restTimer && !loop.awaited);
    if (!moves || !this.#mayShrink) {
      this.#sharpened ||= this.#shown < 1;
      this.#shown = 1;
    } else if (loop.runner.isDue()) {
      if (this.#sharpened) this.#patience *= 2;
      this.#sharpened = false;
      this.#shown = this.#scale.value;
    }
    output.scale = this.#shown;
    this.#continues = undefined;
    return false;
  };

  #onDrawn(): void {
    const scene = this.#scene;
    const { loop, output } = scene;
    const { scale } = output;
    const mayShrink = this.#mayShrink;
    const isCapture = !!output.pixelRatio;
    // Feedback that has just appeared must begin at full size.
    if (!mayShrink && !isCapture) this.#shown = 1;
    // A sharp picture that was drawn for `toBlob` is replaced before it is seen.
    if (scale !== this.#shown)
      queueMicrotask(() => {
        output.scale = this.#shown;
        loop.drawNow(true);
      });
    this.#due = Math.max(performance.now(), this.#inFlight++ && this.#due) + this.#cost;
    void timeGpu(output.renderer!.gpu.gl, mayShrink && this.#blockingFrames-- > 0).then((cost) => {
      this.#inFlight--;
      if (cost === undefined) this.#blockingFrames = BLOCKING_FRAMES;
      else if (!isCapture) this.#noteCost(cost, scale, mayShrink);
      this.#awaitRest();
    });
  }

  #noteCost(cost: number, scale: number, mayShrink: boolean): void {
    const scene = this.#scene;
    const { loop, viewport, maxFps } = scene;
    this.#cost = cost;
    if (scale === 1) this.#sharpCost = cost;
    costs.set(scene, cost * Math.min(1, (maxFps || TARGET_FPS) / TARGET_FPS));
    let total = 0;
    for (const each of costs.values()) total += each;
    const [width, height] = cssSizeOf(scene);
    const least = Math.max(MIN_SCALE, Math.sqrt(MIN_PIXELS / (width * height)) / viewport.pixelRatio);
    // A scene that takes less than its share of the GPU is not blamed for the others.
    const load = Math.min(total, costs.get(scene)! * costs.size);
    if (mayShrink && scale !== this.#scale.value) return;
    // A scene that is fast again needs no more timing.
    if (this.#scale.add(load, mayShrink ? least : 1) && this.#shown === 1 && this.#active)
      loop.holdsBack = undefined;
  }

  #awaitRest(): void {
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(
      () => {
        this.#rest();
        if (this.#shown < 1) this.#scene.loop.request();
        else this.#patience = 1;
      },
      this.#patience * (REST_MILLISECONDS + this.#sharpCost),
    );
  }

  #rest(): void {
    clearTimeout(this.#restTimer);
    this.#restTimer = undefined;
    this.#sharpened = false;
    costs.delete(this.#scene);
  }
}
