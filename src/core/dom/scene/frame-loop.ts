import { featureLoader } from '../../hook.js';
import type { GlScene } from '../gl-scene.js';
import { shaderLoader, slowFrames, theme } from '../hooks.js';
import { announceProblems } from '../problems.js';
import { flushElements } from '../updates.js';
import { FrameRunner } from './frame-runner.js';
import { requestFrame } from './frames.js';

/** Browsers run no animation frames in some hidden places, so a promise also has a timer. */
const PROMISE_TIMER_MILLISECONDS = 100;
/** Frames come with some jitter, which must not make `max-fps` skip one more. */
const FRAME_SLACK_MILLISECONDS = 2;
/** A frame that takes longer than this to come is late. Phones that save power give one every 33 ms. */
const LATE_MILLISECONDS = 35;
/** A scene is slow once its frames have been this late in all. One long wait is not enough. */
const SLOW_MILLISECONDS = 300;

function isBeingParsed(element: Element): boolean {
  if (element.ownerDocument.readyState !== 'loading') return false;
  for (let node: Node | null = element; node; node = node.parentNode) if (node.nextSibling) return false;
  return element.getRootNode() === element.ownerDocument;
}

/**
 * Decides when a scene draws: when something changed or moves, and someone can see it or waits for it.
 *
 * Its events, for other modules: `activity` when `playing` may have changed, `asked` when someone starts to
 * wait, `before` each frame, and `drawn` while the picture just drawn can still be read.
 */
export class FrameLoop extends EventTarget {
  /** Scenes that show this one as a texture, and scenes that this one shows. */
  readonly viewers: FrameLoop[] = [];
  readonly sources: FrameLoop[] = [];
  readonly runner: FrameRunner;
  readonly scene: GlScene;
  /** Is asked before each frame, and returns true to put it off. Takes whether the last frame asked for this one. */
  holdsBack: ((continuing: boolean) => boolean) | undefined;
  readonly #alone = [this];
  readonly #heard = new Set<string>();
  #waiters: (() => void)[] = [];
  /** Withdraws the request for a frame, while there is one. */
  #request: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #inFrame = false;
  /** Whether the last frame asked for this one. */
  #continuing = false;
  #nextDue = 0;
  /** When the frame was asked for, which for one of a series is the start of the one before. */
  #askedAt = 0;
  #lag = 0;
  #tracking: AbortController | undefined;
  #printedIn: Window | undefined;

  constructor(scene: GlScene) {
    super();
    this.scene = scene;
    this.runner = new FrameRunner(scene);
    scene.addEventListener('gl-progress', () => scene.graph.loads.noteProgress());
  }

  /** Whether it can be seen, directly or as a texture. */
  get wanted(): boolean {
    return this.#reach('viewers').some((loop) => loop.scene.viewport.visible);
  }

  get playing(): boolean {
    return this.scene.graph.clock.running && this.wanted;
  }

  /** Whether frames are following one another. */
  get drawing(): boolean {
    return this.#inFrame || this.#continuing;
  }

  /** Whether someone waits for it, or for a scene that shows it. */
  get awaited(): boolean {
    return this.#reach('viewers').some((loop) => loop.#waiters.length);
  }

  /** Whether nothing is still to arrive, here or in the scenes that this one shows. */
  get loaded(): boolean {
    return this.#hasLoaded('pending');
  }

  /** The same, but without waiting for files that have stalled, or that only hidden shapes need. */
  get canStart(): boolean {
    return this.#hasLoaded('blocking');
  }

  override addEventListener(...listening: Parameters<EventTarget['addEventListener']>): void {
    this.#heard.add(listening[0]);
    super.addEventListener(...listening);
  }

