import type { GLTF } from '@gltf-transform/core';
import { readComponent, VertexData, type ArrayAttribute } from '../../core/scene/geometry.js';
import type { TypedArray } from '../../core/scene/types.js';
import { resolvePath, type Files } from './files.js';
import { extensionOf, item, type Json } from './gltf-file.js';
import { checkBytes } from './limits.js';
import { loadCode } from './load-code.js';
import { memo } from './memo.js';

/** By WebGL's numbers for them. */
const ARRAYS = {
  5120: Int8Array,
  5121: Uint8Array,
  5122: Int16Array,
  5123: Uint16Array,
  5125: Uint32Array,
  5126: Float32Array,
};
export type ArrayType = (typeof ARRAYS)[keyof typeof ARRAYS];

/** Where some numbers lie. An accessor is one, and so is each half of a sparse accessor. */
interface Run {
  bufferView?: number;
  byteOffset?: number;
  componentType: number;
}

interface MeshoptView extends GLTF.IBufferView {
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

const meshoptOf = (view: GLTF.IBufferView): MeshoptView | undefined =>
  extensionOf(view, 'KHR_meshopt_compression') ?? extensionOf(view, 'EXT_meshopt_compression');

function arrayTypeOf({ componentType }: Run): ArrayType {
  const type = ARRAYS[componentType as keyof typeof ARRAYS];
  if (!type) throw new Error(`it has an accessor of the unknown component type ${componentType}`);
  return type;
}

/** From `SCALAR`, `VEC3`, `MAT4` and the like. */
const sizeOf = ({ type }: GLTF.IAccessor): number => (+type[3] || 1) ** (type[0] === 'M' ? 2 : 1);

/** The binary data of a glTF file. Its accessors can be read once `load` has resolved. */
export class Buffers {
  readonly #json: Json;
  readonly #url: string;
  readonly #files: Files;
  readonly #own: Uint8Array | undefined;
  #views: Uint8Array[] = [];
  /** By accessor, the numbers that came out of Draco. */
  #decoded = new Map<number, TypedArray>();

  /** `own` is the buffer inside a GLB. */
  constructor(json: Json, url: string, files: Files, own?: Uint8Array) {
    this.#json = json;
    this.#url = url;
    this.#files = files;
    this.#own = own;
    // The sizes that the file claims, before any memory is taken for them.
    const check = (sizes: number[] = []): void =>
      checkBytes(
        sizes.reduce((total, size) => total + (size > 0 ? size : 0), 0),
        'its vertices and keyframes',
      );
    check(json.accessors?.map((each) => each.count * sizeOf(each) * arrayTypeOf(each).BYTES_PER_ELEMENT));
    check(json.bufferViews?.map(meshoptOf).map((view) => (view ? view.count * view.byteStride : 0)));
  }

  async load(): Promise<void> {
    const json = this.#json;
    const compressed = json.meshes?.some(({ primitives }) =>
      primitives.some((primitive) => extensionOf(primitive, 'KHR_draco_mesh_compression')),
    );
    const [draco, ...views] = await Promise.all([
      compressed ? loadCode(import(/* rare */ './draco-decoder.js')) : undefined,
      ...(json.bufferViews ?? []).map((_, index) => this.view(index)),
    ]);
    this.#views = views;
    if (draco) this.#decoded = await draco.decodeMeshes(json, views, arrayTypeOf);
  }

  /** The bytes at a URI that the file names. */
  async fetch(uri: string): Promise<Uint8Array> {
    // Decoded here, since a content security policy may forbid fetching it.
    const [start] = /^data:[^,]*;base64,/i.exec(uri) ?? [];
    if (!start) return this.#files.fetch(resolvePath(uri.replaceAll('#', '%23'), this.#url));
    const text = atob(uri.slice(start.length));
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }

  readonly view = memo(async (index: number): Promise<Uint8Array> => {
    const view = item(this.#json.bufferViews, index, 'buffer view');
    const packed = meshoptOf(view);
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    const [whole, decoder] = await Promise.all([
      this.#buffer(buffer),
      packed && loadCode(import(/* rare */ './meshopt-decoder.js')),
    ]);
    const bytes = whole.subarray(byteOffset, byteOffset + byteLength);
    if (bytes.length !== byteLength) throw new Error(`buffer view ${index} lies outside its buffer`);
    if (!packed) return bytes;
    const { count, byteStride, mode, filter } = packed;
    return decoder!.MeshoptDecoder.decodeGltfBufferAsync(count, byteStride, bytes, mode, filter);
  });

  /** An accessor's numbers, with no gaps between them. */
  readonly attribute = memo((index: number): ArrayAttribute => {
    const accessor = item(this.#json.accessors, index, 'accessor');
    const { count, sparse, normalized, componentType } = accessor;
    const size = sizeOf(accessor);
    let array = this.#decoded.get(index) ?? this.#read(index, accessor, count, size);
    if (sparse) {
      const places = this.#read(index, sparse.indices, sparse.count, 1);
      const values = this.#read(index, { ...sparse.values, componentType }, sparse.count, size);
      array = array.slice();
      values.forEach((value, i) => (array[places[(i / size) | 0] * size + (i % size)] = value));
    }
    return { data: new VertexData(array), size, normalized };
  });

  /** An accessor's numbers as a shader would see them. */
  readonly floats = memo((index: number): Float32Array => {
    const attribute = this.attribute(index);
    const { data, size } = attribute;
    if (data.array instanceof Float32Array) return data.array;
    return new Float32Array(data.array.length).map((_, i) =>
      readComponent(attribute, (i / size) | 0, i % size),
    );
  });

  readonly highest = memo((index: number): number => {
    const { array } = this.attribute(index).data;
    let highest = 0;
    for (let i = 0; i < array.length; i++) if (array[i] > highest) highest = array[i];
    return highest;
  });

  count(index: number): number {
    const { data, size } = this.attribute(index);
    return data.array.length / size;
  }

  readonly #buffer = memo(async (index: number): Promise<Uint8Array> => {
    const { uri, byteLength } = item(this.#json.buffers, index, 'buffer');
    const bytes = uri ? await this.fetch(uri) : (this.#own ?? new Uint8Array());
    const name = uri && !uri.startsWith('data:') ? uri : 'an embedded buffer';
    if (bytes.length < byteLength) throw new Error(`${name} has ${bytes.length} of its ${byteLength} bytes`);
    return bytes;
  });

  /** Shares the file's memory where the numbers lie in it without gaps. */
  #read(index: number, run: Run, count: number, size: number): TypedArray {
    const { bufferView, byteOffset = 0 } = run;
    const Type = arrayTypeOf(run);
    if (bufferView === undefined || !count) return new Type(count * size);
    const width = Type.BYTES_PER_ELEMENT;
    const stride = item(this.#json.bufferViews, bufferView, 'buffer view').byteStride || size * width;
    const length = stride * (count - 1) + size * width;
    let bytes = this.#views[bufferView].subarray(byteOffset, byteOffset + length);
    if (bytes.length !== length) throw new Error(`accessor ${index} lies outside its buffer view`);
    if (stride !== size * width || bytes.byteOffset % width) {
      const spaced = bytes;
      bytes = new Uint8Array(count * size * width);
      for (let to = 0, from = 0; to < bytes.length; from += stride)
        for (let i = 0; i < size * width; i++) bytes[to++] = spaced[from + i];
    }
    return new Type(bytes.buffer as ArrayBuffer, bytes.byteOffset, count * size);
  }
}
