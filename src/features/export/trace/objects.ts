// What a recording knows of a context's objects, and of the calls that change pixels.
import type { BindingOptions } from '../../../core/render/draw-bindings.js';
import type { Matrix } from '../../../core/scene/matrix.js';
import type { SceneNode } from '../../../core/scene/node.js';
import type { RenderPass, View } from '../../../core/scene/render-pass.js';
import type { GlslType } from '../../../core/scene/shader-chunk.js';
import type { Texture } from '../../../core/scene/texture-source.js';
import type { TypedArray } from '../../../core/scene/types.js';
import type { Call } from './intercept.js';
import type { State } from './state.js';

export interface BufferObject {
  kind: 'buffer';
  handle: WebGLBuffer;
  data: TypedArray;
  usage: number;
  /** Whether a later frame uploaded other data. */
  varies?: boolean;
}

export interface Upload extends Call {
  /** The settings of `pixelStorei` at the time. */
  unpack: ReadonlyMap<number, unknown>;
}

export interface TextureObject {
  kind: 'texture';
  handle: WebGLTexture;
  target: number;
  width: number;
  height: number;
  /** The internal format. */
  format: number;
  uploads: Upload[];
  /** Its own, which a sampler overrides. */
  parameters: Map<number, number>;
  /** Whether it is attached to a framebuffer, or copied into. */
  drawnInto?: boolean;
  varies?: boolean;
}

export interface SamplerObject {
  kind: 'sampler';
  handle: WebGLSampler;
  parameters: Map<number, number>;
}

export interface RenderbufferObject {
  kind: 'renderbuffer';
  handle: WebGLRenderbuffer;
  storage: Call;
}

/** One arrangement of a framebuffer. Attaching anything else makes it another object. */
export interface FramebufferObject {
  kind: 'framebuffer';
  /** The calls that attach to it and choose its buffers, with objects in place of handles. */
  setup: Call[];
  attachments: (TextureObject | RenderbufferObject)[];
}

export interface ActiveVariable {
  name: string;
  type: GlslType;
}

export interface ActiveUniform extends ActiveVariable {
  /** For a member of a uniform block. The offset and length count 32-bit numbers, padding included. */
  block?: { name: string; offset: number; length: number };
}

export interface ProgramObject {
  kind: 'program';
  handle: WebGLProgram;
  vertex: string;
  fragment: string;
  /** The call of `transformFeedbackVaryings`, if there was one. */
  feedback?: Call;
  uniforms: ActiveUniform[];
  attributes: (ActiveVariable & { location: number })[];
  /** The binding point of each uniform block, by its name. */
  blocks: Map<string, number>;
}

/** One location of a program's attribute, and what feeds it. A matrix has one for each column. */
export interface AttributeInput {
  name: string;
  column: number;
  location: number;
  /** A call of `vertexAttribPointer` or, with no buffer, one that gives a constant value. */
  call: Call;
  buffer?: BufferObject;
  divisor?: number;
}

/** One wiring of buffers to one program's attributes. */
export interface VertexArrayObject {
  kind: 'vertexArray';
  program: ProgramObject;
  inputs: AttributeInput[];
  indices?: BufferObject;
}

export type GlObject =
  | BufferObject
  | TextureObject
  | SamplerObject
  | RenderbufferObject
  | FramebufferObject
  | ProgramObject
  | VertexArrayObject;

export interface TextureUnit {
  unit: number;
  target: number;
  /** The sampler uniform that reads it. */
  name: string;
  texture?: TextureObject;
  sampler?: SamplerObject;
}

/** All that a draw reads, apart from state. */
export interface DrawInputs {
  program: ProgramObject;
  vertexArray: VertexArrayObject;
  constants: AttributeInput[];
  /** In the order of the program's uniforms. */
  uniforms: (readonly number[])[];
  /** By binding point. */
  uniformBuffers: Map<number, BufferObject>;
  feedback?: { mode: number; buffers: BufferObject[] };
}

/** What the renderer was drawing. */
export interface Origin {
  node: SceneNode;
  element: Element;
  pass: RenderPass;
  /** Whether it is drawn for another purpose than the pass's picture, such as a shadow map. */
  isVariant: boolean;
  /** Whether it only prepares for the shape's own draw, as by marking the stencil or running transform feedback. */
  isExtra: boolean;
  options: BindingOptions;
  /** By sampler. */
  textures: ReadonlyMap<string, Texture>;
  world: Matrix;
  view: Pick<View, 'view' | 'projection' | 'position' | 'focus'>;
}

/** A draw, clear or copy, with all that decides its result. Objects stand in for handles among its arguments. */
export interface Command extends Call {
  state: State;
  /** Null is the canvas. Each is missing if the command does not use it. */
  target?: FramebufferObject | null;
  source?: FramebufferObject | null;
  textures: TextureUnit[];
  /** The buffers that a copy between buffers has bound, by target. */
  buffers?: Map<number, BufferObject>;
  inputs?: DrawInputs;
  origin?: Origin;
}

export type Draw = Command & { inputs: DrawInputs };

export const isDrawCommand = (command: Command): command is Draw => !!command.inputs;

/** The objects whose contents a command changes. */
export function writtenBy({ target, inputs, textures, buffers }: Command): GlObject[] {
  if (inputs || target !== undefined)
    return [...(target?.attachments ?? []), ...(inputs?.feedback?.buffers ?? [])];
  return [...textures.flatMap(({ texture }) => texture ?? []), ...(buffers?.values() ?? [])].slice(-1);
}
