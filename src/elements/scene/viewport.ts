/** A scene starts to draw this many CSS pixels before it scrolls in. */
const MARGIN = 64;

/** Knows whether a scene's picture can be seen and how large it is, without asking on each frame. */
export class Viewport {
  readonly #element: HTMLElement;
  readonly #onChange: () => void;
  #onScreen: boolean | undefined;
  #size: [number, number] | undefined;
  #window: (Window & typeof globalThis) | undefined;
  #stop: AbortController | undefined;

  constructor(element: HTMLElement, onChange: () => void) {
    this.#element = element;
    this.#onChange = onChange;
  }

  get window(): Window & typeof globalThis {
    return this.#window ?? this.#element.ownerDocument.defaultView ?? window;
  }

  /** Until it is known, it counts as visible. */
  get visible(): boolean {
    return !!this.#stop && this.#onScreen !== false && !this.#element.ownerDocument.hidden;
  }

  /** In CSS pixels, whatever transforms apply; zeros if it is not displayed. */
  get size(): readonly [number, number] {
    return (this.#size ??= this.#measure());
  }

  /** The observers first report after a frame, which would make the first picture a frame late. */
  locate(): void {
    if (this.#onScreen !== undefined) return;
    const { top, bottom, left, right, width } = this.#element.getBoundingClientRect();
    const { innerWidth, innerHeight } = this.window;
    this.#onScreen = width > 0 && Math.min(bottom, right, innerHeight - top, innerWidth - left) > -MARGIN;
  }

  forgetSize(): void {
    this.#size = undefined;
  }

  start(): void {
    const element = this.#element;
    const view = (this.#window = this.window);
    const { signal } = (this.#stop = new AbortController());
    const intersections = new view.IntersectionObserver(
      (entries) => {
        if (this.#onScreen !== (this.#onScreen = entries.at(-1)!.isIntersecting)) this.#onChange();
      },
      { rootMargin: `${MARGIN}px` },
    );
    const resizes = new view.ResizeObserver(() => {
      if (this.#size?.join() !== (this.#size = this.#measure()).join()) this.#onChange();
    });
    for (const observer of [intersections, resizes]) {
      observer.observe(element);
      signal.addEventListener('abort', () => observer.disconnect());
    }
    for (const type of ['visibilitychange', 'readystatechange']) {
      element.ownerDocument.addEventListener(type, this.#onChange, { signal });
    }
    const watchPixelRatio = (): void => {
      const changed = (): void => {
        watchPixelRatio();
        this.#onChange();
      };
      view
        .matchMedia(`(resolution:${view.devicePixelRatio}dppx)`)
        .addEventListener('change', changed, { signal, once: true });
    };
    watchPixelRatio();
  }

  stop(): void {
    this.#stop?.abort();
    this.#stop = this.#window = this.#onScreen = this.#size = undefined;
  }

  #measure(): [number, number] {
    const { width, height } = getComputedStyle(this.#element);
    return [parseFloat(width) || 0, parseFloat(height) || 0];
  }
}
