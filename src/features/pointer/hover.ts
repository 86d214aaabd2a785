import { routeTo } from '../projection/routes.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { boxOf, offsetOf } from '../../core/dom/scene/coordinates.js';
import { isSameHit, relayMove, retarget, slide } from './moves.js';
import { pickLater, type Hit } from './pick.js';
import { pathOf, redispatch, withhold } from './redispatch.js';

/** While the scene animates, hover is rechecked at this interval. */
const RECHECK_MILLISECONDS = 100;

interface Move {
  event: MouseEvent;
  /** The hit that the page was told of before the pick returned. */
  guess: Hit | null;
}

/** Follows which shape the pointer is over, for the events of entering and leaving, and the `hover` uniform. */
export class Hover {
  /** The hit that the last events reported. */
  hit: Hit | null = null;
  readonly #scene: GlScene;
  /** The hit's element and its ancestors, as they were when it was entered. */
  #path: Element[] = [];
  /**
   * The hovered shape for the `hover` uniform, and the portals that show it. Unlike events, it ignores overlying
   * content.
   */
  #lit: unknown[] = [];
  /** The last event, while the pointer is on the canvas itself. */
  #event: MouseEvent | undefined;
  /** The last move, until it has been picked. */
  #owed: Move | undefined;
  /** Counts synchronous results, each of which makes a pick in progress obsolete. */
  #settled = 0;
  #wanted = false;
  #busy = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(scene: GlScene) {
    const { pointer } = (this.#scene = scene).graph;
    pointer.isOver = ({ shape, owner, pass }: SceneNode) =>
      shape!.fullscreen || !routeTo(scene.graph, pass!) ? pointer.inside : this.#lit.includes(owner);
    pointer.onMove = () => this.#event ?? this.#look();
    scene.loop.addEventListener('drawn', () => {
      if (this.#timer || (!this.#event && !pointer.inside)) return;
      this.#timer = setTimeout(() => {
        this.#timer = undefined;
        this.#look();
      }, RECHECK_MILLISECONDS);
    });
    this.#look();
  }

  /** The pointer has come onto the canvas, or moved on it. */
  follow(event: MouseEvent): void {
    this.#event = event;
    if (this.#steering) return;
    if (event.type === 'pointermove') {
      // Until the pick is back, the pointer is taken to be over the same shape.
      const guess = this.hit?.element.isConnected ? slide(this.#scene, this.hit, event) : null;
      if (guess) retarget(event, this.#scene, guess);
      this.#owed = { event, guess };
    }
    this.#look();
  }

  /** Takes the result of a synchronous pick, as for a press. */
  settle(event: MouseEvent, hit: Hit | null): void {
    this.#settled++;
    this.#event = event;
    this.#arrive(hit, event, this.#owed);
  }

  /** The pointer has gone off the canvas. */
  leave(event: MouseEvent): void {
    this.#settled++;
    this.#event = this.#owed = undefined;
    if (this.hit) withhold(event);
    this.#cross(null, event, event.relatedTarget);
    this.#look();
  }

  /** While a camera is dragged, picks would only slow it. */
  get #steering(): boolean {
    return this.#scene.graph.pointer.steers && !!this.#event?.buttons;
  }

  /** Where to pick, if any listener or shader needs the result. */
  get #place(): number[] | undefined {
    const { dom, graph, output } = this.#scene;
    const { inside, place, hover } = graph.pointer;
    if (this.#event) return offsetOf(this.#event, dom.picture);
    if (!inside || !output.renderer?.follows(hover)) return undefined;
    const [left, top, width, height] = boxOf(dom.picture);
    return [left + place![0] * width, top + (1 - place![1]) * height];
  }

  /** One pick is under way at a time, and moves that come meanwhile are joined into the next. */
  async #look(): Promise<void> {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (this.#wanted && !this.#steering) {
        const [settled, event, owed, place] = [this.#settled, this.#event, this.#owed, this.#place];
        this.#wanted = false;
        const hit = place ? await pickLater(this.#scene, place) : null;
        if (settled === this.#settled) this.#arrive(hit, event, owed);
      }
    } catch (error) {
      this.#scene.report('picking', error as Error);
    }
    this.#busy = false;
  }

  #arrive(hit: Hit | null, event?: MouseEvent, owed?: Move): void {
    const scene = this.#scene;
    const lit = hit ? [hit.element, ...hit.route.map(({ node }) => node.owner)] : [];
    if (lit.length !== this.#lit.length || lit.some((owner, index) => owner !== this.#lit[index])) {
      this.#lit = lit;
      scene.graph.pointer.hover.version++;
      if (scene.output.renderer?.stale) scene.loop.request();
    }
    const latest = this.#owed;
    if (owed === latest) this.#owed = undefined;
    if (event) this.#cross(hit, this.#event ?? event, scene);
    if (!owed || !latest) return;
    // The pointer may have moved on, and no listener should hear it move back.
    if (owed !== latest) return void (hit && relayMove(latest.event, scene, slide(scene, hit, latest.event)));
    const corrects = !isSameHit(hit, owed.guess);
    if (hit || corrects) relayMove(owed.event, scene, hit, corrects);
  }

  /** Sends what the browser sends between two elements. `outside` stands for no shape. */
  #cross(hit: Hit | null, event: MouseEvent, outside: EventTarget | null): void {
    const scene = this.#scene;
    const old = this.hit;
    const before = this.#path;
    this.hit = hit;
    if (old?.element === hit?.element) return;
    const after = (this.#path = pathOf(hit?.element, scene));
    const from = old?.element ?? scene;
    const to = hit?.element ?? outside;
    scene.dom.picture.style.cursor = hit ? getComputedStyle(hit.element).cursor : '';
    redispatch(event, from, scene, old, 'pointerout', to);
    for (const left of before)
      if (!after.includes(left)) redispatch(event, left, scene, old, 'pointerleave', to);
    if (hit || to === scene) redispatch(event, to as Element, scene, hit, 'pointerover', from);
    for (const entered of after.toReversed()) {
      if (!before.includes(entered)) redispatch(event, entered, scene, hit, 'pointerenter', from);
    }
  }
}
