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
  #bytes = -1;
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
    const gl = this.#gl;
    const data = this.#data;
    if (data.version === this.#version && data.usage === this.#usage) return;
    const array = this.#convert?.(data.array) ?? data.array;
    const { changedFrom, changedTo } = data;
    const span = changedTo - changedFrom;
    this.bind();
    if (array.byteLength === this.#bytes && data.usage === this.#usage && span > 0 && span < array.length) {
      gl.bufferSubData(this.#target, changedFrom * array.BYTES_PER_ELEMENT, array, changedFrom, span);
    } else {
      const usage = data.usage ?? (this.#version < 0 ? 'static' : 'dynamic');
      gl.bufferData(this.#target, array, gl[`${usage.toUpperCase() as Uppercase<typeof usage>}_DRAW`]);
    }
    data.changedFrom = data.changedTo = 0;
    this.#version = data.version;
    this.#bytes = array.byteLength;
    this.#usage = data.usage;
  }

  dispose(): void {
    this.#gl.deleteBuffer(this.#handle);
  }
}
