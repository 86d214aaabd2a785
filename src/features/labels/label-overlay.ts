import type { SceneNode } from '../../core/scene/node.js';
import type { GlLabel } from './gl-label.js';
import { projectionOf } from '../projection/pass-projection.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { DisplayedPaths } from '../../core/dom/scene/displayed-paths.js';
import { boxOf } from '../../core/dom/scene/coordinates.js';
import { updateNow, type Projection } from '../../core/dom/scene/projection.js';

/** A scene's labels. They are no part of its picture, so moving one draws nothing again. */
export class LabelOverlay {
  static readonly #overlays = new WeakMap<GlScene, LabelOverlay>();
  readonly #scene: GlScene;
  readonly #labels = new Set<GlLabel>();
  readonly #paths = new DisplayedPaths('contents');
  #changed = false;
  #queued = false;

  private constructor(scene: GlScene) {
    this.#scene = scene;
  }

  static of(scene: GlScene): LabelOverlay {
    return (
      LabelOverlay.#overlays.get(scene) ??
      LabelOverlay.#overlays.set(scene, new LabelOverlay(scene)).get(scene)!
    );
  }

  set(label: GlLabel, present: boolean): void {
    const { graph } = this.#scene;
    this.#labels[present ? 'add' : 'delete'](label);
    graph.tickers[this.#labels.size ? 'add' : 'delete'](this.#queue);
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
    // A state belongs to one pass.
    const projections = new Map<object, Projection | undefined>();
    const projectionFor = (node: SceneNode, key = node.state ?? node.pass!): Projection | undefined =>
      (projections.has(key)
        ? projections
        : projections.set(key, projectionOf(scene, node.pass!)?.within(node))
      ).get(key);
    updateNow(scene);
    const [left, top] = boxOf(scene.dom.picture);
    for (const label of this.#labels) {
      const { node } = label;
      const point = node.world.slice(12, 15);
      const projection = node.shown && point.every(Number.isFinite) ? projectionFor(node) : undefined;
      const place = projection?.project(point);
      if (place && projection!.shows(...place))
        label.pin([place[0] - left, place[1] - top], projection!.depthOf(point));
      else label.pin(null, 0);
    }
  }
}