  /** Most scenes have no listeners, and making an event is a real share of a small frame. */
  emit(type: 'activity' | 'asked' | 'before' | 'drawn'): void {
    if (this.#heard.has(type)) this.dispatchEvent(new Event(type));
  }

  /** Asks for a frame, if one would be of use. */
  request(): void {
    const awaited = this.awaited;
    if (this.#inFrame || !this.scene.isConnected || !(awaited || this.wanted)) return;
    const view = this.scene.viewport.window;
    if (!this.#request && !this.#continuing) this.#askedAt = view.performance.now();
    this.#request ??= requestFrame(view, this.#tick);
    if (awaited)
      this.#timer ??= setTimeout(() => this.#tick(), view.document.hidden ? 0 : PROMISE_TIMER_MILLISECONDS);
  }

  /** Call when the scene comes into view or leaves it, or its clock starts or stops. */
  changeActivity(): void {
    for (const loop of this.#reach('sources')) {
      const { binding } = loop.scene.output;
      // Others may need the shared context's memory, and on its return it may get a context of its own.
      if (binding.borrows && !loop.wanted) binding.release();
      loop.emit('activity');
      loop.request();
    }
  }

  /** Resolves once all that is in the scene has loaded or failed, and is drawn. */
  complete(): Promise<void> {
    if (!this.scene.isConnected) return Promise.resolve();
    const promise = new Promise<void>((resolve) => this.#waiters.push(resolve));
    for (const loop of this.#reach('sources')) {
      loop.scene.viewport.forgetSize();
      loop.emit('asked');
      loop.request();
    }
    return promise;
  }

  /** Draws the screen now, without moving the clock, so that the canvas can be read in this task. */
  drawNow(force: boolean): boolean {
    const { output, graph } = this.scene;
    if (this.#inFrame && !force) return false;
    flushElements();
    if (!this.scene.scene || !output.prepare()) return false;
    graph.screen.dirty ||= force;
    graph.update();
    const nested = this.#inFrame;
    this.#inFrame = true;
    this.runner.draw(true);
    this.#inFrame = nested;
    return true;
  }

  /** Call when the scene has moved, perhaps to another window. */
  restart(): void {
    this.#cancel();
    this.#trackPointer(false);
    this.#printedIn?.removeEventListener('beforeprint', this.#print);
    this.#printedIn = this.scene.scene?.viewport.window;
    this.#printedIn?.addEventListener('beforeprint', this.#print);
    this.request();
  }

  stop(): void {
    this.restart();
    this.#continuing = false;
    this.runner.steps = 0;
    this.#resolve();
  }

  /** This loop and all that are linked to it in one direction, however they circle. */
  #reach(direction: 'viewers' | 'sources'): FrameLoop[] {
    if (!this[direction].length) return this.#alone;
    const loops: FrameLoop[] = [this];
    for (const loop of loops)
      for (const other of loop[direction]) if (!loops.includes(other)) loops.push(other);
    return loops;
  }

  #hasLoaded(kind: 'pending' | 'blocking'): boolean {
    if (this.scene.ownerDocument.readyState === 'loading') return false;
    return this.#reach('sources').every((loop) => {
      const { graph, output } = loop.scene;
      return output.failed || (!graph.loads[kind] && !output.renderer?.executor.compiling);
    });
  }

  #cancel(): void {
    this.#request?.();
    if (this.#timer) clearTimeout(this.#timer);
    this.#request = this.#timer = undefined;
  }

  readonly #tick = (frameTime?: number): void => {
    const { viewport } = this.scene;
    this.#cancel();
    // The parser may be halfway through a shader.
    if (isBeingParsed(this.scene)) {
      // On the window, which hears it after the page's own listeners on the document.
      viewport.window.addEventListener('DOMContentLoaded', this.#makeUp, { once: true });
      return this.request();
    }
    let again = false;
    this.#inFrame = true;
    try {
      if (this.#waiters.length) theme.value?.refresh();
      featureLoader?.discover();
      flushElements();
      viewport.locate();
      if (this.scene.scene && (this.wanted || this.awaited))
        again = this.#run(frameTime ?? viewport.window.performance.now());
    } finally {
      this.#inFrame = false;
    }
    this.#continuing = again && this.wanted;
    if (again) this.request();
    // One that waits for this scene to load may now be done.
    for (const viewer of this.viewers) if (viewer.#waiters.length) viewer.request();
  };

  /** A page is printed at once and whole, so a scene that has never been on screen cannot wait for a frame. */
  readonly #print = (): void => {
    const gpu = this.scene.output.prepare()?.gpu;
    if (!gpu) return;
    gpu.waitsForPrograms = this.scene.graph.screen.dirty = true;
    this.#inFrame = true;
    this.runner.run(this.scene.viewport.window.performance.now(), false);
    this.#inFrame = false;
  };

  /** Draws a first frame that was put off for the parser, so that the GPU need not wait for the browser's next. */
  readonly #makeUp = (): void => {
    if (this.#request && !this.scene.output.renderer) this.#tick();
  };

  /** Returns whether another frame is needed. */
  #run(now: number): boolean {
    const { output, graph, maxFps } = this.scene;
    // Waiting for files and for the compiler says nothing of the GPU.
    if (graph.clock.started)
      this.#lag = Math.max(
        0,
        this.#lag + Math.min(now - this.#askedAt, SLOW_MILLISECONDS) - LATE_MILLISECONDS,
      );
    this.#askedAt = now;
    if (this.#lag > SLOW_MILLISECONDS) {
      this.#lag = 0;
      slowFrames.use((adapt) => adapt(this.scene));
    }
    if (this.holdsBack?.(this.#continuing)) return true;
    if (maxFps && !this.#waiters.length) {
      if (now < this.#nextDue - FRAME_SLACK_MILLISECONDS) return true;
      this.#nextDue = Math.max(this.#nextDue, now - 500 / maxFps) + 1000 / maxFps;
    }
    if (!output.prepare()) {
      if (output.failed) this.#resolve();
      return false;
    }
    // Their arrival invalidates the graph, which asks for a frame only if it is clean.
    if (output.awaitsFeatures) return (graph.dirty = false);
    const again = this.runner.run(now, this.#continuing);
    const { renderer } = output;
    if (!renderer || renderer.gpu.lost) return false;
    this.#trackPointer(renderer.follows(graph.pointer) || renderer.follows(graph.pointer.hover));
    if (this.#waiters.length && this.loaded && !graph.dirty && !this.runner.steps) this.#resolve();
    return again;
  }

  #trackPointer(needed: boolean): void {
    const { dom, graph, output } = this.scene;
    if (needed === !!this.#tracking) return;
    this.#tracking?.abort();
    this.#tracking = needed ? new AbortController() : undefined;
    if (this.#tracking)
      shaderLoader.value!.trackPointer(
        dom.picture,
        graph,
        this.#tracking.signal,
        () => output.renderer?.stale && this.request(),
      );
  }

  #resolve(): void {
    if (!this.#waiters.length) return;
    announceProblems();
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
