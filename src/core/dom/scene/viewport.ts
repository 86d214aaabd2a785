import { flatParent } from '../flat-tree.js';
import type { SceneShadowDom } from './shadow-dom.js';

/** A scene starts to draw this many CSS pixels before it scrolls in. */
const MARGIN = 64;

/** The CSS `zoom` of an element, with that of its ancestors. WebKit has no `currentCSSZoom`. */
export function zoomOf(element: Element): number {
  let zoom = 1;
  for (let at: Element | null = element; at; at = flatParent(at)) zoom *= +getComputedStyle(at).zoom || 1;
  return zoom;
}

/** Knows whether a scene's picture can be seen and how large it is, without asking on each frame. */
export class Viewport {
  /** Denser pixels cost more than they show. */
  maxPixelRatio = 2;
  readonly #element: HTMLElement;
  readonly #hairline: HTMLElement;
  readonly #onChange: () => void;
  #onScreen: boolean | undefined;
  #size: [number, number] = [0, 0];
  #zoom = 1;
  #measured = false;
  #window: (Window & typeof globalThis) | undefined;
  #stop: AbortController | undefined;

  constructor({ picture, hairline }: SceneShadowDom, onChange: () => void) {
    this.#element = picture;
    this.#hairline = hairline;
    this.#onChange = onChange;
  }

  get window(): Window & typeof globalThis {
    return this.#window ?? this.#element.ownerDocument.defaultView ?? window;
  }

  /** Until it is known, it counts as visible. */
  get visible(): boolean {
    return !!this.#stop && this.#onScreen !== false && !this.#element.ownerDocument.hidden;
  }

  /** In CSS pixels, whatever transforms apply. While it is not displayed, the size that it last had, or zeros. */
  get size(): readonly [number, number] {
    if (!this.#measured) this.#measure();
    return this.#size;
  }

  /** The drawing-buffer pixels to a CSS pixel that make a sharp picture. */
  get pixelRatio(): number {
    if (!this.#measured) this.#measure();
    return Math.min(this.window.devicePixelRatio, this.maxPixelRatio) * this.#zoom;
  }

  /** The observers first report after a frame, which would make the first picture a frame late. */
  locate(): void {
    if (this.#onScreen !== undefined) return;
    const { top, bottom, left, right, width } = this.#element.getBoundingClientRect();
    const { innerWidth, innerHeight } = this.window;
    this.#onScreen = width > 0 && Math.min(bottom, right, innerHeight - top, innerWidth - left) > -MARGIN;
  }

  /** Has it measured again when it is next asked. */
  forgetSize(): void {
    this.#measured = false;
  }

  /** Also drops the size that it last had. */
  resetSize(): void {
    this.#size = [0, 0];
    this.forgetSize();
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
      const before = [this.#measured, this.#size, this.#zoom].join();
      this.#measure();
      if (before !== [true, this.#size, this.#zoom].join()) this.#onChange();
    });
    resizes.observe(this.#hairline, { box: 'border-box' });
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
    this.#stop = this.#window = this.#onScreen = undefined;
    this.forgetSize();
  }

  #measure(): void {
    const style = getComputedStyle(this.#element);
    const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
    if (width && height) this.#size = [width, height];
    this.#zoom = zoomOf(this.#element);
    this.#measured = true;
  }
}
