import type { GlElement } from '../../core/dom/element.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { whenDrawn } from '../export/trace/capture.js';
import { SpareContext } from '../export/trace/spare-context.js';
import type { GlInspector } from './gl-inspector.js';
import type { PanelInternals } from './internals.js';
import { listTags, type Tag } from './tags.js';
import { CodeView } from './views/code.js';
import { DataView } from './views/data.js';
import { FrameView } from './views/frame.js';
import { PixelView } from './views/pixel.js';
import { StepsView } from './views/steps.js';
import type { View } from './views/view.js';

/** The least milliseconds between two looks at a scene that is edited, and at one that only moves. */
const GAPS = { edit: 60, motion: 250 };
/** A gap is also this many times as long as the last look took, so that the scene keeps most of the time. */
const GAP_FACTOR = 6;
/** A press that moves further than this is a drag. Clicks reach as far, to find thin shapes. */
const SLOP_PIXELS = 4;

/** Follows one scene for an open panel. Once it is stopped, nothing of it is left on the scene. */
export class Session {
  tags: Tag[] = [];
  /** The view that has what it needs in order to be shown. */
  loaded: View | undefined;
  problem = '';
  /** Whether the panel is on screen, and so worth keeping up with motion. */
  isSeen = true;
  readonly #views: Record<GlInspector['view'], View>;
  readonly #stop = new AbortController();
  #spare: SpareContext | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #loading = false;
  #stale = true;
  #cost = 0;
  #loadedAt = -Infinity;
  #size = '';
  #hasPaused = false;

  constructor(
    readonly host: GlInspector,
    readonly scene: GlScene,
    readonly internals: PanelInternals,
    readonly redraw: () => void,
  ) {
    this.#views = {
      code: new CodeView(this),
      data: new DataView(this),
      steps: new StepsView(this),
      pixel: new PixelView(this),
      frame: new FrameView(this),
    };
    const { signal } = this.#stop;
    const noteFrame = (): void => {
      const { graph, output } = scene;
      const isEdit = graph.dirty || !graph.clock.running || this.#size !== `${[output.width, output.height]}`;
      if (isEdit) this.reload('edit');
      else if (this.isSeen && this.view.followsMotion) this.reload('motion');
    };
    scene.loop.addEventListener('before', noteFrame, { signal });
    scene.addEventListener('gl-frame', noteFrame, { signal });
    // A scene that is scrolled out of sight has no frames.
    const edits = new MutationObserver(() => this.reload('edit'));
    edits.observe(scene, { subtree: true, childList: true, attributes: true, characterData: true });
    signal.addEventListener('abort', () => edits.disconnect());
    let pressed: PointerEvent | undefined;
    scene.addEventListener('pointerdown', (event) => (pressed = event), { signal, capture: true });
    const noteClick = (event: MouseEvent): void => {
      const { clientX, clientY } = pressed ?? event;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) <= SLOP_PIXELS) this.#click(event);
    };
    scene.addEventListener('click', noteClick, { signal, capture: true });
  }

  get view(): View {
    return this.#views[this.host.view];
  }

  get isBusy(): boolean {
    return this.#loading || this.#stale;
  }

  /** The tag that is chosen. One that has left the scene gives way to the scene. */
  get selected(): Element {
    const { selected } = this.host;
    const root = this.scene.getRootNode() as Document;
    const found = typeof selected === 'string' ? root.getElementById(selected.replace(/^#/, '')) : selected;
    return (found as GlElement | null | undefined)?.scene === this.scene ? found! : this.scene;
  }

  get spare(): SpareContext {
    if (!this.#spare || this.#spare.gl.isContextLost()) {
      this.#spare = new SpareContext(this.internals);
      this.#spare.gl.canvas.addEventListener('webglcontextlost', () => this.reload('edit'));
    }
    return this.#spare;
  }

  select(element: Element): void {
    this.host.selected = element;
  }

  togglePause(): void {
    this.#hasPaused = this.scene.paused = !this.scene.paused;
    this.reload();
  }

  /** Has the view look at the scene again: at once, or after the gap that suits the reason. */
  reload(reason?: keyof typeof GAPS): void {
    if (this.#stop.signal.aborted || (this.#timer && reason)) return;
    const gap = reason ? Math.max(GAPS[reason], GAP_FACTOR * this.#cost) : 0;
    const wasBusy = this.isBusy;
    this.#stale ||= reason !== 'motion';
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#load(), this.#loadedAt + gap - performance.now());
    if (wasBusy !== this.isBusy) this.redraw();
  }

  stop(): void {
    this.#stop.abort();
    clearTimeout(this.#timer);
    this.loaded?.unload?.();
    this.#spare?.dispose();
    if (this.#hasPaused) this.scene.paused = false;
  }

  async #load(): Promise<void> {
    const { scene } = this;
    if (this.#loading) return;
    this.#loading = true;
    try {
      await whenDrawn(scene);
      if (this.#stop.signal.aborted) return;
      const start = performance.now();
      const { view } = this;
      if (this.loaded !== view) this.loaded?.unload?.();
      this.loaded = undefined;
      if (this.#stale) this.tags = listTags(scene);
      view.load();
      this.loaded = view;
      this.problem = '';
      this.#cost = performance.now() - start;
    } catch (error) {
      this.problem = (error as Error).message;
    }
    clearTimeout(this.#timer);
    this.#size = `${[scene.output.width, scene.output.height]}`;
    this.#timer = undefined;
    this.#loading = this.#stale = false;
    this.#loadedAt = performance.now();
    this.redraw();
  }

  #click(event: MouseEvent): void {
    const { scene, view } = this;
    const { picture } = scene.dom;
    const target = event.composedPath()[0] as Partial<GlElement>;
    // Anything else is HTML over the picture.
    if (target !== picture && target.scene !== scene) return;
    const [x, y] = this.internals.placeOf(event, picture);
    if (view.choosePlace) return view.choosePlace(x, y);
    const { width, height, paddingLeft, paddingTop } = getComputedStyle(picture);
    const [left, top] = [
      parseFloat(paddingLeft) + x * parseFloat(width),
      parseFloat(paddingTop) + (1 - y) * parseFloat(height),
    ];
    this.select(scene.pick(left, top, { radius: SLOP_PIXELS })?.element ?? scene);
  }
}
