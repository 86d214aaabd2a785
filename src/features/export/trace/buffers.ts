import type { TypedArray } from '../../../core/scene/types.js';
import { constants } from './constants.js';
import type { Call } from './intercept.js';
import type {
  AttributeInput,
  BufferObject,
  DrawInputs,
  ProgramObject,
  VertexArrayObject,
} from './objects.js';

interface Wiring {
  /** By location. */
  pointers: Partial<AttributeInput & { enabled: boolean }>[];
  indices?: BufferObject;
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** The numbers that a call of `bufferData` or `bufferSubData` uploads, given where they are among its arguments. */
export function uploadedBy({ name, args }: Call): TypedArray {
  const [from = 0, length] = args.slice(3) as number[];
  return (args[name === 'bufferData' ? 1 : 2] as TypedArray).subarray(
    from,
    length ? from + length : undefined,
  );
}

/** Follows a context's buffers, vertex arrays and transform feedback. */
export class BufferRecorder {
  /** Once set, an upload to a buffer of vertices that has had one only marks it as varying. */
  frozen = false;
  /** By binding point. */
  readonly uniformBuffers = new Map<number, BufferObject>();
  readonly #buffers = new Map<unknown, BufferObject>();
  readonly #bound = new Map<number, BufferObject | undefined>();
  readonly #wirings = new Map<unknown, Wiring>([[null, { pointers: [] }]]);
  /** By transform feedback object, the buffers that it fills. */
  readonly #outputs = new Map<unknown, BufferObject[]>([[null, []]]);
  readonly #constants: Call[] = [];
  readonly #vertexArrays = new Map<string, VertexArrayObject>();
  readonly #ids = new Map<unknown, number>();
  #wiring = this.#wirings.get(null)!;
  #output = this.#outputs.get(null)!;
  #feedbackMode: number | undefined;

  get feedback(): DrawInputs['feedback'] {
    const mode = this.#feedbackMode;
    return mode === undefined ? undefined : { mode, buffers: this.#output.filter(Boolean) };
  }

  boundTo(target: number): BufferObject | undefined {
    return target === constants().ELEMENT_ARRAY_BUFFER ? this.#wiring.indices : this.#bound.get(target);
  }

  /** What feeds each of a program's attributes just now. */
  inputsOf(program: ProgramObject): Pick<DrawInputs, 'vertexArray' | 'constants'> {
    const { pointers, indices } = this.#wiring;
    const all = program.attributes.flatMap(({ name, type, location: first }) =>
      Array.from({ length: type.columns }, (_, column): AttributeInput => {
        const location = first + column;
        const { enabled, call, buffer, divisor } = pointers[location] ?? {};
        if (enabled) return { name, column, location, call: call!, buffer, divisor };
        const unset = { name: 'vertexAttrib4f', args: [location, 0, 0, 0, 1] };
        return { name, column, location, call: this.#constants[location] ?? unset };
      }),
    );
    const inputs = all.filter(({ buffer }) => buffer);
    const parts = inputs.map(({ call, buffer, divisor }) => [this.#idOf(buffer), call.args, divisor]);
    const key = [this.#idOf(program), this.#idOf(indices), ...parts].join(';');
    if (!this.#vertexArrays.has(key))
      this.#vertexArrays.set(key, { kind: 'vertexArray', program, inputs, indices });
    return { vertexArray: this.#vertexArrays.get(key)!, constants: all.filter(({ buffer }) => !buffer) };
  }

  note(call: Call, result: unknown): void {
    const gl = constants();
    const { name, args } = call;
    const [first, second, third] = args as number[];
    const pointer = (): Wiring['pointers'][0] => (this.#wiring.pointers[first] ??= {});
    if (name === 'createBuffer')
      this.#buffers.set(result, { kind: 'buffer', handle: result!, data: new Uint8Array(), usage: 0 });
    else if (name === 'createVertexArray') this.#wirings.set(result, { pointers: [] });
    else if (name === 'createTransformFeedback') this.#outputs.set(result, []);
    else if (name === 'bindVertexArray') this.#wiring = this.#wirings.get(first)!;
    else if (name === 'bindTransformFeedback') this.#output = this.#outputs.get(second)!;
    else if (name === 'beginTransformFeedback') this.#feedbackMode = first;
    else if (name === 'endTransformFeedback') this.#feedbackMode = undefined;
    else if (name === 'bindBuffer') {
      if (first === gl.ELEMENT_ARRAY_BUFFER) this.#wiring.indices = this.#buffers.get(second);
      else this.#bound.set(first, this.#buffers.get(second));
    } else if (name === 'bindBufferBase') {
      const buffer = this.#buffers.get(third)!;
      this.#bound.set(first, buffer);
      if (first === gl.UNIFORM_BUFFER) this.uniformBuffers.set(second, buffer);
      else this.#output[second] = buffer;
    } else if (name.endsWith('ableVertexAttribArray')) pointer().enabled = name.startsWith('enable');
    else if (name === 'vertexAttribDivisor') pointer().divisor = second;
    else if (name.endsWith('Pointer'))
      Object.assign(pointer(), { call, buffer: this.boundTo(gl.ARRAY_BUFFER) });
    else if (name.startsWith('vertexAttrib')) this.#constants[first] = call;
    else if (name === 'bufferData' || name === 'bufferSubData') this.#upload(call);
  }

  #upload(call: Call): void {
    const [target, second, usage] = call.args as number[];
    const buffer = this.boundTo(target)!;
    if (this.frozen && buffer.usage && target !== constants().UNIFORM_BUFFER) buffer.varies = true;
    else if (call.name === 'bufferSubData') bytesOf(buffer.data).set(bytesOf(uploadedBy(call)), second);
    else {
      buffer.data = typeof second === 'number' ? new Uint8Array(second) : uploadedBy(call).slice();
      buffer.usage = usage;
    }
  }

  #idOf(object: unknown): number {
    if (!this.#ids.has(object)) this.#ids.set(object, this.#ids.size);
    return this.#ids.get(object)!;
  }
}
