import { isContainer } from '../../core/dom/flat-tree.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { offsetOf, originalOf, placeOf } from '../../core/dom/scene/coordinates.js';
import type { Projection } from '../../core/dom/scene/projection.js';
import type { Task } from '../../core/dom/task.js';
import type { PointerPlace } from '../../core/scene/pointer.js';
import type { GlCamera } from '../camera/gl-camera.js';
import type { CameraControls } from '../camera/hooks.js';
import { projectionOf } from '../projection/pass-projection.js';
import { Inertia } from './inertia.js';
import { pan, turn, zoom } from './steering.js';

/** For a drag as long as the picture is high. */
const DEGREES_PER_HEIGHT = 180;
/** A press that strays no more CSS pixels than this is a click. */
const CLICK_SLACK = 4;
/** What a key does, as a share of the picture's height, or as a zoom. */
const KEY_STEP = 1 / 18;
const KEY_ZOOM = 1.25;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const MIDDLE = [0.5, 0.5];

interface Contact {
  press: PointerEvent;
  place: PointerPlace;
}

/** Steers a camera by mouse, touch and keyboard, until its task stops. */
export class Controls implements CameraControls {
  readonly #inertia: Inertia;
  readonly #element: GlCamera;
  readonly #scene: GlScene;
  readonly #contacts = new Map<number, Contact>();
  #pans = false;

