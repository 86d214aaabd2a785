import type { SceneNode } from '../../core/scene/node.js';
import type { GlLabel } from './gl-label.js';
import type { Occlusion, Sighting } from './occlusion.js';
import { projectionOf } from '../projection/pass-projection.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { DisplayedPaths } from '../../core/dom/scene/displayed-paths.js';
import { boxOf } from '../../core/dom/scene/coordinates.js';
import { updateNow, type Place, type Projection } from '../../core/dom/scene/projection.js';

/** Axes leave only a part of a pass to its plot. */
function isInPlot(projection: Projection, [x, y]: Place): boolean {
  const area = projection.pass.scales?.area;
  if (!area || area.join() === '0,0,1,1') return true;
  const shares = projection.clipAt(x, y).map((part) => (part + 1) / 2);
  return shares.every((share, axis) => share > area[axis] - 1e-6 && share < area[axis + 2] + 1e-6);
}

/** A scene's labels. They are no part of its picture, so moving one draws nothing again. */
export class LabelOverlay {
  static readonly #overlays = new WeakMap<GlScene, LabelOverlay>();
  /** Is there once a label has asked for it. */
  static Occlusion: typeof Occlusion | undefined;
  readonly #scene: GlScene;
  readonly #labels = new Set<GlLabel>();
  readonly #paths = new DisplayedPaths('contents');
  #changed = false;
  #queued = false;
  #frames = 0;
  /** Whether a script waited for the last frame. */
  #awaited = false;
  #occlusion: Occlusion | undefined;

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
    this.#frames++;
    this.#awaited = this.#scene.loop.awaited;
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
    const inView = new Map<GlLabel, Sighting>();
    for (const label of this.#labels) {
      const anchor = label.locate();
      const shown = label.sceneNode.shown && anchor?.point.every(Number.isFinite);
      const projection = shown ? projectionFor(label.sceneNode) : undefined;
      const place = projection?.project(anchor!.point);
      if (place && projection!.shows(...place) && isInPlot(projection!, place))
        inView.set(label, { ...anchor!, projection: projection!, place });
      else label.pin(null, 0);
    }
    const { Occlusion } = LabelOverlay;
    if (Occlusion) this.#occlusion ??= new Occlusion(scene, () => this.#update());
    this.#occlusion?.update(inView, this.#frames, this.#awaited);
    this.#awaited = false;
    for (const [label, { point, projection, place }] of inView) {
      // It stays hidden until it is known to be in front, unless nothing is drawn.
      const behind = label.occlude && (label.occluded ?? !!scene.output.renderer);
      label.pin(behind ? null : [place[0] - left, place[1] - top], projection.depthOf(point));
    }
  }
}
