import type { GlElement } from '../../core/dom/element.js';
import type { Task } from '../../core/dom/task.js';
import { Hook } from '../../core/hook.js';
import type { ShaderCode, ShaderSource } from '../../core/scene/material-overrides.js';
import type { SceneNode } from '../../core/scene/node.js';
import type { PointerPlace } from '../../core/scene/pointer.js';
import type { DrawContext, ShaderChunk, UniformProvider } from '../../core/scene/shader-chunk.js';
import type { MaterialDraft } from '../../core/scene/shape.js';
import type { Texture, TextureSource } from '../../core/scene/texture-source.js';
import { assignTextures } from '../glsl/author-values.js';
import { date } from '../glsl/built-in-uniforms.js';
import { parseShader } from '../glsl/parse.js';
import { joinShaderTexts, ShaderError } from '../glsl/text.js';
import type { BufferPlan } from './buffers.js';
import { declareInputs, startsAt } from './entry-point.js';

/** What few pages need: whole exports, `iCh0` and `st_assert`. */
export const shadertoyExtras = new Hook<{
  /** Reads an export, and publishes the text of its Image tab. */
  open(task: Task<ShaderSource>, file: ShaderCode): void;
  /** Takes that text. */
  buffersOf(image: ShaderCode): BufferPlan[];
  /** Gives a tab of an export its channels, and any shader those names. */
  adapt(draft: MaterialDraft, node: SceneNode, isImage: boolean): void;
}>('shadertoy');

export const CHANNELS = ['iChannel0', 'iChannel1', 'iChannel2', 'iChannel3'];
const INPUTS = [
  'vec3 iResolution',
  'float iTime',
  'float iGlobalTime',
  'float iTimeDelta',
  'float iFrameRate',
  'float iSampleRate',
  'int iFrame',
  'vec4 iDate',
  'vec4 iMouse',
  'vec3 iChannelResolution[4]',
  'float iChannelTime[4]',
];

/** The last press that each shape has been drawn with. */
const presses = new WeakMap<SceneNode, PointerPlace | undefined>();

/** The place of the drag, then of its start: z is positive while it lasts, and w in its first frame. */
function mouse(draw: DrawContext): number[] {
  const { node, width, height } = draw;
  const { pressPlace, dragPlace, pressed } = draw.follow(draw.graph.pointer);
  const isNew = presses.has(node) && presses.get(node) !== pressPlace;
  // A draw for picking must not use the press up.
  if (!draw.variant) presses.set(node, pressPlace);
  if (isNew) draw.again();
  if (!pressPlace) return [];
  const [x, y, startX, startY] = [...dragPlace!, ...pressPlace].map((part, index) =>
    Math.floor(part * (index % 2 ? height : width) + 1e-3),
  );
  return [x, y, pressed ? startX : -startX, isNew ? startY : -startY];
}

/** Has the shader drawn again when the channel changes. */
function followChannel(draw: DrawContext, name: string): (TextureSource & { depth?: number }) | undefined {
  const source = draw.textureOf(name)?.source;
  return source && !source.pass ? draw.follow(source) : source;
}

export function channelSize(draw: DrawContext, name: string): number[] {
  const source = followChannel(draw, name);
  return source ? [source.width, source.height, source.depth ?? 1] : [0, 0, 0];
}

export function channelTime(draw: DrawContext, name: string): number {
  const source = followChannel(draw, name);
  return ((source?.media ?? source?.images[0]) as HTMLMediaElement | undefined)?.currentTime ?? 0;
}

export function samplerType(texture?: Texture): string {
  const kind = texture?.kind ?? texture?.source?.kind ?? '2d';
  return `sampler${kind === 'cube' ? 'Cube' : kind.toUpperCase()}`;
}

const time: UniformProvider = (draw) => draw.follow(draw.graph.clock).time;

/** Also for a shader that has been given a `main`, and declares these itself. */
export const SHADERTOY_INPUTS: ShaderChunk = {
  uniforms: {
    iResolution: ({ width, height }) => [width, height, 1],
    iTime: time,
    iGlobalTime: time,
    iTimeDelta: (draw) => draw.follow(draw.graph.clock).delta,
    iFrameRate: (draw) => 1 / (draw.follow(draw.graph.clock).delta || 1 / 60),
    iFrame: (draw) => draw.frame,
    iSampleRate: () => 44100,
    iDate: date,
    iMouse: mouse,
    iChannelResolution: (draw) => CHANNELS.flatMap((name) => channelSize(draw, name)),
    iChannelTime: (draw) => CHANNELS.map((name) => channelTime(draw, name)),
  },
};

/** A channel that was a cube map or a volume on the site shows up as a lookup that does not compile. */
export function explainChannel(error?: Error): Error | undefined {
  if (!(error instanceof ShaderError) || !/^'tex\w+' : no matching/.test(error.message)) return error;
  const channel = /iChannel\d/.exec(error.at?.text ?? '')?.[0];
  const hint = `${channel} is a 2D texture; a cube map needs six pictures, and a volume a depth`;
  return channel ? new ShaderError(`${error.message} (${hint})`, error.at) : error;
}

/** In place of an export, the text of its Image tab. No shader starts with a bracket. */
export function followExport(element: GlElement, source: ShaderSource | undefined): ShaderSource | undefined {
  const text = source?.text;
  const file =
    text && (/^\s*[[{]/.test(text.code) || text.lines[0]?.file?.endsWith('.json')) ? text : undefined;
  const image = element.follow<ShaderSource>('export', file, (task) =>
    task.use(shadertoyExtras, ({ open }) => open(task, file!)),
  );
  return image ?? (file ? { owner: element } : source);
}

/** Throws for the site's other kinds of tab. */
export function isShadertoy(text: ShaderCode): boolean {
  const entry = ['mainImage', 'mainSound', 'mainCubemap'].find((name) => startsAt(text, name));
  if (entry && entry !== 'mainImage')
    throw new Error(`Shadertoy's ${entry} is not supported; only mainImage is`);
  return !!entry;
}

/** Gives a Shadertoy shader its inputs and a `main`. */
export function adaptShadertoy(
  draft: MaterialDraft,
  text: ShaderCode,
  node: SceneNode,
  opaque: boolean,
): void {
  const { functions, macros } = parseShader(text);
  shadertoyExtras.value?.adapt(draft, node, opaque);

  const textures = assignTextures(node, draft.textures, CHANNELS, []);
  const channels = CHANNELS.map((name) => `${samplerType(textures.get(name))} ${name}`);
  // Shaders from before the site moved to WebGL2 still use the old names.
  const defaults = { HW_PERFORMANCE: 1, texture2D: 'texture', textureCube: 'texture' };
  const defines = Object.entries(defaults).filter(([name]) => !functions.has(name) && !macros.has(name));

  draft.fragment = joinShaderTexts(
    '#version 300 es',
    ...defines.map(([name, value]) => `#define ${name} ${value}`),
    `out vec4 gle_image;${declareInputs(text, [...INPUTS, ...channels])}`,
    // All but the call itself comes first, out of reach of the author's macros.
    'vec2 gle_pixel;void gle_draw();',
    `void main(){gle_pixel=gl_FragCoord.xy;gle_image=vec4(0,0,0,1);gle_draw();${opaque ? 'gle_image.a=1.;' : ''}}`,
    draft.fragment!,
    '',
    // A macro of this name may stand in for the function, or may only rename a second one.
    functions.has('mainImage') ? '#undef mainImage' : '',
    'void gle_draw(){mainImage(gle_image,gle_pixel);}',
  );
  draft.storesData = true;
}
