import type { Gpu } from '../gl/gpu.js';
import type { Program, ProgramAttribute } from '../gl/program.js';
import type { Lease } from '../gl/resources.js';
import { holdVertexArray, setConstant, type AttributeBinding, type VertexArray } from '../gl/vertex-array.js';
import type { Attribute, Geometry } from '../scene/geometry.js';
import type { ProgramSource } from '../scene/material-overrides.js';
import type { SceneNode } from '../scene/node.js';
import type { DrawContext, UniformProvider } from '../scene/shader-chunk.js';
import type { Texture, TextureSource } from '../scene/texture-source.js';
import { isOwnName, passesColor, texturesBySampler, writtenName } from './authored.js';
import { authoredShaders, samplers } from './hooks.js';
import type { LinkedProgram } from './linked-program.js';
import { fillsTarget, type ResolvedMaterial } from './material.js';
import { baseColorProvider, OWN_UNIFORMS } from './own-uniforms.js';
import type { ProgramOptions } from './program-options.js';
import { attributeFor, roleOf } from './roles.js';

export interface BindingOptions {
  node: SceneNode;
  material: ResolvedMaterial;
  geometry: Geometry;
  program: ProgramSource;
  options: ProgramOptions;
  linked: LinkedProgram;
  /** False for a last good program, whose inputs may have gone with the edit. */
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

const nothing: UniformProvider = () => undefined;

/** What the last chunk that has a provider of this name gives. */
export const chunkProvider = ({ chunks }: ProgramSource, name: string): UniformProvider | undefined =>
  chunks.findLast(({ uniforms }) => uniforms && Object.hasOwn(uniforms, name))?.uniforms![name];

/** Where each input of a program comes from. It is worked out once, so that a draw only runs through arrays. */
export class DrawBindings {
  /** By sampler. */
  readonly textures: Map<string, Texture>;
  /** What the program samples, apart from what chunks provide. */
  sources: readonly TextureSource[] = NONE;
  /** False while a texture is still to arrive. */
  ready = true;
  /** Whether it replaces every pixel of its target. */
  readonly overwrites: boolean;
  readonly options: BindingOptions;
  readonly #gpu: Gpu;
  readonly #program: Program;
  readonly #providers: UniformProvider[];
  readonly #samplers: readonly ((draw: DrawContext) => void)[];
  readonly #vertexArray: VertexArray;
  readonly #constants: [ProgramAttribute, () => readonly number[]][] = [];
  /** Whether the shape's colour reaches the built-in fragment shader through the author's vertex shader. */
  #colorIsVarying = false;

  constructor(gpu: Gpu, lease: Lease, options: BindingOptions) {
    const { node, material, linked, geometry, program } = (this.options = options);
    const { blend, cull } = material.state;
    this.#gpu = gpu;
    this.#program = linked.program!;
    this.overwrites =
      blend === 'none' && cull === 'none' && !material.stateChanges.length && fillsTarget(node, program);
    const active = this.#program.samplers
      .map(({ name }) => writtenName(name))
      .filter((name) => !isOwnName(name));
    this.textures = texturesBySampler(node, material, linked.samplers, active);
    this.#samplers = this.#program.samplers.length ? this.#bindSamplers(lease) : NONE;
    this.#vertexArray = holdVertexArray(gpu, lease, this.#bindAttributes(), geometry.indices);
    this.#providers = this.#bindUniforms();
  }

