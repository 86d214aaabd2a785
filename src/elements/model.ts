import type { Model } from '../loaders/model.js';
import type { Figure } from '../loaders/model/figure.js';
import { SceneNode } from '../scene/node.js';
import type { Cull } from '../scene/shape.js';
import type { Ticker } from '../scene/stage.js';
import { parseText } from '../values/scalars.js';
import { attribute } from './base/attribute.js';
import { GlShape } from './base/shape.js';
import { fillAttributes } from './shader/attributes.js';
import { followModel } from './sources/model.js';
import { resolveUrl } from './sources/reference.js';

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
  #figure: Figure | undefined;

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
    this.#figure?.paint(this.drawing);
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
    const figure = this.#figure;
    figure?.dress({ drawing, cull: this.parsed?.cull as Cull | undefined, roughness, metalness, emissive });
    let problem: Error | undefined;
    try {
      figure?.play(this.animation);
    } catch (error) {
      problem = error as Error;
    }
    this.report('animation', problem);
    this.follow('playing', figure?.playing ? figure : undefined, (task) => {
      const { tickers } = this.scene!.stage;
      tickers.add(this.#tick);
      task.onStop(() => tickers.delete(this.#tick));
    });
    figure?.seek(this.scene!.stage.clock.time);
  }

  #show(model: Model | null | undefined): void {
    if (model === this.#model) return;
    this.#model = model;
    this.#figure?.root.remove();
    this.#figure = model?.createFigure({ createNode: () => new SceneNode(this), fillAttributes });
    this.#figure?.root.insert(this.node);
  }

  readonly #tick: Ticker = ({ time, running }) => {
    const figure = this.#figure!;
    // A hidden model can still be seen through a <gl-use>, which listens to its nodes.
    for (let node: SceneNode | null = this.node; node && !figure.root.onChange; node = node.parent)
      if (node.hidden) return false;
    figure.seek(time);
    return running;
  };
}
