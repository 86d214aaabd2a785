// Runs recorded commands again, into whatever framebuffer is bound and with whatever changes are asked for.
import { uniformMethod } from '../../export/listing/uniforms.js';
import { invoke, type Call } from '../../export/trace/intercept.js';
import { isDrawCommand, type Command, type Draw } from '../../export/trace/objects.js';
import type { SpareContext } from '../../export/trace/spare-context.js';

export interface Changes {
  /** In place of the draw's own, with the same inputs. */
  program?: WebGLProgram;
  /** In place of the draw's own. */
  indices?: WebGLBuffer;
  /** Called last before the command. */
  adjust?(): void;
  /** In place of the command's own call. */
  call?: Call;
}

/** Call its methods within the spare context's `use`. */
export class Replayer {
  /** Whatever has been made for the replay, by a list of keys. */
  readonly #made = new Map<unknown, unknown>();

  constructor(readonly spare: SpareContext) {}

  /** Makes something once for each list of keys. */
  once<T>(keys: unknown[], make: () => T): T {
    let level = this.#made;
    for (const key of keys) level = (level.get(key) ?? level.set(key, new Map()).get(key)) as typeof level;
    if (!level.has(this)) level.set(this, make());
    return level.get(this) as T;
  }

  /** Binds a framebuffer of the replay's own, with depth and stencil. `name` tells apart two that are alike. */
  bindScratch(width: number, height: number, format: number, samples = 0, name = ''): WebGLFramebuffer {
    const { gl } = this.spare;
    const framebuffer = this.once(['scratch', width, height, format, samples, name], () => {
      const made = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, made);
      for (const [point, storage] of [
        [gl.COLOR_ATTACHMENT0, format],
        [gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8],
      ]) {
        const renderbuffer = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, storage, width, height);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, renderbuffer);
      }
      return made;
    });
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    return framebuffer;
  }

  /** Lifts all that would keep a clear or a copy from a pixel. */
  unmask(): void {
    const { gl } = this.spare;
    gl.disable(gl.SCISSOR_TEST);
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.colorMask(true, true, true, true);
    gl.depthMask(true);
    gl.stencilMask(255);
  }

  /** Clears the framebuffer that is bound, or only one pixel of it. */
  clear(pixel?: readonly number[]): void {
    const { gl } = this.spare;
    this.unmask();
    if (pixel) this.limitTo(pixel);
    gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
    gl.clearBufferfi(gl.DEPTH_STENCIL, 0, 1, 0);
  }

  limitTo([x, y]: readonly number[]): void {
    const { gl } = this.spare;
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(x, y, 1, 1);
  }

  run(command: Command, changes: Changes = {}): void {
    const { gl } = this.spare;
    for (const call of command.state.values()) invoke(gl, call);
    if (isDrawCommand(command)) this.#bindInputs(command, changes);
    changes.adjust?.();
    invoke(gl, changes.call ?? command);
  }

  location(program: WebGLProgram, name: string): WebGLUniformLocation | null {
    return this.once([program, name], () => this.spare.gl.getUniformLocation(program, name));
  }

  #bindInputs({ inputs, textures }: Draw, changes: Changes): void {
    const { gl } = this.spare;
    const { program: recorded, vertexArray, constants, uniforms, uniformBuffers } = inputs;
    const { program = recorded.handle, indices = vertexArray.indices?.handle } = changes;
    /** Makes a call for an attribute, if this program has it. */
    const forAttribute = (name: string, column: number, ...calls: Call[]): void => {
      const location = this.once([program, 'attribute', name], () => gl.getAttribLocation(program, name));
      for (const call of location < 0 ? [] : calls)
        invoke(gl, { ...call, args: call.args.with(0, location + column) });
    };
    gl.useProgram(program);
    const wiring = this.once([vertexArray, program, indices], () => {
      const made = gl.createVertexArray();
      gl.bindVertexArray(made);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices ?? null);
      for (const { name, column, call, buffer, divisor = 0 } of vertexArray.inputs) {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer!.handle);
        forAttribute(
          name,
          column,
          call,
          { name: 'enableVertexAttribArray', args: [0] },
          { name: 'vertexAttribDivisor', args: [0, divisor] },
        );
      }
      return made;
    });
    gl.bindVertexArray(wiring);
    for (const { name, column, call } of constants) forAttribute(name, column, call);
    recorded.uniforms.forEach(({ name, type, block }, index) => {
      const values = uniforms[index];
      const args = [this.location(program, name), ...(type.columns > 1 ? [false] : []), values];
      if (!block) return void invoke(gl, { name: uniformMethod(type), args });
      const binding = recorded.blocks.get(block.name)!;
      const blockIndex = gl.getUniformBlockIndex(program, block.name);
      if (blockIndex !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, blockIndex, binding);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, uniformBuffers.get(binding)!.handle);
      gl.bufferSubData(
        gl.UNIFORM_BUFFER,
        4 * block.offset,
        (type.kind === 'float' ? Float32Array : Int32Array).from(values),
      );
    });
    for (const { unit, target, texture, sampler } of textures) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(target, texture?.handle ?? null);
      gl.bindSampler(unit, sampler?.handle ?? null);
    }
  }
}
