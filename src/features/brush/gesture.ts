import type { GlScene } from '../../core/dom/gl-scene.js';
import { offsetOf, originalOf } from '../../core/dom/scene/coordinates.js';
import type { Task } from '../../core/dom/task.js';
import type { Point } from './polygon.js';

/** What a gesture works on. Places are in CSS pixels from the scene's top left. */
export interface GestureTarget {
  /** The left, top, right and bottom of the plot. */
  area(): number[] | undefined;
  /** Whether only a drag with Shift, or a touch that is held first, selects. */
  needsShift(): boolean;
  change(): void;
  finish(path: Point[]): void;
  clear(): void;
}

/** A press that strays no more CSS pixels than this is a click, as it is for a camera's controls. */
const CLICK_SLACK = 4;
const HOLD_MILLISECONDS = 300;
/** What an arrow key does, as a share of the plot; with Shift, a fifth of that. */
const KEY_STEP = 1 / 20;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Traces a path by mouse, touch or keyboard, until its task stops. */
export class Gesture {
  /** The path being traced. */
  path: Point[] | undefined;
  /** The keyboard's place, as shares of the plot. */
  #cursor: Point = [0.5, 0.5];
  #press: PointerEvent | undefined;
  readonly #scene: GlScene;
  readonly #target: GestureTarget;

  constructor(task: Task<Gesture>, keys: HTMLElement, target: GestureTarget) {
    const scene = (this.#scene = task.element.scene!);
    const { picture } = scene.dom;
    const view = scene.viewport.window;
    const on = <E extends Event>(where: EventTarget, types: string, listener: (event: E) => unknown): void =>
      task.listen(where, types, (heard) => originalOf(heard) && listener(originalOf(heard) as E), true);
    this.#target = target;
    // On the scene, since a press on a shape does not reach the picture.
    on<PointerEvent>(
      scene,
      'pointerdown',
      (event) => event.composedPath().includes(picture) && this.#down(event),
    );
    // On the window, which hears a move before a camera's controls do.
    on<PointerEvent>(view, 'pointermove', (event) => this.#move(event));
    on<PointerEvent>(view, 'pointerup pointercancel', (event) => this.#up(event));
    on<KeyboardEvent>(keys, 'keydown', (event) => this.#key(event));
    on<KeyboardEvent>(picture, 'keydown', ({ key }) => key === 'Escape' && target.clear());
    on(keys, 'focus blur', () => this.#press || this.#cancel());
    // Once a touch selects, it must neither scroll the page nor open a menu.
    on(picture, 'touchmove', (event) => this.path && event.cancelable && event.preventDefault());
    on(scene, 'contextmenu', (event) => this.#press?.pointerType === 'touch' && event.preventDefault());
  }

  cursorIn([left, top, right, bottom]: readonly number[]): Point {
    return [left + this.#cursor[0] * (right - left), top + this.#cursor[1] * (bottom - top)];
  }

  #placeOf(event: PointerEvent): Point {
    return offsetOf(event, this.#scene.dom.picture);
  }

  #cancel(): void {
    this.#press = this.path = undefined;
    this.#target.change();
  }

  #down(event: PointerEvent): void {
    const [x, y] = this.#placeOf(event);
    const [left, top, right, bottom] = this.#target.area() ?? [];
    const asked = event.pointerType === 'touch' || event.shiftKey === this.#target.needsShift();
    // A second finger turns the touch into a pan or a pinch.
    this.#cancel();
    this.#scene.graph.pointer.steers &&= !event.isPrimary;
    if (event.isPrimary && !event.button && asked && x >= left && x <= right && y >= top && y <= bottom)
      this.#press = event;
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    const area = press?.pointerId === event.pointerId && this.#target.area();
    if (!area) return;
    if (!this.path) {
      const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY].map(Math.abs);
      if (Math.hypot(across, down) <= CLICK_SLACK) return;
      const isSwipe = press.pointerType === 'touch' && event.timeStamp - press.timeStamp < HOLD_MILLISECONDS;
      // A shape keeps a drag for itself by cancelling the press.
      if (press.defaultPrevented || (isSwipe && (down > across || this.#target.needsShift())))
        return this.#cancel();
      // So does a brush, and the camera lets go.
      press.preventDefault();
      this.#scene.graph.pointer.steers = true;
      this.path = [this.#placeOf(press)];
    }
    const place = this.#placeOf(event);
    this.path.push(place.map((part, axis) => Math.min(area[axis + 2], Math.max(area[axis], part))) as Point);
    this.#target.change();
  }

  #up({ pointerId, type }: PointerEvent): void {
    const { path } = this;
    if (pointerId !== this.#press?.pointerId) return;
    this.#cancel();
    if (type === 'pointercancel') return;
    if (path) this.#target.finish(path);
    else this.#target.clear();
  }

  #key(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const { path } = this;
    const area = this.#target.area();
    if (!area || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      const step = shiftKey ? KEY_STEP / 5 : KEY_STEP;
      this.#cursor = this.#cursor.map((share, axis) =>
        Math.min(1, Math.max(0, share + step * ARROWS[key][axis])),
      ) as Point;
      path?.push(this.cursorIn(area));
    } else if (key === 'Enter' || key === ' ') {
      this.path = path ? undefined : [this.cursorIn(area)];
      if (path) this.#target.finish(path);
    } else if (key === 'Escape') {
      this.path = undefined;
      if (!path) this.#target.clear();
    } else return;
    event.preventDefault();
    this.#target.change();
  }
}
