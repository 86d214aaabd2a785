import type { Gpu } from '../gl/gpu.js';
import type { Program, ProgramAttribute } from '../gl/program.js';
import type { Lease } from '../gl/resources.js';
import { holdVertexArray, setConstant, type AttributeBinding, type VertexArray } from '../gl/vertex-array.js';
import { authorName } from '../../features/glsl/adapt.js';
import { inspectShader } from '../../features/glsl/inspect.js';
import type { Attribute, Geometry } from '../scene/geometry.js';
import type { SceneNode } from '../scene/node.js';
import type { TextureSource, Texture } from '../scene/texture-source.js';
import type { DrawContext, UniformProvider } from '../scene/shader-chunk.js';
import { colorOf } from '../scene/shape.js';
import type { ProgramSource } from '../scene/material-overrides.js';
import type { ProgramOptions } from './built-in-shaders.js';
import { builtInProvider, OWN_UNIFORMS, paintProvider } from '../../features/glsl/built-in-uniforms.js';
import { assignTextures, authorValueProvider } from '../../features/glsl/author-values.js';
import type { LinkedProgram } from './linked-program.js';
import { fillsTarget, type ResolvedMaterial } from './material.js';
import { matrixProviders, rowsToClip, wholeProduct } from '../../features/glsl/matrix-uniforms.js';
import { attributeFor, roleOf } from './roles.js';
import { SamplerBinding } from './sampler-binding.js';

export interface BindingOptions {
  node: SceneNode;
  material: ResolvedMaterial;
  geometry: Geometry;
  program: ProgramSource;
  options: ProgramOptions;
  linked: LinkedProgram;
  /** Not for a last good program, whose inputs may have gone with the edit. */
  warns: boolean;
}

const NONE: readonly never[] = [];
const UNSET = [0, 0, 0, 1];
const ONES = { value: [1, 1, 1, 1] };
const OWN_DEFAULTS: Record<string, Attribute> = {
  color: ONES,
  pointSize: ONES,
  normal: { value: [0, 0, 1, 1] },
};
const isOwn = (name: string): boolean => name.startsWith('gle_');
const nothing: UniformProvider = () => undefined;

/** Where each input of a program comes from, worked out once so that a draw is a run through arrays. */
export class DrawBindings {
  readonly textures: Map<string, Texture>;
  /** What the program samples, apart from what parts provide. */
  sources: readonly TextureSource[] = NONE;
  /** False while a texture is still to arrive. */
  ready = true;
  /** Whether it replaces every pixel of its target. */
  readonly overwrites: boolean;
  readonly #program: Program;
  readonly #providers: UniformProvider[];
  readonly #samplers: readonly SamplerBinding[];
  readonly #input: VertexArray;
  readonly #options: BindingOptions;
  readonly #gpu: Gpu;
  readonly #constants: [ProgramAttribute, () => readonly number[]][] = [];
  /** Whether the shape's colour reaches the built-in fragment shader through the author's vertex shader. */
  #colorIsVarying = false;

