import { attribute } from '../../core/dom/attribute.js';
import type { VectorInput } from '../../core/dom/node.js';
import { GlShape } from '../../core/dom/shape.js';
import type { Matrix } from '../../core/scene/matrix.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { Ticker } from '../../core/scene/scene-graph.js';
import { idOf } from '../../core/scene/types.js';
import type { Color } from '../../core/values/color.js';
import { numberIn, parseDuration } from '../../core/values/scalars.js';
import { GlMaterial } from './gl-material.js';
import type { MaterialEdit } from './look.js';
import type { ModelInstance } from './model-instance.js';
import { indexOfName, missingName } from './names.js';
import { parseName, parseSource, type ModelSource } from './parse.js';
import type { Model } from './read-model.js';
import { followModel } from './shared-load.js';

const FADE_SECONDS = 0.3;

/**
 * A glTF, GLB or OBJ model. `color` tints it; `roughness`, `metalness` and the other attributes of a lit shape
 * replace what its materials say.
 *
 * @tag gl-model
 * @fires {CustomEvent<GlProgressDetail>} gl-progress - More of its files has arrived. Bubbles.
 */
export class GlModel extends GlShape {
  /** The file's URL. The property also takes a `File`, or a list of a model's files. */
  @attribute(parseSource) src: ModelSource | undefined;
  /** One of its `variants`: the set of materials to show. */
  @attribute(parseName) variant: string | undefined;
  /** The animation that loops on the scene's clock: its name or number, `*` for all, or empty for the first. */
  @attribute(parseName) animation: string | undefined;
  /** How long a cross-fade takes when `animation` changes. By default it is 0.3 s, and stopping takes no time. */
  @attribute((value) => numberIn(0, Infinity)(parseDuration(value))) transition: number | undefined;

  #model: Model | null | undefined;
  #instance: ModelInstance | undefined;
  /** The number of the variant that is shown. */
  #variant = -1;
  /** What `src` was when it last named other files. */
  #source: ModelSource | undefined;

  constructor() {
    super();
    // It draws through nodes inside its own, which so inherit its shaders.
    this.sceneNode.shape = null;
    this.sceneNode.whiteByDefault = true;
  }

  /** The names of the loaded model's animations. */
  get animations(): string[] {
    return [...(this.#model?.animations ?? [])];
  }

  /** The names of the loaded model's variants. */
  get variants(): string[] {
    return [...(this.#model?.variants ?? [])];
  }

  /** The names of the loaded model's materials. */
  get materials(): string[] {
    return [...(this.#model?.materials ?? [])];
  }

  /** The names of the loaded model's nodes. */
  get nodes(): string[] {
    return [...(this.#model?.nodes.keys() ?? [])];
  }

  /** A CSS colour, or three or four numbers from 0 to 1, that multiplies the colour of every material. */
  override get color(): Color {
    return super.color;
  }

  override set color(value: VectorInput) {
    super.color = value;
    this.#instance?.tint();
  }

  /** From 0 to 1. It multiplies the opacity of every material. */
  override get opacity(): number {
    return super.opacity;
  }

  override set opacity(value: number | string | null | undefined) {
    super.opacity = value;
    this.#instance?.tint();
  }

  /** @internal For a label: a node's name and its matrix in the model, if it is shown. Throws if there is none. */
  findNode(wanted: string): [name: string, matrix: Matrix | undefined] | undefined {
    const nodes = this.#model?.nodes;
    if (!nodes) return undefined;
    const name = nodes.has(wanted) ? wanted : this.nodes[indexOfName(this.nodes, wanted)];
    if (!name) throw missingName('node', wanted, this.nodes);
    return [name, this.#instance!.matrixOf(nodes.get(name)!)];
  }

  protected override build(): void {
    const model = this.#followSource();
    const isNew = model !== this.#model;
    if (isNew) {
      this.#model = model;
      this.#variant = -1;
      this.#instance?.remove();
      this.#instance = model?.createInstance(this);
      if (model?.ignored.length)
        this.warn(`may look wrong, since it uses what is not supported: ${model.ignored.join(', ')}`);
    }
    super.build();
    this.#followVariant();
    const instance = this.#instance;
    const { clock, tickers } = this.scene!.graph;
    const edits = this.#edits();
    instance?.setStyle({ node: this.sceneNode, shape: this.drawing, edits, variant: this.#variant });
    let problem: Error | undefined;
    try {
      const fades = !isNew && clock.running;
      instance?.play(this.animation, (stops) =>
        fades ? (this.transition ?? (stops ? 0 : FADE_SECONDS)) : 0,
      );
    } catch (error) {
      problem = error as Error;
    }
    this.report('animation', problem);
    instance?.seek(clock.time);
    this.follow('playing', instance?.player.playing ? instance : undefined, (task) => {
      tickers.add(this.#tick);
      task.onStop(() => tickers.delete(this.#tick));
    });
    // For its labels, and for a fade to begin.
    this.scene!.graph.invalidate();
  }

  #followSource(): Model | null | undefined {
    // A framework may make a new list of the same files at each render.
    const { src } = this;
    const idsOf = (list: unknown): unknown => (Array.isArray(list) ? list.map(idOf).join() : list);
    if (idsOf(src) !== idsOf(this.#source)) this.#source = src;
    return this.follow<Model>(
      'src',
      this.#source || undefined,
      (task) => followModel(task, src!, (model) => model.loadVariant(this.#variantIn(model))),
      () => {
        // Built at once, so that a listener for `gl-load` finds the model in place.
        this.requestUpdate();
        this.flush();
      },
    );
  }

  #variantIn({ variants }: Model): number {
    return this.variant ? indexOfName(variants, this.variant) : -1;
  }

  /** The variant that is shown stays until the pictures of the next have loaded. */
  #followVariant(): void {
    const model = this.#model;
    const index = model ? this.#variantIn(model) : -1;
    const missing = model && this.variant && index < 0;
    this.report('variant', missing ? missingName('variant', this.variant!, model.variants) : undefined);
    if (model?.loadedVariants.has(index)) this.#variant = index;
    this.follow('variant pictures', model && index >= 0 ? `${idOf(model)} ${index}` : undefined, (task) => {
      if (this.#variant === index) return;
      task.wait();
      model!.loadVariant(index).then(
        (fault) => task.publish(index, fault),
        (error) => task.fail(error),
      );
    });
  }

  /** What its `<gl-material>` tags say, with each name as the model spells it. */
  #edits(): MaterialEdit[] {
    const names = this.#model?.materials;
    return this.sceneNode.children.flatMap(({ owner }) => {
      if (!(owner instanceof GlMaterial)) return [];
      const { edit } = owner;
      const name = edit.name && names?.[indexOfName(names, edit.name)];
      const missing = names && edit.name && !name;
      owner.report('material', missing ? missingName('material', edit.name!, names) : undefined);
      return missing ? [] : { ...edit, name };
    });
  }

  readonly #tick: Ticker = ({ time, running }) => {
    const instance = this.#instance!;
    // A hidden model can still be seen through a <gl-use>, which listens to its nodes.
    for (let node: SceneNode | null = this.sceneNode; node && !instance.root.onChange; node = node.parent)
      if (node.hidden) return false;
    instance.player.startFade(time);
    instance.seek(time);
    return running && instance.player.playing;
  };
}
