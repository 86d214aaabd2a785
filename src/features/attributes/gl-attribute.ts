import { attribute } from '../../core/dom/attribute.js';
import { fetchFile } from '../../core/dom/fetch.js';
import { followElement } from '../../core/dom/follow-element.js';
import { listAttribute, listOf } from '../../core/dom/list-attribute.js';
import { GlNode } from '../../core/dom/node.js';
import { isElement, isId, parseReference, resolveUrl, type Reference } from '../../core/dom/reference.js';
import { GlResource } from '../../core/dom/resource.js';
import { renderState } from '../../core/dom/state-attribute.js';
import type { Task } from '../../core/dom/task.js';
import { watchNode } from '../../core/dom/watch-node.js';
import type { TypedArray } from '../../core/scene/types.js';
import { isColorText, parseColor } from '../../core/values/color.js';
import {
  parseNumberList,
  parseNumbers,
  type NumberArray,
  type NumberList,
} from '../../core/values/numbers.js';
import { integerIn, keyword, parseBoolean, parseText } from '../../core/values/scalars.js';
import type { ExtraAttribute } from '../shapes/build-geometry.js';
import { toFloats, VertexStore } from '../shapes/vertex-store.js';

const ARRAYS = {
  float: Float32Array,
  byte: Int8Array,
  'unsigned-byte': Uint8Array,
  short: Int16Array,
  'unsigned-short': Uint16Array,
  int: Int32Array,
  'unsigned-int': Uint32Array,
};
export type ComponentType = keyof typeof ARRAYS;

type Convert = (values: NumberArray) => TypedArray;

/** One function a type, so that a store can tell when the type changes. */
const CONVERTERS = Object.fromEntries(
  Object.entries(ARRAYS).map(([type, Storage]): [string, Convert] => [
    type,
    (values) => (values instanceof Storage ? values : new Storage(values)),
  ]),
);

/** A typed array that WebGL can read keeps its type. */
const keepType: Convert = (values) =>
  Object.values(ARRAYS).some((Storage) => values instanceof Storage)
    ? (values as TypedArray)
    : toFloats(values);

function parseConstant(value: unknown): number[] {
  const numbers = isColorText(value) ? parseColor(value) : parseNumbers(value, 1, 16);
  return numbers.length >= 4 ? numbers : [...numbers, ...[0, 0, 0, 1].slice(numbers.length)];
}

function followText(holder: Element, task: Task<NumberList>): void {
  const read = (): void => task.attempt(() => task.publish(parseNumberList(holder.textContent)));
  watchNode(task, holder, read);
  read();
}

async function loadNumbers(url: string, type: ComponentType): Promise<NumberList> {
  const response = await fetchFile(url);
  if (!/\.bin($|[?#])/i.test(url)) return parseNumberList(await response.text());
  return { values: new ARRAYS[type](await response.arrayBuffer()) };
}

/**
 * Gives the mesh around it one more vertex attribute.
 *
 * @tag gl-attribute
 */
export class GlAttribute extends GlResource {
  /** As the shader spells it, or a name that built-in shaders know, such as `color` or `pointSize`. */
  @attribute(parseText, '') name!: string;
  /** How many numbers each vertex has. By default this is taken from their grouping, or from the count. */
  @attribute(integerIn(1, 16)) size: number | undefined;
  /** The numbers. */
  @listAttribute() data: NumberArray | undefined;
  /** In place of `data`: the URL or `#id` of numbers as text, or the URL of a `.bin` file of `type`. */
  @attribute(parseReference) src: Reference | undefined;
  /** In place of `data`: one value for all vertices. Missing parts come from `0 0 0 1`. */
  @attribute(parseConstant) value: number[] | undefined;
  /** How each number is stored. By default that of a typed array, or else `float`. */
  @attribute(keyword(...(Object.keys(ARRAYS) as ComponentType[]))) type: ComponentType | undefined;
  /** Scales integers to 0 to 1, or -1 to 1. */
  @attribute(parseBoolean, false) normalized!: boolean;
  /** Advances once for this many instances, rather than once a vertex. */
  @attribute(integerIn(0, 2 ** 31), 0) divisor!: number;

  /** An output of the vertex shader that becomes its data in each frame, by transform feedback. */
  @attribute(parseText, '') feedback!: string;

  /** @internal */
  providedAttribute: ExtraAttribute | undefined;
  readonly #store = new VertexStore();

  protected override build(): void {
    const { src, type, value, normalized, divisor } = this;
    const name = this.name.trim();
    const loaded = this.follow<NumberList>(
      'src',
      typeof src === 'string' ? `${type} ${src}` : src,
      (task) => {
        if (isElement(src) || isId(src)) followElement(task, src, followText);
        else
          task.load(loadNumbers(resolveUrl(src!, this), type ?? 'float'), (numbers) => task.publish(numbers));
      },
    );
    // Until its file has come, the mesh has empty data and draws nothing.
    const list = listOf(this, 'data') ?? (src ? (loaded ?? { values: [] }) : undefined);
    this.report('name', name ? undefined : new Error('an attribute needs a name'));
    this.providedAttribute = undefined;
    const varying = this.feedback.trim();
    const feedback = varying && { divisor, feedback: { varying, element: this } };
    if (feedback) renderState.use((update) => this.host instanceof GlNode && update(this.host));
    if (name && list) {
      const data = this.#store.take('data', list, type ? CONVERTERS[type] : keepType);
      const size = this.size ?? (list.group! <= 16 ? list.group : undefined);
      this.providedAttribute = { name, data, size, normalized, divisor, ...feedback };
    } else if (name && (value ?? feedback)) {
      this.providedAttribute = { name, value: value ?? [0, 0, 0, 0], ...feedback };
    }
    super.build();
  }
}