  constructor(element: GlCamera, task: Task<CameraControls>) {
    const scene = (this.#scene = (this.#element = element).scene!);
    const { picture } = scene.dom;
    const { pointer } = scene.graph;
    const stop = new AbortController();
    const on = <K extends keyof HTMLElementEventMap>(
      target: EventTarget,
      type: K,
      listener: (event: HTMLElementEventMap[K]) => unknown,
    ): void => {
      const options = { signal: stop.signal, capture: true, passive: false };
      const hear = (heard: Event): void => {
        const event = originalOf(heard);
        if (event && (target !== scene || event.composedPath().includes(picture))) listener(event as never);
      };
      target.addEventListener(type, hear, options);
    };
    this.#inertia = new Inertia(scene, (right, up) => this.#slide(right, up, this.#pans));
    this.#claimPicture(1);
    task.onStop(() => {
      stop.abort();
      this.#inertia.stop();
      this.#claimPicture(-1);
      pointer.steers = false;
    });
    // On the scene, since a press on a shape does not reach the picture.
    on(scene, 'pointerdown', (press) => {
      this.#inertia.stop();
      if (press.isPrimary) this.#contacts.clear();
      pointer.steers &&= !press.isPrimary;
      if (this.#takes(press)) this.#contacts.set(press.pointerId, { press, place: this.#placeOf(press) });
    });
    // On the document, so that a drag goes on outside the scene without taking the pointer from a shape.
    on(scene.ownerDocument, 'pointermove', (event) => this.#drag(event));
    on(scene.ownerDocument, 'pointercancel', (event) => this.#contacts.delete(event.pointerId));
    on(scene.ownerDocument, 'pointerup', (event) => {
      if (this.#contacts.delete(event.pointerId) && !this.#contacts.size)
        this.#inertia.release(event.timeStamp);
    });
    on(picture, 'click', (event) => {
      if (!pointer.steers) return;
      event.preventDefault();
      event.stopPropagation();
    });
    // The right button pans, and some systems open the menu before a press is known to be a drag.
    on(scene, 'contextmenu', (event) => event.button === 2 && this.#takes(event) && event.preventDefault());
    on(picture, 'wheel', (event) => this.#wheel(event));
    on(picture, 'keydown', (event) => this.#key(event));
  }

  stop(): void {
    this.#inertia.stop();
  }

  get #active(): boolean {
    const { sceneNode: node, camera } = this.#element;
    return node.shown && node.pass?.camera === camera;
  }

  /** Where the camera's pass is shown. Without one, all of the scene's picture is the camera's. */
  get #portal(): Projection | undefined {
    const { pass } = this.#element.sceneNode;
    return pass && pass !== this.#scene.graph.screen ? projectionOf(this.#scene, pass) : undefined;
  }

  /** Of the camera's picture. Only its shape matters. */
  get #size(): readonly number[] {
    return this.#portal?.pixels ?? this.#scene.viewport.size;
  }

  #takes(event: MouseEvent): boolean {
    return this.#active && this.#portal?.shows(...offsetOf(event, this.#scene.dom.picture)) !== false;
  }

  #placeOf(event: MouseEvent): PointerPlace {
    const { picture } = this.#scene.dom;
    const clip = this.#portal?.clipAt(...offsetOf(event, picture));
    return clip ? [(clip[0] + 1) / 2, (clip[1] + 1) / 2] : placeOf(event, picture);
  }

  #claimPicture(change: number): void {
    const { dom, alt } = this.#scene;
    const { picture } = dom;
    const steered = (dom.steered += change) > 0;
    dom.setAlt(alt);
    picture.ariaKeyShortcuts = steered ? `${Object.keys(ARROWS).join(' ')} Plus - Home` : null;
    picture.classList.toggle('steered', steered);
    if (steered) picture.tabIndex = 0;
    else picture.removeAttribute('tabindex');
  }

  #drag(event: PointerEvent): void {
    const contact = this.#contacts.get(event.pointerId);
    if (!contact) return;
    const { press, place: from } = contact;
    const { graph } = this.#scene;
    const target = event.composedPath()[0] as Node;
    // A shape keeps a drag for itself by cancelling the press, or by capturing the pointer.
    const captured = isContainer(target) && !target.isGlScene && target.hasPointerCapture(event.pointerId);
    if (press.defaultPrevented || captured || !event.buttons)
      return void this.#contacts.delete(event.pointerId);
    if (!graph.pointer.steers) {
      const [across, down] = [event.clientX - press.clientX, event.clientY - press.clientY].map(Math.abs);
      graph.pointer.steers = Math.hypot(across, down) > CLICK_SLACK;
      // The browser sends the first move of a swipe before it takes the rest for scrolling.
      const mayScroll = event.pointerType === 'touch' && down > across && this.#contacts.size < 2;
      if (!graph.pointer.steers || mayScroll) return;
    }
    const to = (contact.place = this.#placeOf(event));
    const [right, up] = [to[0] - from[0], to[1] - from[1]];
    const other = [...this.#contacts.values()].find((each) => each !== contact)?.place;
    if (other) {
      const [width, height] = this.#size;
      const span = ([x, y]: PointerPlace): number =>
        Math.hypot((x - other[0]) * width, (y - other[1]) * height) || 1;
      const middle = from.map((part, axis) => (part + other[axis]) / 2);
      this.#inertia.stop();
      zoom(this.#element.camera, span(from) / span(to), middle, this.#element);
      this.#slide(right / 2, up / 2, true);
    } else {
      this.#pans = press.button > 0 || press.shiftKey || press.ctrlKey || press.metaKey;
      this.#inertia.record(right, up, event.timeStamp);
      this.#slide(right, up, this.#pans);
    }
  }

  /** Moves the scene with the pointer, by shares of the picture. */
  #slide(right: number, up: number, pans: boolean): void {
    const element = this.#element;
    const { camera } = element;
    const [width, height] = this.#size;
    if (pans || !camera.depth) pan(camera, -right, -up, element);
    else turn(camera, -right * DEGREES_PER_HEIGHT * (width / height || 1), -up * DEGREES_PER_HEIGHT, element);
    element.announceChange();
  }

  #zoom(factor: number, place: readonly number[]): void {
    zoom(this.#element.camera, factor, place, this.#element);
    this.#element.announceChange();
  }

  #wheel(event: WheelEvent): void {
    if (!(event.ctrlKey || event.metaKey || this.#element.wheel === 'always') || !this.#takes(event)) return;
    event.preventDefault();
    // A touchpad's pinch comes as many small steps, and a wheel's notch as one of a hundred pixels or so.
    const pixels = event.deltaY * (event.deltaMode ? 16 : 1);
    const factor = Math.min(KEY_ZOOM, Math.max(1 / KEY_ZOOM, Math.exp(pixels / 100)));
    this.#zoom(factor, this.#placeOf(event));
  }

  #key(event: KeyboardEvent): void {
    const { key } = event;
    const element = this.#element;
    if (!this.#active || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      const [width, height] = this.#size;
      const [right, up] = ARROWS[key];
      this.#slide((right * KEY_STEP * height) / width, up * KEY_STEP, event.shiftKey);
    } else if (/^[-_+=]$/.test(key)) this.#zoom(/[-_]/.test(key) ? KEY_ZOOM : 1 / KEY_ZOOM, MIDDLE);
    else if (key === 'Home') {
      element.reset();
      element.fire('gl-change');
    } else return;
    event.preventDefault();
  }
}
