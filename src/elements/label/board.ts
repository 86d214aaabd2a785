import type { Layer } from '../../scene/layer.js';
import type { GlLabel } from '../label.js';
import { projectionOf } from '../pointer/pass-projection.js';
import type { GlScene } from '../scene.js';
import { DisplayedPaths } from '../scene/displayed-paths.js';
import { boxOf } from '../scene/pointer-tracker.js';
import { catchUp, type Projection } from '../scene/pointing.js';

/** A scene's labels. They are no part of its picture, so moving one draws nothing again. */
export class Board {
  static readonly #boards = new WeakMap<GlScene, Board>();
  readonly #scene: GlScene;
  readonly #labels = new Set<GlLabel>();
  readonly #paths = new DisplayedPaths('contents');
  #changed = false;
  #queued = false;

  private constructor(scene: GlScene) {
    this.#scene = scene;
  }

  static of(scene: GlScene): Board {
    return Board.#boards.get(scene) ?? Board.#boards.set(scene, new Board(scene)).get(scene)!;
  }

  set(label: GlLabel, present: boolean): void {
    const { stage } = this.#scene;
    this.#labels[present ? 'add' : 'delete'](label);
    stage.tickers[this.#labels.size ? 'add' : 'delete'](this.#queue);
    // Off screen there are no frames, but a screen reader must find the label all the same.
    if (!this.#changed) setTimeout(this.#queue);
    this.#changed = true;
  }

  /** Tickers run before a frame, and their microtasks after it but before the page is painted. */
  readonly #queue = (): boolean => {
    if (!this.#queued) queueMicrotask(() => this.#update());
    this.#queued = true;
    return false;
  };

  #update(): void {
    const scene = this.#scene;
    this.#queued = false;
    if (this.#changed) this.#paths.update(this.#labels);
    this.#changed = false;
    if (!this.#labels.size || !scene.scene) return;
    const projections = new Map<Layer, Projection | undefined>();
    const projectionFor = (layer: Layer): Projection | undefined =>
      (projections.has(layer) ? projections : projections.set(layer, projectionOf(scene, layer))).get(layer);
    catchUp(scene);
    const [left, top] = boxOf(scene.chrome.picture);
    for (const label of this.#labels) {
      const { node } = label;
      const point = node.world.slice(12, 15);
      const projection = node.shown && point.every(Number.isFinite) ? projectionFor(node.layer!) : undefined;
      const place = projection?.project(point);
      if (place && projection!.shows(...place))
        label.pin([place[0] - left, place[1] - top], projection!.depthOf(point));
      else label.pin(null, 0);
    }
  }
}
