import type { Gpu } from '../gl/gpu.js';
import type { Program } from '../gl/program.js';
import type { Lease } from '../gl/resources.js';
import { holdVertexInput, type Feed, type VertexInput } from '../gl/vertex-input.js';
import { authorName } from '../glsl/adapt.js';
import type { Attribute, Geometry } from '../scene/geometry.js';
import type { SceneNode } from '../scene/node.js';
import type { Picture, Texture } from '../scene/picture.js';
import type { Draw, Provider } from '../scene/shader-part.js';
import type { Stages } from '../scene/style.js';
import type { Features } from './built-in-stages.js';
import { builtInProvider, OWN_UNIFORMS, paintProvider } from './built-in-uniforms.js';
import { assignTextures, givenProvider } from './givens.js';
import type { Linked } from './link.js';
import { fillsTarget, type Look } from './look.js';
import { matrixProviders, rowsToClip, wholeProduct } from './matrices.js';
import { roleOf } from './roles.js';
import { SamplerBinding } from './sampler-binding.js';

export interface PlanOptions {
  node: SceneNode;
  look: Look;
  geometry: Geometry;
  stages: Stages;
  features: Features;
  linked: Linked;
  /** Not for a last good program, whose inputs may have gone with the edit. */
  warns: boolean;
}

const NONE: readonly never[] = [];
const UNSET: Attribute = { value: [0, 0, 0, 1] };
const ONES: Attribute = { value: [1, 1, 1, 1] };
const OWN_DEFAULTS: Record<string, Attribute> = {
  color: ONES,
  pointSize: ONES,
  normal: { value: [0, 0, 1, 1] },
};
const isOwn = (name: string): boolean => name.startsWith('gle_');
const nothing: Provider = () => undefined;

/** Where each input of a program comes from, worked out once so that a draw is a run through arrays. */
export class Plan {
  readonly textures: Map<string, Texture>;
  /** What the program samples, apart from what parts provide. */
  pictures: readonly Picture[] = NONE;
  /** False while a texture is still to arrive. */
  drawable = true;
  /** Whether it replaces every pixel of its target. */
  readonly overwrites: boolean;
  readonly #program: Program;
  readonly #providers: Provider[];
  readonly #samplers: readonly SamplerBinding[];
  readonly #input: VertexInput;
  readonly #options: PlanOptions;

  constructor(gpu: Gpu, lease: Lease, options: PlanOptions) {
    const { node, look, linked, geometry, stages } = (this.#options = options);
    const { blend, cull } = look.pipeline;
    this.overwrites = blend === 'none' && cull === 'none' && fillsTarget(node, stages);
    const { samplers } = (this.#program = linked.program!);
    const active = samplers.map(({ name }) => authorName(name)).filter((name) => !isOwn(name));
    this.textures = assignTextures(node, look.textures, linked.samplers, active);
    look.maps.forEach((texture, index) => this.textures.set(`gle_map${index}`, texture));
    this.#samplers = samplers.length ? this.#planSamplers(gpu, lease) : NONE;
    this.#providers = this.#planUniforms();
    this.#input = holdVertexInput(gpu, lease, this.#planAttributes(), geometry.indices);
  }

  /** Readies the context for the draw call. */
  bind(draw: Draw): void {
    const { uniforms } = this.#program;
    const providers = this.#providers;
    this.#program.use();
    for (let i = 0; i < uniforms.length; i++) {
      const uniform = uniforms[i];
      uniform.set((providers[i](draw, uniform.type) as ArrayLike<number> | number | undefined) ?? 0);
    }
    for (let i = 0; i < this.#samplers.length; i++) this.#samplers[i].bind(draw);
    this.#input.bind();
  }

  #fromParts(name: string): Provider | undefined {
    const { parts } = this.#options.stages;
    return parts.findLast(({ uniforms }) => uniforms && Object.hasOwn(uniforms, name))?.uniforms![name];
  }

  #warnOfUnset(kind: string, name: string): void {
    const { linked, node, warns } = this.#options;
    if (!warns || isOwn(name) || linked.warnedOf.has(name)) return;
    linked.warnedOf.add(name);
    node.owner.warn(`nothing sets the ${kind} ${name}`);
  }

  #planSamplers(gpu: Gpu, lease: Lease): SamplerBinding[] {
    const { features } = this.#options;
    return this.#program.samplers.map((sampler) => {
      const name = authorName(sampler.name);
      const texture = this.textures.get(name);
      const builtIn = name.startsWith('gle_map');
      const provide = texture
        ? () => texture
        : (this.#fromParts(name) ?? (isOwn(name) && OWN_UNIFORMS[name]));
      if (!provide) this.#warnOfUnset('sampler', name);
      if (texture?.picture) this.pictures = [...this.pictures, texture.picture];
      else if (texture?.loading ?? builtIn) this.drawable = false;
      return new SamplerBinding(gpu, lease, sampler, provide || nothing, {
        builtIn,
        premultiply: builtIn && features.premultipliedMaps,
      });
    });
  }

  #planUniforms(): Provider[] {
    const { node, linked, features, stages, geometry } = this.#options;
    const uniforms = this.#program.uniforms.map(({ name: reflected, type }) => {
      const name = authorName(reflected);
      const chosen = (isOwn(name) ? undefined : givenProvider(node, name, type)) ?? this.#fromParts(name);
      return { name, type, chosen, given: !!chosen, inVertexStage: linked.vertexUniforms.includes(name) };
    });
    const matrices = matrixProviders(
      uniforms.filter(({ type }) => /^mat[34]$/.test(type.name) && type.length < 2),
    );
    const own: Record<string, Provider> = {
      ...OWN_UNIFORMS,
      gle_clip: features.rows ? rowsToClip : wholeProduct,
      gle_paint: paintProvider(!stages.fragment),
    };
    for (const [name, attribute] of Object.entries(geometry.attributes)) {
      if (attribute && !attribute.data) own[`gle_${name}`] ??= () => attribute.value;
    }
    return uniforms.map(({ name, type, chosen }) => {
      const provide =
        chosen ??
        matrices.get(name) ??
        (isOwn(name) ? own[name] : builtInProvider(name, type, linked.samplers));
      if (!provide && type.columns > 1) this.#warnOfUnset('matrix', name);
      return provide ?? nothing;
    });
  }

  #planAttributes(): Feed[] {
    const { attributes } = this.#options.geometry;
    const inputs = this.#program.attributes;
    const alone = inputs.filter(({ name }) => !isOwn(authorName(name))).length === 1;
    const named = (name: string): Attribute | undefined =>
      Object.hasOwn(attributes, name) ? attributes[name] : attributes[roleOf(name)!];
    return inputs.map((input) => {
      const name = authorName(input.name);
      const own = isOwn(name) ? name.slice(4) : undefined;
      const attribute = own
        ? (named(own) ?? OWN_DEFAULTS[roleOf(own)!])
        : (named(name) ?? (alone ? attributes.position : undefined));
      if (!attribute) this.#warnOfUnset('attribute', name);
      return [input, attribute ?? UNSET];
    });
  }
}
