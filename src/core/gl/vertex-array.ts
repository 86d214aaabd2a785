import type { ArrayAttribute, VertexData } from '../scene/geometry.js';
import type { GlslType } from '../scene/shader-chunk.js';
import { idOf, type TypedArray } from '../scene/types.js';
import { componentType, GpuBuffer } from './buffer.js';
import type { Gl, Gpu } from './gpu.js';
import type { ProgramAttribute } from './program.js';
import type { Lease, Resource } from './resources.js';

export type AttributeBinding = readonly [input: ProgramAttribute, attribute: ArrayAttribute];

/** WebGL refuses to feed an integer input from floats or from the other sign, so such data is converted. */
function conversionFor({ kind }: GlslType): ((array: TypedArray) => TypedArray) | undefined {
  if (kind === 'float') return undefined;
  return (array) => (kind === 'int' ? Int32Array : Uint32Array).from(array);
}

/** Equal wirings of a geometry's buffers to a program's inputs are one object. */
export function holdVertexArray(
  gpu: Gpu,
  lease: Lease,
  feeds: readonly AttributeBinding[],
  indices: VertexData | undefined,
): VertexArray {
  const { gl } = gpu;
  const holdBuffer = (target: number, data: VertexData, type?: GlslType): GpuBuffer =>
    lease.hold(`buffer ${idOf(data)} ${type?.kind}`, () => {
      const convert = type && conversionFor(type);
      return data.createBuffer?.(gpu, convert) ?? new GpuBuffer(gl, target, data, convert);
    });
  const buffers = feeds.map(([{ type }, { data }]) => holdBuffer(gl.ARRAY_BUFFER, data, type));
  const indexBuffer = indices && holdBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
  const wiring = feeds.map(([{ location, type }, attribute], index) => {
    const { data, size, stride, offset, normalized, divisor } = attribute;
    return [
      location,
      type.name,
      idOf(buffers[index]),
      componentType(gl, data.array),
      size,
      stride,
      offset,
      normalized,
      divisor,
    ];
  });
  return lease.hold(
    `vertex input ${idOf(indexBuffer)} ${wiring.join(' ')}`,
    () => new VertexArray(gpu, feeds, buffers, indexBuffer),
  );
}

/** A vertex array, with the buffers that go with it. */
export class VertexArray implements Resource {
  readonly kind = 'vertexArrays';
  readonly #gpu: Gpu;
  readonly #handle: WebGLVertexArrayObject;
  readonly #buffers: GpuBuffer[];

  constructor(
    gpu: Gpu,
    feeds: readonly AttributeBinding[],
    buffers: readonly GpuBuffer[],
    indices: GpuBuffer | undefined,
  ) {
    this.#gpu = gpu;
    this.#buffers = [...new Set([...buffers, indices])].filter((buffer) => !!buffer);
    gpu.bindVertexArray((this.#handle = gpu.gl.createVertexArray()));
    indices?.bind();
    feeds.forEach(([input, attribute], index) => {
      buffers[index].bind();
      this.#point(input, attribute);
    });
  }

  dispose(): void {
    this.#gpu.gl.deleteVertexArray(this.#handle);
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
    this.#gpu.bindVertexArray(this.#handle);
    for (let i = 0; i < this.#buffers.length; i++) this.#buffers[i].sync();
  }
}

/** Gives an input one value for all vertices. It belongs to the context, not to a vertex array. */
export function setConstant(gl: Gl, { location, type }: ProgramAttribute, value: readonly number[]): void {
  const method =
    type.kind === 'float' ? 'vertexAttrib4f' : type.kind === 'int' ? 'vertexAttribI4i' : 'vertexAttribI4ui';
  for (let column = 0; column < type.columns; column++) {
    const at = (4 * column) % value.length;
    gl[method](location + column, value[at], value[at + 1], value[at + 2], value[at + 3]);
  }
}
