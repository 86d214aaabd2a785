// Writes draws, clears and copies, each after the calls that change what differs from the one before.
import { constantName, modeName } from '../trace/constants.js';
import type { Call } from '../trace/intercept.js';
import { isDrawCommand, type Command, type Draw, type FramebufferObject } from '../trace/objects.js';
import { defaultState } from '../trace/state.js';
import { heading, type Block } from './listing.js';
import type { Motion } from './motion.js';
import { attributeLocation, locationOf } from './setup-geometry.js';
import type { Setup } from './setup.js';
import type { UniformValues } from './uniforms.js';

const EXPLANATIONS: Record<string, string | undefined> = {
  'gl.enable(gl.BLEND);':
    'Blending mixes each colour with what is behind it. The canvas holds premultiplied alpha.',
  'gl.enable(gl.DEPTH_TEST);': 'The depth test lets near surfaces hide far ones, whichever is drawn first.',
  'gl.enable(gl.STENCIL_TEST);':
    'The stencil test draws a pixel or not, by a number that earlier draws left there.',
  'gl.enable(gl.CULL_FACE);': 'Culling leaves out the triangles that face one way.',
};

/** The short form of a call that gives colour and alpha the same arguments. */
function shorten(call: Call): Call {
  const half = call.args.slice(0, call.args.length / 2);
  const isSame = call.name.endsWith('Separate') && `${[...half, ...half]}` === `${call.args}`;
  return isSame ? { name: call.name.replace('Separate', ''), args: half } : call;
}

/** What a command does to a picture, for the comment above it. A shape's own draw needs no more than its tag. */
function describe(
  { name, origin, inputs, source, buffers }: Command,
  picture: string,
  sampler = 'a later step',
): string {
  if (buffers) return 'what transform feedback wrote in the last frame becomes the attribute';
  if (origin?.isExtra) return inputs!.feedback ? 'run its vertex shader alone' : 'mark the stencil for it';
  if (origin) return origin.isVariant ? `drawn into the picture for ${sampler}` : '';
  if (inputs) return `draw ${picture}`;
  if (name === 'generateMipmap') return `make mipmaps of ${picture}`;
  if (name.startsWith('clear')) return `clear ${picture}`;
  const isMultisampled = source?.attachments[0].kind === 'renderbuffer';
  return isMultisampled ? `average the samples of ${picture}, into a texture` : `copy ${picture}`;
}

export class CommandWriter {
  /** By what it sets, the line that was last written. Anything else is unknown at this point of the listing. */
  #known = new Map<string, string>();
  readonly #texts = new Map<Call, string>();
  /** Those of the block being written. */
  #lines: string[] = [];

  /** `hasFramebuffers` tells whether making them may have left one bound. */
  constructor(
    readonly setup: Setup,
    readonly values: UniformValues,
    readonly motion: Motion,
    readonly scene: Element,
    readonly hasFramebuffers: boolean,
  ) {
    const [width, height] = setup.canvasSize;
    for (const [key, call] of defaultState(width, height)) this.#known.set(key, this.#stateText(call));
  }

