import type { Model } from './read-model.js';
import type { ModelInstance } from './model-instance.js';
import { SceneNode } from '../../core/scene/node.js';
import type { Cull } from '../../core/scene/shape.js';
import type { Ticker } from '../../core/scene/scene-graph.js';
import { parseText } from '../../core/values/scalars.js';
import { attribute } from '../../core/dom/attribute.js';
import { GlShape } from '../../core/dom/shape.js';
import { fillAttributes } from '../glsl/fill-attributes.js';
import { followModel } from './shared-load.js';
import { resolveUrl } from '../../core/dom/reference.js';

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
  }

  /** The names of the loaded model's animations. */
  get animations(): string[] {
    return [...(this.#model?.animations ?? [])];
  }

  protected override repaint(): void {
    this.#instance?.paint(this.drawing);
  }

  protected override build(): void {
    const { src, drawing, roughness, metalness, emissive } = this;
    const model = this.follow<Model>(
      'src',
      src || undefined,
      (task) => {
        const url = resolveUrl(src!, this);
        task.whenNear(() => followModel(task, url), url);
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
    instance?.applyOverrides({
      drawing,
      cull: this.parsed?.cull as Cull | undefined,
      roughness,
      metalness,
      emissive,
    });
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
    this.#instance = model?.createInstance({ createNode: () => new SceneNode(this), fillAttributes });
    this.#instance?.root.insert(this.node);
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
