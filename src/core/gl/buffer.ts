import type { VertexData } from '../scene/geometry.js';
import type { TypedArray } from '../scene/types.js';
import type { Gl } from './gpu.js';
import type { Resource } from './resources.js';

export function componentType(gl: Gl, array: TypedArray): number {
  if (array instanceof Float32Array) return gl.FLOAT;
  const unsigned =
    array instanceof Uint8Array || array instanceof Uint16Array || array instanceof Uint32Array;
  // BYTE, UNSIGNED_BYTE, SHORT and so on are numbered in that order.
  return gl.BYTE + (array.BYTES_PER_ELEMENT & 6) + +unsigned;
}

/** The GPU's copy of some vertex data. */
export class GpuBuffer implements Resource {
  readonly kind = 'buffers';
  readonly #gl: Gl;
  readonly #handle: WebGLBuffer;
  readonly #target: number;
  readonly #data: VertexData;
  readonly #convert: ((array: TypedArray) => TypedArray) | undefined;
  #version = -1;
  #usage: string | undefined;

  constructor(gl: Gl, target: number, data: VertexData, convert?: (array: TypedArray) => TypedArray) {
    this.#gl = gl;
    this.#handle = gl.createBuffer();
    this.#target = target;
    this.#data = data;
    this.#convert = convert;
  }

  bind(): void {
    this.#gl.bindBuffer(this.#target, this.#handle);
  }

  /** Uploads what changed. For indices, a vertex array that uses them must be bound. */
  sync(): void {
    if (this.#data.version !== this.#version || this.#data.usage !== this.#usage) this.#upload();
  }

  #upload(): void {
    const gl = this.#gl;
    const data = this.#data;
    const array = this.#convert?.(data.array) ?? data.array;
    const patch = (from: number, to: number): void =>
      gl.bufferSubData(this.#target, from * array.BYTES_PER_ELEMENT, array, from, to - from);
    this.bind();
    if (!data.takeChanges(patch, this.#version >= 0 && data.usage === this.#usage)) {
      const usage = data.usage ?? (this.#version < 0 ? 'static' : 'dynamic');
      gl.bufferData(this.#target, array, gl[`${usage.toUpperCase() as Uppercase<typeof usage>}_DRAW`]);
    }
    this.#version = data.version;
    this.#usage = data.usage;
  }

  dispose(): void {
    this.#gl.deleteBuffer(this.#handle);
  }
}
