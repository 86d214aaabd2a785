import type { Pipeline } from '../gl/gpu.js';
import { inspectShader, type ShaderStage } from '../glsl/inspect.js';
import { joinShaderTexts } from '../glsl/text.js';
import type { SceneNode } from '../scene/node.js';
import { FAINT_ALPHA } from '../scene/paints.js';
import type { Texture } from '../scene/picture.js';
import type { ShaderPart } from '../scene/shader-part.js';
import { colorOf, type Dressing } from '../scene/shape.js';
import { inherit, type ShaderCode, type ShaderSource, type Stages } from '../scene/style.js';
import { STOCHASTIC_ALPHA } from './faint.js';
import { roleOf } from './roles.js';

/** The order in which shapes are drawn under a camera that tests depth. */
export const OPAQUE = 0;
export const MAYBE_TRANSLUCENT = 1;
export const TRANSLUCENT = 2;

/** How a node's shape is drawn, with inheritance and defaults settled. */
export interface Look {
  /** Missing while a shader has no text. */
  stages: Stages | undefined;
  vertex: ShaderSource | undefined;
  fragment: ShaderSource | undefined;
  textures: readonly Texture[];
  /** The textures that the built-in fragment shader multiplies. */
  maps: readonly Texture[];
  /** Come after the stages' own parts. */
  finish: readonly ShaderPart[];
  shading: ShaderPart | undefined;
  pipeline: Pipeline;
  tier: number;
  storesData: boolean;
  /** Whether it is blended at so low an alpha that 8 bits lose it. */
  faint: boolean;
}

const NONE: readonly never[] = [];

const fade = (channels: string): ShaderPart => ({
  fragmentHeader: 'uniform highp float gle_opacity;',
  fragmentEnd: `gle_color.${channels} *= gle_opacity;`,
  uniforms: { gle_opacity: ({ node }) => node.shape!.opacity },
});
const FADE_STRAIGHT = fade('a');
const FADE_PREMULTIPLIED = fade('rgba');
const PREMULTIPLY: ShaderPart = { fragmentEnd: 'gle_color.rgb *= gle_color.a;' };

export function samplersOf(text: ShaderCode | undefined, stage: ShaderStage): string[] {
  const uniforms = text ? inspectShader(text, stage).uniforms : NONE;
  return uniforms.filter(({ type }) => type.includes('sampler')).map(({ name }) => name);
}

export const samplersOfBoth = ({ vertex, fragment }: Stages): string[] => [
  ...new Set([...samplersOf(vertex, 'vertex'), ...samplersOf(fragment, 'fragment')]),
];

/** Whether a shape with these stages leaves no pixel of its target out. */
export const fillsTarget = (node: SceneNode, stages: Stages | undefined): boolean =>
  node.shape!.covers && !stages?.vertex && !stages?.fragment?.code.includes('discard');

/** Whether a shape takes part in shadows, if it also writes depth and there are any. */
export const castsShadow = ({ shape, layer }: SceneNode): boolean =>
  !!layer!.shading && !shape!.unlit && !!shape!.geometry?.attributes.normal;

/** Named textures from every ancestor, and the unnamed ones of the nearest that has any. */
function inheritTextures(node: SceneNode): readonly Texture[] {
  let found: readonly Texture[] = NONE;
  inherit(node, false, ({ textures }) => {
    if (!textures) return;
    const hasUnnamed = found.some(({ name }) => !name);
    found = found.length ? [...found, ...textures.filter(({ name }) => name || !hasUnnamed)] : textures;
  });
  return found;
}

function mapsOf(node: SceneNode, { vertex, fragment, textures }: Dressing): readonly Texture[] {
  if (fragment || !textures.length) return NONE;
  const unnamed = textures.filter(({ name }) => !name);
  if (!vertex) return unnamed.length ? unnamed : (node.style?.textures ?? NONE);
  const taken = samplersOf(vertex, 'vertex').filter(
    (sampler) => !textures.some(({ name }) => name === sampler),
  );
  return unnamed.slice(taken.length);
}

const clamped = (texture: Texture): Texture => {
  const { wrapS = 'clamp', wrapT = 'clamp' } = texture.sampling;
  return { ...texture, sampling: { ...texture.sampling, wrapS, wrapT } };
};

const joined = new WeakMap<ShaderCode, [common: ShaderCode, both: ShaderCode]>();