  writeAll(commands: readonly Command[], section: Block[]): void {
    for (const [index, command] of commands.entries()) {
      const { target, origin } = command;
      const lines: string[] = (this.#lines = []);
      const image = target?.attachments[0] ?? (origin ? undefined : command.textures[0]?.texture);
      const purpose = image && this.setup.textures.purposes.get(image);
      const next = command.buffers && commands.slice(index).find(({ origin }) => origin);
      const element = (next ?? command).origin?.element ?? (target === null ? this.scene : purpose?.element);
      if (this.hasFramebuffers) this.#bindFramebuffers(command, element);
      for (const [key, call] of command.state) this.#set(key, this.#stateText(call));
      if (isDrawCommand(command)) this.#writeDraw(command, element, section);
      else this.#writeOther(command, element);
      const what = describe(
        command,
        element ? 'its picture' : `the picture for ${purpose?.sampler ?? 'a later step'}`,
        purpose?.sampler,
      );
      section.push({ lines: [heading(element, what), ...lines], users: new Set(element && [element]) });
    }
  }

  /** Gives the lines that set what is the same throughout a loop. The rest is unknown when a frame starts. */
  enterLoop(commands: readonly Command[]): string[] {
    const values = new Map<string, Set<string>>();
    for (const state of new Set(commands.map((command) => command.state)))
      for (const [key, call] of state)
        values.set(key, (values.get(key) ?? new Set()).add(this.#stateText(call)));
    const before = this.#known;
    this.#known = new Map();
    this.#lines = [];
    for (const key of defaultState(0, 0).keys()) {
      const [line, other] = values.get(key) ?? [];
      if (!line || other) continue;
      if (line === before.get(key)) this.#known.set(key, line);
      else if (key !== 'clearColor') this.#set(key, line);
    }
    return this.#lines;
  }

  #stateText(call: Call): string {
    if (!this.#texts.has(call)) this.#texts.set(call, this.setup.text(shorten(call)));
    return this.#texts.get(call)!;
  }

  #set(key: string, line: string): void {
    if (this.#known.get(key) === line) return;
    const explanation = EXPLANATIONS[line];
    this.#known.set(key, line);
    this.#lines.push(...(explanation ? this.setup.listing.explain(explanation) : []), line);
  }

  #bindFramebuffers({ target, source }: Command, element: Element | undefined): void {
    const bind = (point: string, framebuffer: FramebufferObject | null): string =>
      `gl.bindFramebuffer(gl.${point}, ${this.setup.nameOf(framebuffer, element)});`;
    if (source !== undefined) {
      this.#lines.push(bind('READ_FRAMEBUFFER', source));
      this.#known.delete('framebuffer');
    }
    if (target !== undefined)
      this.#set('framebuffer', bind(source === undefined ? 'FRAMEBUFFER' : 'DRAW_FRAMEBUFFER', target));
  }

  #writeOther(command: Command, element: Element | undefined): void {
    const { setup } = this;
    for (const { unit, target, texture } of command.textures) {
      this.#set('unit', `gl.activeTexture(gl.TEXTURE${unit});`);
      this.#set(
        `texture ${unit} ${target}`,
        `gl.bindTexture(gl.${constantName(target)}, ${setup.nameOf(texture, element)});`,
      );
    }
    const points = [...(command.buffers ?? [])].map(([target, buffer]) => {
      const point = `gl.${constantName(target)}`;
      this.#lines.push(
        `gl.bindBuffer(${point}, ${setup.nameOf(buffer, element, 'ARRAY_BUFFER 4 feedback')});`,
      );
      return point;
    });
    const isLater = this.motion.later.has(command);
    const call = setup.text(command, (numbers) => `[${Array.from(numbers as number[]).join(', ')}]`);
    if (isLater) setup.listing.variables.add('frame');
    this.#lines.push(isLater ? `if (frame > 0) ${call}` : call);
    for (const point of points)
      if (point.includes('COPY')) this.#lines.push(`gl.bindBuffer(${point}, null);`);
  }

  #writeDraw(draw: Draw, element: Element | undefined, section: Block[]): void {
    const { setup } = this;
    const lines = this.#lines;
    const { program, vertexArray, constants, feedback } = draw.inputs;
    this.#set('program', `gl.useProgram(${setup.nameOf(program, element)});`);
    const isWired = vertexArray.inputs.length || vertexArray.indices;
    this.#set('vertex array', `gl.bindVertexArray(${isWired ? setup.nameOf(vertexArray, element) : null});`);
    for (const input of constants) {
      const location = attributeLocation(setup, program, input, element);
      if (location)
        lines.push(setup.text({ ...input.call, args: input.call.args.with(0, {}) }, () => location));
    }
    this.#bindTextures(draw, element);
    this.#setUniforms(draw, element, section);
    if (!feedback) return void lines.push(setup.text(draw));
    const outputs = (names: string[]): string[] =>
      names.map((name, index) => `gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, ${index}, ${name});`);
    const names = feedback.buffers.map((buffer) => setup.nameOf(buffer, element, 'ARRAY_BUFFER 4 feedback'));
    lines.push(
      ...setup.listing.explain(
        'Transform feedback writes varyings into buffers, which must be bound nowhere else.',
      ),
      'gl.bindBuffer(gl.ARRAY_BUFFER, null);',
      ...outputs(names),
      `gl.beginTransformFeedback(gl.${modeName(feedback.mode)});`,
      setup.text(draw),
      'gl.endTransformFeedback();',
      ...outputs(names.map(() => 'null')),
    );
  }

  #bindTextures({ textures, inputs }: Draw, element: Element | undefined): void {
    const { setup } = this;
    for (const each of textures) {
      const { unit, target, texture } = each;
      const role = setup.programs.get(inputs.program)!.nameOf(each.name);
      if (!role) continue;
      const key = `texture ${unit} ${target}`;
      const line = `gl.bindTexture(gl.${constantName(target)}, ${setup.nameOf(texture, element, role)});`;
      if (this.#known.get(key) !== line) this.#set('unit', `gl.activeTexture(gl.TEXTURE${unit});`);
      this.#set(key, line);
      if (setup.textures.usesSamplers)
        this.#set(
          `sampler ${unit}`,
          `gl.bindSampler(${unit}, ${setup.nameOf(setup.textures.samplerFor(each), element, role)});`,
        );
    }
  }

  #setUniforms(draw: Draw, element: Element | undefined, section: Block[]): void {
    const { setup } = this;
    const { program, uniformBuffers } = draw.inputs;
    const programName = setup.nameOf(program, element);
    const found = this.motion.samplesOf(draw);
    const samples = found.length ? found : [{ time: this.motion.start.time, frame: 0, delta: 0, draw }];
    const place = { draw, samples, section, lines: this.#lines };
    program.uniforms.forEach((uniform, index) => {
      const name = setup.programs.get(program)!.nameOf(uniform.name);
      if (!name) return;
      if (uniform.block) {
        const binding = program.blocks.get(uniform.block.name)!;
        const buffer = setup.nameOf(
          uniformBuffers.get(binding),
          element,
          `UNIFORM_BUFFER 4 ${uniform.block.name}`,
        );
        this.#set('block', `gl.bindBufferBase(gl.UNIFORM_BUFFER, ${binding}, ${buffer});`);
      }
      const location = locationOf(programName, name);
      this.#set(location, this.values.callFor(place, uniform, index, name, location));
    });
  }
}
