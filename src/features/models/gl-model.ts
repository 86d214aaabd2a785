import { attribute } from '../../core/dom/attribute.js';
import type { VectorInput } from '../../core/dom/node.js';
import { resolveUrl } from '../../core/dom/reference.js';
import { whenNear } from '../../core/dom/scene/near.js';
import { GlShape } from '../../core/dom/shape.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Ticker } from '../../core/scene/scene-graph.js';
import type { Color } from '../../core/values/color.js';
import { parseText } from '../../core/values/scalars.js';
import type { ModelInstance } from './model-instance.js';
import type { Model } from './read-model.js';
import { followModel } from './shared-load.js';

const parseName = (value: unknown): string => parseText(value).trim();

/**
 * A glTF, GLB or OBJ model. `color` tints it; `roughness`, `metalness`, `emissive` and `cull` replace what its
 * materials say.
 *
 * @tag gl-model
 * @fires {CustomEvent<GlProgressDetail>} gl-progress - More of its files has arrived. Bubbles.
 */
export class GlModel extends GlShape {
  /** The file's URL. */
  @attribute(parseName) src: string | undefined;
  /** The animation that loops on the scene's clock: its name or number, `*` for all, or empty for the first. */
  @attribute(parseName) animation: string | undefined;

  #model: Model | null | undefined;
  #instance: ModelInstance | undefined;

  constructor() {
    super();
    // It draws through nodes inside its own, which so inherit its shaders.
    this.node.shape = null;
    this.node.whiteByDefault = true;
  }

  /** The names of the loaded model's animations. */
  get animations(): string[] {
    return [...(this.#model?.animations ?? [])];
  }

  /** A CSS colour, or three or four numbers from 0 to 1, that multiplies the colour of every material. */
  override get color(): Color {
    return super.color;
  }

  override set color(value: VectorInput) {
    super.color = value;
    this.#instance?.tint(this.node);
  }

  /** From 0 to 1. It multiplies the opacity of every material. */
  override get opacity(): number {
    return super.opacity;
  }

  override set opacity(value: number | string | null | undefined) {
    super.opacity = value;
    this.#instance?.tint(this.node);
  }

  protected override build(): void {
    const { src } = this;
    const model = this.follow<Model>(
      'src',
      src || undefined,
      (task) => {
        const url = resolveUrl(src!, this);
        whenNear(task, () => followModel(task, url, src!), url);
      },
      () => {
        // Built at once, so that a listener for `gl-load` finds the model in place.
        this.requestUpdate();
        this.flush();
      },
    );
    this.#show(model);
    super.build();
    const instance = this.#instance;
    if (instance && !instance.root.graph) instance.attach(this.node);
    instance?.applyOverrides(this.drawing);
    instance?.tint(this.node);
    let problem: Error | undefined;
    try {
      instance?.play(this.animation);
    } catch (error) {
      problem = error as Error;
    }
    this.report('animation', problem);
    this.follow('playing', instance?.playing ? instance : undefined, (task) => {
      const { tickers } = this.scene!.graph;
      tickers.add(this.#tick);
      task.onStop(() => tickers.delete(this.#tick));
    });
    instance?.seek(this.scene!.graph.clock.time);
  }

  #show(model: Model | null | undefined): void {
    if (model === this.#model) return;
    this.#model = model;
    this.#instance?.root.remove();
    this.#instance = model?.createInstance(this);
  }

  readonly #tick: Ticker = ({ time, running }) => {
    const instance = this.#instance!;
    // A hidden model can still be seen through a <gl-use>, which listens to its nodes.
    for (let node: SceneNode | null = this.node; node && !instance.root.onChange; node = node.parent)
      if (node.hidden) return false;
    instance.seek(time);
    return running;
  };
}
