import type { UniformValue } from '../scene/material-overrides.js';
import type { SceneNode } from '../scene/node.js';
import type { GlslType } from '../scene/shader-chunk.js';
import type { Texture } from '../scene/texture-source.js';
import type { GlElement } from './element.js';
import { shaderLoader } from './hooks.js';
import { followTexture, parseTextureInput, textureOf, type TextureInput } from './texture-input.js';

/** The member that a path such as `[1].color` leads to, in an object or in JSON. */
function memberAt(value: unknown, path: string): unknown {
  if (!path) return value;
  const root: unknown = typeof value === 'string' ? JSON.parse(value) : value;
  return path
    .match(/\w+/g)!
    .reduce((holder, key) => (holder as Record<string, unknown> | undefined)?.[key], root);
}

/** A value for a uniform. It is parsed only once a shader says what type it is. */
export class UniformEntry implements UniformValue {
  version = 0;
  /** As it was given. */
  raw: unknown;
  declare toClip?: UniformValue['toClip'];
  #value: unknown;
  readonly #element: GlElement;
  readonly #node: () => SceneNode | undefined;
  /** The value as each uniform that has asked takes it. */
  #parsed: WeakMap<GlslType, ArrayLike<number> | undefined> | undefined;
  #lastType: GlslType | undefined;
  #lastNumbers: ArrayLike<number> | undefined;
  /** By path. */
  #pictures: Map<string, { version: number; source: TextureInput | undefined }> | undefined;
  /** The topics under which errors were raised. */
  #faults: Set<string> | undefined;
  readonly #reassign = (raw: unknown): void => this.set(raw);

  constructor(
    element: GlElement,
    readonly name: string,
    node: () => SceneNode | undefined,
  ) {
    this.#element = element;
    this.#node = node;
  }

  get isSet(): boolean {
    return this.raw !== undefined && this.raw !== null;
  }

  set(raw: unknown): void {
    this.raw = raw;
    this.#value = this.#element.themed(this.name, raw, this.#reassign);
    this.version++;
    this.#parsed = this.#lastType = undefined;
    if (!this.isSet) this.#forget();
    // Textures decide what is drawn and when, so they are planned ahead; numbers are read at each draw.
    this.#node()?.[this.#pictures ? 'restructure' : 'touch']();
  }

  numbers(type: GlslType, path: string): ArrayLike<number> | undefined {
    if (type !== this.#lastType) this.#read(type, path);
    return this.#lastNumbers;
  }

  #read(type: GlslType, path: string): void {
    // With one type there is no need of the map, which is slow to make anew in every frame.
    if (this.#lastType) (this.#parsed ??= new WeakMap()).set(this.#lastType, this.#lastNumbers);
    this.#lastType = type;
    this.#lastNumbers = this.#parsed?.has(type)
      ? this.#parsed.get(type)
      : // An attribute with no text is true, and frameworks assign an empty string for no value.
        this.#parse(path, (value) =>
          value !== '' ? shaderLoader.value!.parseUniform(value, type) : [+(type.kind === 'bool')],
        );
  }

  texture(path: string): Texture | undefined {
    let entry = (this.#pictures ??= new Map()).get(path);
    if (entry?.version !== this.version) {
      this.#pictures.set(
        path,
        (entry = { version: this.version, source: this.#parse(path, parseTextureInput) }),
      );
      this.#element.retry(entry.source);
    }
    const picture = followTexture(this.#element, this.name + path, entry.source, () =>
      this.#node()?.restructure(),
    );
    return entry.source && textureOf(picture);
  }

  #parse<T>(path: string, parse: (value: unknown) => T): T | undefined {
    let parsed: T | undefined;
    let problem: Error | undefined;
    try {
      const value = memberAt(this.#value, path);
      if (value !== undefined && value !== null) parsed = parse(value);
    } catch (error) {
      problem = error as Error;
    }
    if (problem || this.#faults) {
      const topic = `uniform ${this.name}${path}`;
      (this.#faults ??= new Set()).add(topic);
      this.#element.report(topic, problem);
    }
    return parsed;
  }

  #forget(): void {
    for (const path of this.#pictures?.keys() ?? [])
      followTexture(this.#element, this.name + path, undefined);
    for (const topic of this.#faults ?? []) this.#element.report(topic);
  }
}