  constructor(gpu: Gpu, lease: Lease, options: BindingOptions) {
    const { node, material, linked, geometry, program } = (this.#options = options);
    const { blend, cull } = material.state;
    this.overwrites = blend === 'none' && cull === 'none' && fillsTarget(node, program);
    const { samplers } = (this.#program = linked.program!);
    const active = samplers.map(({ name }) => authorName(name)).filter((name) => !isOwn(name));
    this.textures = assignTextures(node, material.textures, linked.samplers, active);
    material.maps.forEach((texture, index) => this.textures.set(`gle_map${index}`, texture));
    this.#samplers = samplers.length ? this.#planSamplers(gpu, lease) : NONE;
    this.#gpu = gpu;
    this.#input = holdVertexArray(gpu, lease, this.#planAttributes(), geometry.indices);
    const names = [...this.#program.uniforms, ...samplers].map(({ name }) => authorName(name));
    const declared = names.filter((name) => !isOwn(name));
    if (options.warns && declared.length) node.owner.checkUniforms?.(node, declared);
    this.#providers = this.#planUniforms();
  }

  /** Readies the context for the draw call. */
  bind(draw: DrawContext): void {
    const { uniforms } = this.#program;
    const providers = this.#providers;
    this.#program.use();
    for (let i = 0; i < uniforms.length; i++) {
      const uniform = uniforms[i];
      uniform.set((providers[i](draw, uniform.type) as ArrayLike<number> | number | undefined) ?? 0);
    }
    for (let i = 0; i < this.#samplers.length; i++) this.#samplers[i].bind(draw);
    this.#input.bind();
    for (const [input, provide] of this.#constants) setConstant(this.#gpu.gl, input, provide());
    const { provokingVertex } = this.#options.linked;
    if (provokingVertex) this.#gpu.setProvokingVertex(provokingVertex === 'first');
  }

  #fromParts(name: string): UniformProvider | undefined {
    const { chunks } = this.#options.program;
    return chunks.findLast(({ uniforms }) => uniforms && Object.hasOwn(uniforms, name))?.uniforms![name];
  }

  #warnOfUnset(kind: string, name: string): void {
    const { linked, node, warns } = this.#options;
    if (!warns || isOwn(name) || linked.warnedOf.has(name)) return;
    linked.warnedOf.add(name);
    node.owner.warn(`nothing sets the ${kind} ${name}`);
  }

  #planSamplers(gpu: Gpu, lease: Lease): SamplerBinding[] {
    const { options } = this.#options;
    return this.#program.samplers.map((sampler) => {
      const name = authorName(sampler.name);
      const texture = this.textures.get(name);
      const builtIn = name.startsWith('gle_map');
      const provide = texture
        ? () => texture
        : (this.#fromParts(name) ?? (isOwn(name) && OWN_UNIFORMS[name]));
      if (!provide) this.#warnOfUnset('sampler', name);
      if (texture?.source) this.sources = [...this.sources, texture.source];
      else if (texture?.loading ?? builtIn) this.ready = false;
      return new SamplerBinding(gpu, lease, sampler, provide || nothing, {
        builtIn,
        premultiply: builtIn && options.premultipliedMaps,
      });
    });
  }

  #planUniforms(): UniformProvider[] {
    const { node, linked, options, program, geometry } = this.#options;
    const uniforms = this.#program.uniforms.map(({ name: reflected, type }) => {
      const name = authorName(reflected);
      const chosen =
        (isOwn(name) ? undefined : authorValueProvider(node, name, type)) ?? this.#fromParts(name);
      return { name, type, chosen, given: !!chosen, inVertexStage: linked.vertexUniforms.includes(name) };
    });
    const matrices = matrixProviders(
      uniforms.filter(({ type }) => /^mat[34]$/.test(type.name) && type.length < 2),
    );
    const own: Record<string, UniformProvider> = {
      ...OWN_UNIFORMS,
      gle_clip: options.rows ? rowsToClip : wholeProduct,
      gle_paint: paintProvider(!program.fragment, this.#colorIsVarying),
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

  #planAttributes(): AttributeBinding[] {
    const { geometry, options } = this.#options;
    const { attributes } = geometry;
    const inputs = this.#program.attributes;
    const alone = inputs.filter(({ name }) => !isOwn(authorName(name))).length === 1;
    const named = (name: string): Attribute | undefined =>
      Object.hasOwn(attributes, name) ? attributes[name] : attributes[roleOf(name)!];
    const ownAttribute = (name: string): Attribute | undefined =>
      name.startsWith('forwarded')
        ? attributeFor(options.forwarded[+name.slice('forwarded'.length)], geometry)
        : (named(name) ?? OWN_DEFAULTS[roleOf(name)!]);
    const feeds: AttributeBinding[] = [];
    for (const input of inputs) {
      const name = authorName(input.name);
      const attribute = isOwn(name)
        ? ownAttribute(name.slice(4))
        : (named(name) ?? (alone ? attributes.position : undefined));
      if (attribute?.data) feeds.push([input, attribute]);
      else this.#constants.push([input, attribute ? () => attribute.value : this.#planUnset(name)]);
    }
    return feeds;
  }

  /** A shape's colour stands in for vertex colours that it lacks. Any other attribute gets WebGL's default. */
  #planUnset(name: string): () => readonly number[] {
    const { node, program } = this.#options;
    const isColor = roleOf(name) === 'color';
    if (!isColor || !node.shape!.color) this.#warnOfUnset('attribute', name);
    if (!isColor) return () => UNSET;
    this.#colorIsVarying = inspectShader(program.vertex!, 'vertex').varyings.some(
      ({ name }) => roleOf(name) === 'color',
    );
    // A shader that also takes the colour as a uniform would apply it twice.
    const hasUniform = this.#program.uniforms.some(({ name }) => roleOf(name) === 'color');
    return () => {
      if (!node.shape!.color) return UNSET;
      const [red, green, blue, alpha] = hasUniform ? ONES.value : colorOf(node);
      // The built-in fragment shader applies the alpha itself.
      return [red, green, blue, program.fragment ? alpha : 1];
    };
  }
}
