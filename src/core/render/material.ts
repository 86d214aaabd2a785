import type { RenderState } from '../gl/gpu.js';
import { inspectShader, type ShaderStage } from '../../features/glsl/inspect.js';
import { joinShaderTexts } from '../../features/glsl/text.js';
import type { SceneNode } from '../scene/node.js';
import { FAINT_ALPHA } from '../scene/instance-data.js';
import type { Texture } from '../scene/texture-source.js';
import type { ShaderChunk } from '../scene/shader-chunk.js';
import { colorOf, type MaterialDraft } from '../scene/shape.js';
import {
  inherit,
  type ShaderCode,
  type ShaderSource,
  type ProgramSource,
} from '../scene/material-overrides.js';
import { STOCHASTIC_ALPHA } from './faint.js';
import { roleOf } from './roles.js';

/** The order in which shapes are drawn under a camera that tests depth. */
export const OPAQUE = 0;
export const MAYBE_TRANSLUCENT = 1;
export const TRANSLUCENT = 2;

/** How a node's shape is drawn, with inheritance and defaults settled. */
export interface ResolvedMaterial {
  /** Missing while a shader has no text. */
  program: ProgramSource | undefined;
  vertex: ShaderSource | undefined;
  fragment: ShaderSource | undefined;
  textures: readonly Texture[];
  /** The textures that the built-in fragment shader multiplies. */
  maps: readonly Texture[];
  /** Come after the stages' own parts. */
  finish: readonly ShaderChunk[];
  shading: ShaderChunk | undefined;
  state: RenderState;
  queue: number;
  storesData: boolean;
  /** Whether it is blended at so low an alpha that 8 bits lose it. */
  faint: boolean;
}

const NONE: readonly never[] = [];

const fade = (channels: string): ShaderChunk => ({
  fragmentHeader: 'uniform highp float gle_opacity;',
  fragmentEnd: `gle_color.${channels} *= gle_opacity;`,
  uniforms: { gle_opacity: ({ node }) => node.shape!.opacity },
});
const FADE_STRAIGHT = fade('a');
const FADE_PREMULTIPLIED = fade('rgba');
const PREMULTIPLY: ShaderChunk = { fragmentEnd: 'gle_color.rgb *= gle_color.a;' };

export function samplersOf(text: ShaderCode | undefined, stage: ShaderStage): string[] {
  const uniforms = text ? inspectShader(text, stage).uniforms : NONE;
  return uniforms.filter(({ type }) => type.includes('sampler')).map(({ name }) => name);
}

export const samplersOfBoth = ({ vertex, fragment }: ProgramSource): string[] => [
  ...new Set([...samplersOf(vertex, 'vertex'), ...samplersOf(fragment, 'fragment')]),
];

/** Whether a shape with these stages leaves no pixel of its target out. */
export const fillsTarget = (node: SceneNode, program: ProgramSource | undefined): boolean =>
  node.shape!.fullscreen && !program?.vertex && !program?.fragment?.code.includes('discard');

/** Whether a shape takes part in shadows, if it also writes depth and there are any. */
export const castsShadow = ({ shape, pass }: SceneNode): boolean =>
  !!pass!.shading && !shape!.unlit && !!shape!.geometry?.attributes.normal;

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

function mapsOf(node: SceneNode, { vertex, fragment, textures }: MaterialDraft): readonly Texture[] {
  if (fragment || !textures.length) return NONE;
  const unnamed = textures.filter(({ name }) => !name);
  if (!vertex) return unnamed.length ? unnamed : (node.overrides?.textures ?? NONE);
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

const states: RenderState[] = [];

/** One object for each of the few usual states, so that a change of state is seen by identity. */
function share(state: RenderState): RenderState {
  const { blend, cull, depthTest, depthWrite, paintsOnce, polygonOffset } = state;
  if (polygonOffset || paintsOnce) return state;
  const same = (other: RenderState): boolean =>
    other.blend === blend &&
    other.cull === cull &&
    other.depthTest === depthTest &&
    other.depthWrite === depthWrite;
  return states.find(same) ?? states[states.push(state) - 1];
}

export function resolveMaterial(node: SceneNode): ResolvedMaterial {
  const shape = node.shape!;
  const pass = node.pass!;
  const { attributes, translucent } = shape.geometry!;
  const vertex = shape.inheritsVertexShader
    ? inherit(node, false, (overrides) => overrides.vertex)
    : node.overrides?.vertex;
  const fragment = inherit(node, false, (overrides) => overrides.fragment);
  const common = fragment && inherit(node, true, (overrides) => overrides.common);
  const complete = [vertex, fragment, common].every((source) => !source || source.text);
  const draft: MaterialDraft = {
    vertex: vertex?.text,
    fragment: fragment?.text && common?.text ? withCommon(common.text, fragment.text) : fragment?.text,
    chunks: shape.chunks,
    textures: inheritTextures(node),
  };
  if (complete) shape.onBeforeCompile?.(draft, node);

  const authored = !!(fragment ?? draft.fragment);
  let maps = authored ? NONE : mapsOf(node, draft);
  if (shape.clampsTextures && !vertex) maps = maps.map(clamped);
  const varyings = draft.vertex ? inspectShader(draft.vertex, 'vertex').varyings : NONE;
  node.whiteByDefault =
    maps.length > 0 || !!attributes.color || varyings.some(({ name }) => roleOf(name) === 'color');

  const inPass = pass !== node.graph!.screen;
  let blend = shape.blend ?? draft.blend ?? (authored && inPass ? 'none' : 'normal');
  // The built-in shader's output is straight, whatever its textures hold.
  if (!authored && blend === 'premultiplied') blend = 'normal';
  const alpha = colorOf(node)[3] * shape.opacity;
  const faded = alpha < 1;
  const faint = alpha > 0 && alpha < FAINT_ALPHA && (blend === 'normal' || blend === 'add');
  const finish: ShaderChunk[] = [];
  if (authored && faded) finish.push(blend === 'premultiplied' ? FADE_PREMULTIPLIED : FADE_STRAIGHT);
  if (blend === 'multiply') finish.push(PREMULTIPLY);
  if (faint && pass.accumulates) finish.push(STOCHASTIC_ALPHA);

  const deep = !shape.fullscreen && !!pass.camera?.depth;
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
      maps.some(({ source: picture }) => picture?.isTranslucent?.() === undefined);
    if (maps.some(({ source: picture }) => picture?.isTranslucent?.())) tier = TRANSLUCENT;
    else if (unknown) tier = MAYBE_TRANSLUCENT;
    else blend = 'none';
  }
  return {
    program: complete ? draft : undefined,
    vertex,
    fragment,
    textures: draft.textures,
    maps,
    finish,
    faint,
    shading: deep && !authored && !shape.unlit && attributes.normal ? pass.shading : undefined,
    state: share({
      blend,
      cull: shape.cull,
      depthTest,
      depthWrite: shape.depthWrite ?? (depthTest && !(deep && glassy)),
      polygonOffset: shape.polygonOffset,
      paintsOnce: shape.paintsOnce,
    }),
    queue: tier,
    storesData: !!draft.storesData,
  };
}
