import type { RenderState, StateChange } from '../gl/state.js';
import { FAINT_ALPHA } from '../scene/instance-data.js';
import {
  inherit,
  type ProgramSource,
  type ShaderCode,
  type ShaderSource,
} from '../scene/material-overrides.js';
import type { SceneNode } from '../scene/node.js';
import { phaseOf, type ShaderChunk } from '../scene/shader-chunk.js';
import type { MaterialDraft, Shape } from '../scene/shape.js';
import type { Texture } from '../scene/texture-source.js';
import { passesColor, samplersOf } from './authored.js';
import { STOCHASTIC_ALPHA } from './faint.js';
import { authoredShaders } from './hooks.js';

// The render queues, in the order in which they are drawn under a camera that tests depth.
export const OPAQUE = 0;
export const MAYBE_TRANSLUCENT = 1;
export const TRANSLUCENT = 2;

/** How a node's shape is drawn, with inheritance, hooks and defaults applied. */
export interface ResolvedMaterial {
  /** Missing while a shader has no text. */
  program: ProgramSource | undefined;
  /** Those of the program, in the order in which they run. */
  chunks: readonly ShaderChunk[];
  vertex: ShaderSource | undefined;
  fragment: ShaderSource | undefined;
  textures: readonly Texture[];
  /** The textures that the built-in fragment shader multiplies. */
  maps: readonly Texture[];
  state: RenderState;
  stateChanges: readonly StateChange[];
  queue: number;
  storesData: boolean;
  /** Whether it is blended at so low an alpha that 8 bits lose it. */
  faint: boolean;
  halfFloat: boolean;
  batchKey: string;
}

const NONE: readonly never[] = [];

const fade = (channels: string): ShaderChunk => ({
  phase: 'output',
  fragmentHeader: 'uniform highp float gle_opacity;',
  fragmentEnd: `gle_color.${channels} *= gle_opacity;`,
  uniforms: { gle_opacity: ({ node }) => node.opacity },
});
const FADE_STRAIGHT = fade('a');
const FADE_PREMULTIPLIED = fade('rgba');
const PREMULTIPLY: ShaderChunk = {
  phase: 'output',
  batchable: true,
  fragmentEnd: 'gle_color.rgb *= gle_color.a;',
};

/** Whether a shape with this program leaves no pixel of its target out. */
export const fillsTarget = (node: SceneNode, program: ProgramSource | undefined): boolean =>
  node.shape!.fullscreen && !program?.vertex && !program?.fragment?.code.includes('discard');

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

function mapsOf(node: SceneNode, { vertex, textures, wrap }: MaterialDraft): readonly Texture[] {
  if (!textures.length) return NONE;
  const unnamed = textures.filter(({ name }) => !name);
  if (vertex) {
    const taken = samplersOf(vertex, 'vertex').filter(
      (sampler) => !textures.some(({ name }) => name === sampler),
    );
    return unnamed.slice(taken.length);
  }
  const maps = unnamed.length ? unnamed : (node.overrides?.textures ?? NONE);
  if (!wrap) return maps;
  return maps.map((map) => {
    const { wrapS = wrap, wrapT = wrap } = map.sampling;
    return { ...map, sampling: { ...map.sampling, wrapS, wrapT } };
  });
}

const joined = new WeakMap<ShaderCode, [common: ShaderCode, both: ShaderCode]>();

/** Shapes with the same two texts get the same object, which is then parsed only once. */
function withCommon(common: ShaderCode, fragment: ShaderCode): ShaderCode {
  if (joined.get(fragment)?.[0] !== common)
    joined.set(fragment, [common, authoredShaders.value!.join(common, fragment)]);
  return joined.get(fragment)![1];
}

const states: RenderState[] = [];

/** One object for each of the few usual states, so that a change of state is seen by identity. */
function intern(state: RenderState): RenderState {
  const { blend, cull, depthTest, depthWrite, polygonOffset } = state;
  if (polygonOffset) return state;
  const same = (other: RenderState): boolean =>
    other.blend === blend &&
    other.cull === cull &&
    other.depthTest === depthTest &&
    other.depthWrite === depthWrite;
  return states.find(same) ?? states[states.push(state) - 1];
}

/** For a shape that tests depth and is not plainly translucent: what its textures and shaders may let through. */
function queueOf(shape: Shape, authored: boolean, maps: readonly Texture[]): number {
  const answers = maps.map(({ source }) => source?.isTranslucent?.());
  if (answers.includes(true)) return TRANSLUCENT;
  return authored || shape.transparency === 'edges' || answers.includes(undefined)
    ? MAYBE_TRANSLUCENT
    : OPAQUE;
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
    stateChanges: NONE,
    batchKey: '',
  };
  if (complete) shape.onBeforeCompile?.(draft, node);
  const authored = !!(fragment ?? draft.fragment);
  for (const hook of pass.materialHooks.values()) hook(draft, node, authored);
  const state = node.state?.apply(draft, node) ?? shape.state;
  const maps = authored ? NONE : mapsOf(node, draft);
  node.whiteByDefault = maps.length > 0 || !!attributes.color || passesColor(draft.vertex);

  let blend = state.blend ?? draft.blend ?? (authored && pass !== node.graph!.screen ? 'none' : 'normal');
  // The built-in shader's output is straight, whatever its textures hold.
  if (!authored && blend === 'premultiplied') blend = 'normal';
  const { alpha } = node;
  const faint =
    !node.state?.blends &&
    alpha > 0 &&
    (alpha < FAINT_ALPHA || translucent === 'faint') &&
    (blend === 'normal' || blend === 'add');
  const chunks = [...draft.chunks];
  if (authored && alpha < 1) chunks.push(blend === 'premultiplied' ? FADE_PREMULTIPLIED : FADE_STRAIGHT);
  if (blend === 'multiply') chunks.push(PREMULTIPLY);
  if (faint && pass.halfFloat) chunks.push(STOCHASTIC_ALPHA);
  draft.chunks = chunks.length ? chunks.sort((a, b) => phaseOf(a) - phaseOf(b)) : NONE;

  const deep = !shape.fullscreen && !!pass.camera?.depth;
  const seenThrough =
    blend !== 'none' &&
    (alpha < 1 ||
      !!(translucent || node.state?.blends) ||
      shape.transparency === 'anywhere' ||
      blend === 'add' ||
      blend === 'multiply');
  let queue = seenThrough ? TRANSLUCENT : OPAQUE;
  if (deep && !seenThrough && blend !== 'none') {
    queue = queueOf(shape, authored || !!vertex, maps);
    if (queue === OPAQUE) blend = 'none';
  }
  const cull = (shape.hasFaces && state.cull) || 'none';
  const { depthTest = deep, depthWrite = depthTest && !(deep && seenThrough), polygonOffset } = state;

  return {
    program: complete ? draft : undefined,
    chunks: draft.chunks,
    vertex,
    fragment,
    textures: draft.textures,
    maps,
    state: intern({ blend, cull, depthTest, depthWrite, polygonOffset }),
    stateChanges: draft.stateChanges,
    queue,
    storesData: !!draft.storesData,
    faint,
    halfFloat: !!draft.halfFloat,
    batchKey: draft.batchKey,
  };
}
