import type { GlScene } from '../gl-scene.js';

/** Calls `notify` whenever something happens to a scene, until the signal aborts. */
type Watch = (scene: GlScene, notify: () => void, signal: AbortSignal) => void;

/** Watches each scene once, however many thousands of its elements listen. */
export class SharedWatch {
  readonly #watch: Watch;
  readonly #scenes = new WeakMap<GlScene, { listeners: Set<() => void>; aborter: AbortController }>();

  constructor(watch: Watch) {
    this.#watch = watch;
  }

  has(scene: GlScene): boolean {
    return this.#scenes.has(scene);
  }

  notify(scene: GlScene): void {
    this.#scenes.get(scene)?.listeners.forEach((listener) => listener());
  }

  /** Returns a function that removes the listener. */
  add(scene: GlScene, listener: () => void): () => void {
    if (!this.has(scene)) {
      const aborter = new AbortController();
      this.#scenes.set(scene, { listeners: new Set(), aborter });
      this.#watch(scene, () => this.notify(scene), aborter.signal);
    }
    const { listeners, aborter } = this.#scenes.get(scene)!;
    listeners.add(listener);
    return () => {
      if (!listeners.delete(listener) || listeners.size) return;
      aborter.abort();
      this.#scenes.delete(scene);
    };
  }
}