  /** Readies the context for the draw call. */
  bind(draw: DrawContext): void {
    const { uniforms } = this.#program;
    const providers = this.#providers;
    const constants = this.#constants;
    this.#program.use();
    for (let i = 0; i < uniforms.length; i++) {
      const uniform = uniforms[i];
      uniform.set((providers[i](draw, uniform.type) as ArrayLike<number> | number | undefined) ?? 0);
    }
    for (let i = 0; i < this.#samplers.length; i++) this.#samplers[i](draw);
    this.#vertexArray.bind();
    for (let i = 0; i < constants.length; i++) setConstant(this.#gpu.gl, constants[i][0], constants[i][1]());
    const { provokingVertex } = this.options.linked;
    if (provokingVertex) this.#gpu.setProvokingVertex(provokingVertex === 'first');
  }

  #warnOfUnset(kind: string, name: string): void {
    const { linked, node, warns } = this.options;
    if (!warns || isOwnName(name) || linked.warnedOf.has(name)) return;
    linked.warnedOf.add(name);
    node.owner.warn(`nothing sets the ${kind} ${name}`);
  }

  #bindSamplers(lease: Lease): readonly ((draw: DrawContext) => void)[] {
    const { node, options, program } = this.options;
    const feature = samplers.request(() => node.restructure());
    this.ready = !!feature;
    if (!feature) return NONE;
    return this.#program.samplers.map((sampler) => {
      const name = writtenName(sampler.name);
      const texture = this.textures.get(name);
      const builtIn = name.startsWith('gle_map');
      const provide = texture ? () => texture : chunkProvider(program, name);
      if (!provide) this.#warnOfUnset('sampler', name);
      if (texture?.source) this.sources = [...this.sources, texture.source];
      else if (texture?.loading ?? builtIn) this.ready = false;
      const reader = { builtIn, premultiply: builtIn && options.premultipliedMaps };
      return feature.createBinding(this.#gpu, lease, sampler, provide ?? nothing, reader);
    });
  }

  #bindUniforms(): UniformProvider[] {
    const { program, geometry } = this.options;
    const authored = authoredShaders.value?.uniformProviders(this.options);
    const own: Record<string, UniformProvider> = {
      ...OWN_UNIFORMS,
      gle_baseColor: baseColorProvider(!program.fragment, this.#colorIsVarying),
    };
    for (const [name, attribute] of Object.entries(geometry.attributes)) {
      if (attribute && !attribute.data) own[`gle_${name}`] ??= () => attribute.value;
    }
    return this.#program.uniforms.map(({ name: compiledName, type }) => {
      const name = writtenName(compiledName);
      const provide =
        authored?.get(name) ?? chunkProvider(program, name) ?? (isOwnName(name) ? own[name] : undefined);
      if (!provide && type.columns > 1) this.#warnOfUnset('matrix', name);
      return provide ?? ((draw) => draw.variantUniforms?.[name]?.(draw, type));
    });
  }

  #bindAttributes(): AttributeBinding[] {
    const { geometry, options } = this.options;
    const { attributes } = geometry;
    const inputs = this.#program.attributes;
    const alone = inputs.filter(({ name }) => !isOwnName(writtenName(name))).length === 1;
    const named = (name: string): Attribute | undefined =>
      Object.hasOwn(attributes, name) ? attributes[name] : attributes[roleOf(name)!];
    const ownAttribute = (name: string): Attribute | undefined =>
      name.startsWith('forwarded')
        ? attributeFor(options.forwarded[+name.slice('forwarded'.length)], geometry)
        : (named(name) ?? OWN_DEFAULTS[roleOf(name)!]);
    const bindings: AttributeBinding[] = [];
    for (const input of inputs) {
      const name = writtenName(input.name);
      const attribute = isOwnName(name)
        ? ownAttribute(name.slice('gle_'.length))
        : (named(name) ?? (alone ? attributes.position : undefined));
      if (attribute?.data) bindings.push([input, attribute]);
      else this.#constants.push([input, attribute ? () => attribute.value : this.#valueForUnset(name)]);
    }
    return bindings;
  }

  /** A shape's colour stands in for vertex colours that it lacks. Any other attribute gets WebGL's default. */
  #valueForUnset(name: string): () => readonly number[] {
    const { node, program } = this.options;
    const isColor = roleOf(name) === 'color';
    if (!isColor || !node.hasColor) this.#warnOfUnset('attribute', name);
    if (!isColor) return () => UNSET;
    this.#colorIsVarying = passesColor(program.vertex);
    // A shader that also takes the colour as a uniform would apply it twice.
    const hasUniform = this.#program.uniforms.some(({ name }) => roleOf(name) === 'color');
    return () => {
      if (!node.hasColor) return UNSET;
      const [red, green, blue, alpha] = hasUniform ? ONES.value : node.color;
      // The built-in fragment shader applies the alpha itself.
      return [red, green, blue, program.fragment ? alpha : 1];
    };
  }
}