/** Shapes with the same two texts get the same object, which is then read only once. */
function withCommon(common: ShaderCode, fragment: ShaderCode): ShaderCode {
  if (joined.get(fragment)?.[0] !== common) joined.set(fragment, [common, joinShaderTexts(common, fragment)]);
  return joined.get(fragment)![1];
}

const pipelines: Pipeline[] = [];

/** One object for each of the few usual states, so that a change of state is seen by identity. */
function share(pipeline: Pipeline): Pipeline {
  const { blend, cull, depthTest, depthWrite, paintsOnce, polygonOffset } = pipeline;
  if (polygonOffset || paintsOnce) return pipeline;
  const same = (other: Pipeline): boolean =>
    other.blend === blend &&
    other.cull === cull &&
    other.depthTest === depthTest &&
    other.depthWrite === depthWrite;
  return pipelines.find(same) ?? pipelines[pipelines.push(pipeline) - 1];
}

export function resolveLook(node: SceneNode): Look {
  const shape = node.shape!;
  const layer = node.layer!;
  const { attributes, translucent } = shape.geometry!;
  const vertex = shape.inheritsVertexShader
    ? inherit(node, false, (style) => style.vertex)
    : node.style?.vertex;
  const fragment = inherit(node, false, (style) => style.fragment);
  const common = fragment && inherit(node, true, (style) => style.common);
  const complete = [vertex, fragment, common].every((source) => !source || source.text);
  const dressing: Dressing = {
    vertex: vertex?.text,
    fragment: fragment?.text && common?.text ? withCommon(common.text, fragment.text) : fragment?.text,
    parts: shape.parts,
    textures: inheritTextures(node),
  };
  if (complete) shape.dress?.(dressing, node);

  const authored = !!(fragment ?? dressing.fragment);
  let maps = authored ? NONE : mapsOf(node, dressing);
  if (shape.clampsTextures && !vertex) maps = maps.map(clamped);
  const varyings = dressing.vertex ? inspectShader(dressing.vertex, 'vertex').varyings : NONE;
  node.tints = maps.length > 0 || !!attributes.color || varyings.some(({ name }) => roleOf(name) === 'color');

  const inPass = layer !== node.stage!.screen;
  let blend = shape.blend ?? dressing.blend ?? (authored && inPass ? 'none' : 'normal');
  // The built-in shader's output is straight, whatever its textures hold.
  if (!authored && blend === 'premultiplied') blend = 'normal';
  const alpha = colorOf(node)[3] * shape.opacity;
  const faded = alpha < 1;
  const faint = alpha > 0 && alpha < FAINT_ALPHA && (blend === 'normal' || blend === 'add');
  const finish: ShaderPart[] = [];
  if (authored && faded) finish.push(blend === 'premultiplied' ? FADE_PREMULTIPLIED : FADE_STRAIGHT);
  if (blend === 'multiply') finish.push(PREMULTIPLY);
  if (faint && layer.accumulates) finish.push(STOCHASTIC_ALPHA);

  const deep = !shape.covers && !!layer.camera?.depth;
  const depthTest = shape.depthTest ?? deep;
  const glassy =
    blend !== 'none' &&
    (faded || !!translucent || shape.translucent || blend === 'add' || blend === 'multiply');
  let tier = glassy ? TRANSLUCENT : OPAQUE;
  if (deep && !glassy && blend !== 'none') {
    const unknown =
      shape.softEdges ||
      authored ||
      !!vertex ||
      maps.some(({ picture }) => picture?.isTranslucent?.() === undefined);
    if (maps.some(({ picture }) => picture?.isTranslucent?.())) tier = TRANSLUCENT;
    else if (unknown) tier = MAYBE_TRANSLUCENT;
    else blend = 'none';
  }
  return {
    stages: complete ? dressing : undefined,
    vertex,
    fragment,
    textures: dressing.textures,
    maps,
    finish,
    faint,
    shading: deep && !authored && !shape.unlit && attributes.normal ? layer.shading : undefined,
    pipeline: share({
      blend,
      cull: shape.cull,
      depthTest,
      depthWrite: shape.depthWrite ?? (depthTest && !(deep && glassy)),
      polygonOffset: shape.polygonOffset,
      paintsOnce: shape.paintsOnce,
    }),
    tier,
    storesData: !!dressing.storesData,
  };
}
