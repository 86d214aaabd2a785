import type { ArrayAttribute, Attribute, VertexData } from '../scene/geometry.js';
import type { GlslType } from '../scene/shader-part.js';
import { idOf, type TypedArray } from '../scene/types.js';
import { componentType, GpuBuffer } from './buffer.js';
import type { Gpu } from './gpu.js';
import type { ProgramAttribute } from './program.js';
import type { Lease } from './resources.js';

export type Feed = readonly [input: ProgramAttribute, attribute: Attribute];

/** WebGL refuses to feed an integer input from floats or from the other sign, so such data is converted. */
function conversionFor({ kind }: GlslType): ((array: TypedArray) => TypedArray) | undefined {
  if (kind === 'float') return undefined;
  return (array) => (kind === 'int' ? Int32Array : Uint32Array).from(array);
}

/** A geometry's buffers, wired to a program's inputs. Equal wirings share a vertex array. */
export class VertexInput {
  readonly #gpu: Gpu;
  readonly #handle: WebGLVertexArrayObject;
  readonly #buffers: GpuBuffer[] = [];
  readonly #constants: [ProgramAttribute, readonly number[]][] = [];

  constructor(gpu: Gpu, lease: Lease, feeds: readonly Feed[], indices: VertexData | undefined) {
    const { gl } = (this.#gpu = gpu);
    const wiring: (() => void)[] = [];
    let key = 'vertex array';
    const holdBuffer = (target: number, data: VertexData, type?: GlslType): void => {
      const bufferKey = `buffer ${idOf(data)} ${type?.kind}`;
      const buffer = lease.hold(
        bufferKey,
        () => new GpuBuffer(gl, target, data, type && conversionFor(type)),
      );
      if (!this.#buffers.includes(buffer)) this.#buffers.push(buffer);
      key += ` ${idOf(buffer)}`;
      wiring.push(() => buffer.bind());
    };
    for (const [input, attribute] of feeds) {
      if (!attribute.data) {
        this.#constants.push([input, attribute.value]);
        continue;
      }
      const { data, size, stride, offset, normalized, divisor } = attribute;
      holdBuffer(gl.ARRAY_BUFFER, data, input.type);
      const type = componentType(gl, data.array);
      key += `:${[input.location, input.type.name, type, size, stride, offset, normalized, divisor].join()}`;
      wiring.push(() => this.#point(input, attribute));
    }
    if (indices) holdBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
    this.#handle = lease.hold(key, () => {
      const handle = gl.createVertexArray();
      gpu.bindVertexArray(handle);
      for (const wire of wiring) wire();
      return { kind: 'vertexArrays' as const, handle, dispose: () => gl.deleteVertexArray(handle) };
    }).handle;
  }

  #point({ location, type }: ProgramAttribute, attribute: ArrayAttribute): void {
    const { gl } = this.#gpu;
    const { data, size, stride = size, offset = 0, normalized = false, divisor = 0 } = attribute;
    const bytes = type.kind === 'float' ? data.array.BYTES_PER_ELEMENT : 4;
    const rows = Math.min(4, Math.ceil(size / type.columns));
    for (let column = 0; column < type.columns; column++) {
      const index = location + column;
      const start = (offset + column * rows) * bytes;
      gl.enableVertexAttribArray(index);
      if (divisor) gl.vertexAttribDivisor(index, divisor);
      if (type.kind === 'float') {
        gl.vertexAttribPointer(index, rows, componentType(gl, data.array), normalized, stride * bytes, start);
      } else {
        gl.vertexAttribIPointer(
          index,
          rows,
          type.kind === 'int' ? gl.INT : gl.UNSIGNED_INT,
          stride * 4,
          start,
        );
      }
    }
  }

  bind(): void {
    const { gl } = this.#gpu;
    this.#gpu.bindVertexArray(this.#handle);
    for (const buffer of this.#buffers) buffer.sync();
    // Constants belong to the context, not to the vertex array.
    for (const [{ location, type }, value] of this.#constants) {
      const method =
        type.kind === 'float'
          ? 'vertexAttrib4f'
          : type.kind === 'int'
            ? 'vertexAttribI4i'
            : 'vertexAttribI4ui';
      for (let column = 0; column < type.columns; column++) {
        const at = (4 * column) % value.length;
        gl[method](location + column, value[at], value[at + 1], value[at + 2], value[at + 3]);
      }
    }
  }
}
