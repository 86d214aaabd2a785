import type { GlScene } from '../../core/dom/gl-scene.js';

/** A drag's speed is measured over this long before its end, so one that came to rest has no inertia. */
const SAMPLE_MILLISECONDS = 80;
/** How long the speed takes to fall by a factor of e. */
const FADE_MILLISECONDS = 150;
/** In pictures a millisecond. */
const SLOWEST = 1e-5;

/** Carries a drag on after its release. It goes by the wall clock, so that it works in a paused scene too. */
export class Inertia {
  readonly #scene: GlScene;
  readonly #slide: (right: number, up: number) => void;
  #moves: { right: number; up: number; time: number }[] = [];
  #velocity = [0, 0];
  #time = 0;

  constructor(scene: GlScene, slide: (right: number, up: number) => void) {
    this.#scene = scene;
    this.#slide = slide;
  }

  record(right: number, up: number, time: number): void {
    this.#forget(time);
    this.#moves.push({ right, up, time });
  }

  release(time: number): void {
    const { graph, reducesMotion } = this.#scene;
    this.#forget(time);
    if (!this.#moves.length || reducesMotion) return;
    this.#velocity = (['right', 'up'] as const).map(
      (way) => this.#moves.reduce((sum, move) => sum + move[way], 0) / SAMPLE_MILLISECONDS,
    );
    this.#time = performance.now();
    graph.tickers.add(this.#tick);
    graph.invalidate();
  }

  stop(): void {
    this.#moves = [];
    this.#scene.graph.tickers.delete(this.#tick);
  }

  #forget(now: number): void {
    this.#moves = this.#moves.filter(({ time }) => now - time < SAMPLE_MILLISECONDS);
  }

  readonly #tick = (): boolean => {
    const kept = Math.exp((this.#time - (this.#time = performance.now())) / FADE_MILLISECONDS);
    const [right, up] = this.#velocity.map((speed) => speed * FADE_MILLISECONDS * (1 - kept));
    this.#velocity = this.#velocity.map((speed) => speed * kept);
    if (Math.hypot(...this.#velocity) < SLOWEST) this.stop();
    this.#slide(right, up);
    return this.#scene.graph.tickers.has(this.#tick);
  };
}
