import type { Gl } from '../../../core/gl/gpu.js';
import type { Internals } from '../internals.js';
import { BufferRecorder } from './buffers.js';
import { isDraw, type Call, type Interceptor } from './intercept.js';
import type { Command } from './objects.js';
import { ProgramRecorder } from './programs.js';
import { defaultState, setState, stateFor, type State } from './state.js';
import { TextureRecorder } from './textures.js';

/**
 * Without the first, programs are waited for. The second has methods of its own, which would go unseen. A page with
 * compressed textures would draw only on GPUs like this one.
 */
const HIDDEN_EXTENSIONS = /parallel_shader_compile|provoking_vertex|compress/;
const CHANGES_PIXELS = /^(clear$|clearBuffer|blitFramebuffer|copyTex|copyBufferSubData|generateMipmap)/;

/** Turns the calls made to a context in its default state into commands, each of which stands on its own. */
export class Recorder {
  commands: Command[] = [];
  /** Those that were turned on. */
  readonly extensions = new Set<string>();
  readonly #state: Map<string, Call>;
  readonly #programs: ProgramRecorder;
  readonly #textures = new TextureRecorder();
  readonly #buffers = new BufferRecorder();
  /** Draws share one object until the state changes. */
  #drawState: State | undefined;
  #frozen = false;

  /** Takes the size of the canvas that the commands are meant for. */
  constructor(gl: Gl, internals: Internals, width: number, height: number) {
    this.#state = defaultState(width, height);
    this.#programs = new ProgramRecorder(gl, internals);
  }

  /** From now on commands are only recorded, and objects keep the data that they have. */
  freeze(): void {
    this.#frozen = this.#textures.frozen = this.#buffers.frozen = true;
  }

  readonly intercept: Interceptor = (call, proceed) => {
    const { name, args } = call;
    if (name === 'getExtension' && HIDDEN_EXTENSIONS.test(args[0] as string)) return null;
    const command = isDraw(call) ? this.#draw(call) : CHANGES_PIXELS.test(name) && this.#other(call);
    if (command) this.commands.push(command);
    // The canvas of the context is never shown.
    const skips = command && (this.#frozen || (command.target === null && !command.inputs?.feedback));
    const result = skips ? undefined : proceed();
    if (name === 'getExtension' && result) this.extensions.add(args[0] as string);
    if (setState(this.#state, call)) this.#drawState = undefined;
    else if (name.startsWith('uniform')) this.#programs.note(call, result);
    else if (!isDraw(call))
      for (const part of [this.#programs, this.#textures, this.#buffers]) part.note(call, result);
    return result;
  };

  #draw(call: Call): Command {
    const buffers = this.#buffers;
    const { program } = this.#programs;
    const uniforms = this.#programs.uniformValues(buffers.uniformBuffers);
    const uniformBuffers = new Map(
      [...program.blocks.values()].map((binding) => [binding, buffers.uniformBuffers.get(binding)!]),
    );
    return {
      ...call,
      state: (this.#drawState ??= stateFor(this.#state, call)),
      target: this.#textures.target,
      textures: this.#textures.unitsOf(program.uniforms, uniforms),
      inputs: { program, uniforms, uniformBuffers, feedback: buffers.feedback, ...buffers.inputsOf(program) },
    };
  }

  #other(call: Call): Command | undefined {
    const { name, args } = call;
    const { target, source } = this.#textures;
    const command: Command = { ...call, state: stateFor(this.#state, call), textures: [] };
    if (name.startsWith('clear')) return { ...command, target };
    if (name === 'blitFramebuffer') return { ...command, target, source };
    if (name === 'copyBufferSubData') {
      const targets = args.slice(0, 2) as number[];
      return { ...command, buffers: new Map(targets.map((each) => [each, this.#buffers.boundTo(each)!])) };
    }
    const unit = this.#textures.activeUnit(args[0] as number);
    if (name !== 'generateMipmap') return { ...command, textures: [unit], source };
    // For a picture that is uploaded, it is part of the upload.
    return unit.texture!.drawnInto ? { ...command, textures: [unit] } : undefined;
  }
}
