import type { GlScene } from '../../core/dom/gl-scene.js';
import { offsetOf, redispatched } from '../../core/dom/scene/coordinates.js';
import type { Picker, PickResult } from '../../core/dom/scene/projection.js';
import { Hover } from './hover.js';
import { intercept } from './intercept.js';
import { relayMove, retarget, slide } from './moves.js';
import { pickNow, type Hit } from './pick.js';
import { describeHit, pathOf, redispatch, withhold } from './redispatch.js';

/**
 * Hands the picture's pointer events on to the shapes that they are for. A copy takes the place of the browser's
 * event, so that a listener further up hears each once. Only the browser's moves always go on.
 */
export class ShapeEvents implements Picker {
  readonly #scene: GlScene;
  readonly #hover: Hover;
  /** What each pointer that is down came down on. */
  readonly #presses = new Map<number, Hit | null>();
  /** What the last press began on, and what it ended on. */
  #clicked: (PickResult | null)[] = [];

  constructor(scene: GlScene) {
    this.#scene = scene;
    // For `pointer-events` and `cursor`.
    scene.dom.displayContent();
    const hover = (this.#hover = new Hover(scene));
    const on = intercept(scene.dom.picture);
    on('pointerover pointermove', (event) => {
      if (event.pointerType !== 'touch') hover.follow(event);
      else if (event.type === 'pointermove') this.#sendTouchMove(event);
    });
    on('pointerout', (event) => hover.leave(event));
    on('pointerdown', (event) => {
      const hit = this.#pickAt(event);
      this.#presses.set(event.pointerId, hit);
      this.#clicked = [];
      this.#send(event, hit);
    });
    on('pointerup pointercancel', (event) => {
      const stays = event.pointerType === 'touch' || event.type === 'pointercancel';
      const hit = stays ? this.#dragged(event) : this.#pickAt(event);
      this.#clicked = [this.#presses.get(event.pointerId) ?? null, hit];
      this.#presses.delete(event.pointerId);
      this.#send(event, hit);
    });
    on('click dblclick', (event) => this.#click(event));
    on('contextmenu', (event) => this.#send(event, this.#pickAt(event)));

    // Once a shape has captured the pointer, the browser itself sends it the events.
    for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
      const describe = (event: PointerEvent): void => {
        const shape = this.#presses.get(event.pointerId)?.element;
        if (redispatched.has(event) || !shape?.hasPointerCapture(event.pointerId)) return;
        describeHit(event, scene, this.#dragged(event));
        if (type !== 'pointermove') this.#presses.delete(event.pointerId);
      };
      scene.addEventListener(type, describe, true);
    }
  }

  pick(x: number, y: number, radius: number): PickResult | null {
    const hit = pickNow(this.#scene, [x, y], radius);
    return hit && { element: hit.element, index: hit.index, point: hit.point, ...hit.sceneNode.shape?.names };
  }

  #pickAt(event: MouseEvent): Hit | null {
    const hit = pickNow(this.#scene, offsetOf(event, this.#scene.dom.picture));
    this.#hover.settle(event, hit);
    return hit;
  }

  /** A captured pointer keeps hitting its shape, at the depth where the drag began. */
  #dragged(event: PointerEvent): PickResult | null {
    const held = this.#presses.get(event.pointerId);
    return held ? slide(this.#scene, held, event) : null;
  }

  #sendTouchMove(event: PointerEvent): void {
    const hit = this.#dragged(event);
    if (!hit?.element.isConnected) return;
    retarget(event, this.#scene, hit);
    relayMove(event, this.#scene, hit);
  }

  /** A click belongs to the nearest element that holds both where it began and where it ended. */
  #click(event: MouseEvent): void {
    const scene = this.#scene;
    // The end of a camera's drag is no click.
    if (event.type === 'click' && scene.graph.pointer.steers) return;
    const picked = !event.isTrusted || !this.#clicked.length;
    const hit = picked ? pickNow(scene, offsetOf(event, scene.dom.picture)) : this.#clicked[1];
    const began = pathOf((picked ? hit : this.#clicked[0])?.element, scene);
    const target = pathOf(hit?.element, scene).find((element) => began.includes(element));
    if (!target) return;
    // Only one of the two may follow a link around the scene. Browsers allow more to their own, so the copy is
    // cancelled once all have heard it, unless someone has stopped it on the way.
    let handsBack = false;
    const cancel = (copy: Event): void => {
      if (!redispatched.has(copy)) return;
      handsBack = !copy.defaultPrevented;
      copy.preventDefault();
    };
    const view = scene.viewport.window;
    view.addEventListener(event.type, cancel);
    withhold(event);
    redispatch(event, target, scene, hit);
    view.removeEventListener(event.type, cancel);
    if (!handsBack) event.preventDefault();
  }

  #send(event: MouseEvent, hit: PickResult | null): void {
    if (!hit?.element.isConnected) return;
    withhold(event);
    if (!redispatch(event, hit.element, this.#scene, hit)) event.preventDefault();
  }
}
