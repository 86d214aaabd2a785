import type { Gl } from '../../../core/gl/gpu.js';
import type { Internals } from '../internals.js';
import type { Call } from './intercept.js';
import type { ActiveUniform, BufferObject, ProgramObject } from './objects.js';

type Values = readonly number[];

/** Follows a context's programs, and the values of their uniforms. */
export class ProgramRecorder {
  readonly #gl: Gl;
  readonly #describeType: Internals['describeType'];
  readonly #sources = new Map<unknown, string>();
  readonly #shaders = new Map<unknown, unknown[]>();
  readonly #feedback = new Map<unknown, Call>();
  readonly #programs = new Map<unknown, ProgramObject>();
  readonly #locations = new Map<unknown, { name: string; element: number }>();
  /** By program, and then by name. */
  readonly #values = new Map<unknown, Map<string, Values>>();
  #current: unknown;

  constructor(gl: Gl, { describeType }: Internals) {
    this.#gl = gl;
    this.#describeType = describeType;
  }

  /** The program in use. */
  get program(): ProgramObject {
    const handle = this.#current as WebGLProgram;
    if (!this.#programs.has(handle)) this.#programs.set(handle, this.#reflect(handle));
    return this.#programs.get(handle)!;
  }

  note(call: Call, result: unknown): void {
    const { name, args } = call;
    const [first, second] = args;
    if (name === 'useProgram') this.#current = first;
    else if (name === 'createProgram') this.#values.set(result, new Map());
    else if (name === 'shaderSource') this.#sources.set(first, second as string);
    else if (name === 'attachShader') this.#shaders.set(first, [...(this.#shaders.get(first) ?? []), second]);
    else if (name === 'transformFeedbackVaryings') this.#feedback.set(first, call);
    else if (name === 'getUniformLocation') {
      const [, base, element = 0] = /^(.*?)(?:\[(\d+)\])?$/.exec(second as string)!;
      this.#locations.set(result, { name: base, element: +element });
    } else if (/^uniform(\d|Matrix)/.test(name) && first) this.#setUniform(call);
  }

  /** The values of the uniforms of the program in use. `buffers` are those at the binding points of blocks. */
  uniformValues(buffers: ReadonlyMap<number, BufferObject>): Values[] {
    const { handle, uniforms, blocks } = this.program;
    const values = this.#values.get(handle)!;
    return uniforms.map(({ name, type, block }) => {
      if (block) {
        const { buffer } = buffers.get(blocks.get(block.name)!)!.data;
        const Numbers =
          type.kind === 'float' ? Float32Array : type.kind === 'uint' ? Uint32Array : Int32Array;
        return [...new Numbers(buffer as ArrayBuffer, 4 * block.offset, block.length)];
      }
      const length = type.rows * type.columns * type.length;
      const given = values.get(name) ?? [];
      if (given.length !== length)
        values.set(
          name,
          Array.from({ length }, (_, i) => given[i] ?? 0),
        );
      return values.get(name)!;
    });
  }

  #setUniform({ name: method, args }: Call): void {
    const { name, element } = this.#locations.get(args[0])!;
    const numbers = method.endsWith('v') ? [...(args.at(-1) as number[])] : (args.slice(1) as number[]);
    const values = this.#values.get(this.#current)!;
    // Commands keep the old array, so it is never written into.
    const next = [...(values.get(name) ?? [])];
    numbers.forEach((number, i) => (next[element * numbers.length + i] = +number));
    values.set(name, next);
  }

  #reflect(handle: WebGLProgram): ProgramObject {
    const gl = this.#gl;
    const indices = (count: number): number[] =>
      Array.from({ length: gl.getProgramParameter(handle, count) as number }, (_, index) => index);
    const [vertex, fragment] = this.#shaders.get(handle)!.map((shader) => this.#sources.get(shader)!);
    const blocks = indices(gl.ACTIVE_UNIFORM_BLOCKS).map((index): [string, number] => [
      gl.getActiveUniformBlockName(handle, index)!,
      gl.getActiveUniformBlockParameter(handle, index, gl.UNIFORM_BLOCK_BINDING) as number,
    ]);
    const attributes = indices(gl.ACTIVE_ATTRIBUTES).flatMap((index) => {
      const info = gl.getActiveAttrib(handle, index)!;
      const location = gl.getAttribLocation(handle, info.name);
      return location < 0 ? [] : { name: info.name, type: this.#describeType(info), location };
    });
    const uniforms = indices(gl.ACTIVE_UNIFORMS).flatMap((index) =>
      this.#reflectUniform(handle, index, blocks),
    );
    // Drivers list them in any order.
    const text = vertex + fragment;
    const place = ({ name }: { name: string }): number => text.search(`\\b${/\w+/.exec(name)}\\b`);
    for (const list of [attributes, uniforms]) list.sort((a, b) => place(a) - place(b));
    const feedback = this.#feedback.get(handle);
    return {
      kind: 'program',
      handle,
      vertex,
      fragment,
      feedback,
      uniforms,
      attributes,
      blocks: new Map(blocks),
    };
  }

  #reflectUniform(handle: WebGLProgram, index: number, blocks: [string, number][]): ActiveUniform[] {
    const gl = this.#gl;
    const info = gl.getActiveUniform(handle, index)!;
    if (info.name.startsWith('gl_')) return [];
    const name = info.name.replace(/\[0\]$/, '');
    const type = this.#describeType(info);
    if (gl.getUniformLocation(handle, info.name)) return [{ name, type }];
    const [block, offset, arrayStride, matrixStride] = [
      gl.UNIFORM_BLOCK_INDEX,
      gl.UNIFORM_OFFSET,
      gl.UNIFORM_ARRAY_STRIDE,
      gl.UNIFORM_MATRIX_STRIDE,
    ].map((parameter) => (gl.getActiveUniforms(handle, [index], parameter) as number[])[0]);
    if (!blocks[block]) return [];
    const length = ((type.length - 1) * arrayStride + (type.columns - 1) * matrixStride) / 4 + type.rows;
    return [{ name, type, block: { name: blocks[block][0], offset: offset / 4, length } }];
  }
}
