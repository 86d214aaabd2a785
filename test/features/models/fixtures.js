// glTF files, written without any of the code that reads them.
import { mountScene, readPixels, serve, toUrl } from '../../support/index.js';

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Float32Array: 5126,
};

/** Builds one file. Its JSON is open to any edit. */
export class Gltf {
  json = { asset: { version: '2.0' }, scenes: [{ nodes: [] }] };
  #bytes = [];

  /** Adds an item to one of the file's lists, and returns its number. */
  add(list, item) {
    return (this.json[list] ??= []).push(item) - 1;
  }

  use(extension) {
    this.add('extensionsUsed', extension);
    this.add('extensionsRequired', extension);
  }

  view(bytes, more) {
    const byteOffset = this.#bytes.length;
    for (const byte of bytes) this.#bytes.push(byte);
    while (this.#bytes.length % 4) this.#bytes.push(0);
    return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: bytes.length, ...more });
  }

  accessor(numbers, size, more) {
    const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
    return this.add('accessors', {
      bufferView: this.view(new Uint8Array(array.buffer)),
      componentType: COMPONENT_TYPES[array.constructor.name],
      type: { 1: 'SCALAR', 16: 'MAT4' }[size] ?? `VEC${size}`,
      count: array.length / size,
      ...more,
    });
  }

  /** Returns a material's reference to a picture or a PNG's bytes, which is sampled without filtering. */
  texture(picture, more, sampler) {
    const bytes =
      picture instanceof Uint8Array
        ? picture
        : Uint8Array.from(atob(toUrl(picture).split(',')[1]), (c) => c.charCodeAt(0));
    const index = this.add('textures', {
      source: this.add('images', { bufferView: this.view(bytes), mimeType: 'image/png' }),
      sampler: this.add('samplers', { magFilter: 9728, minFilter: 9728, ...sampler }),
    });
    return { index, ...more };
  }

  /** Adds a node with a unit square that faces z. Its corners: top left, bottom left, top right, bottom right. */
  square(material = {}, { node, attributes, primitive } = {}) {
    const primitives = [
      {
        attributes: {
          POSITION: this.accessor([-0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, 0.5, -0.5, 0], 3),
          NORMAL: this.accessor([0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1], 3),
          TEXCOORD_0: this.accessor([0, 0, 0, 1, 1, 0, 1, 1], 2),
          ...attributes,
        },
        indices: this.accessor(new Uint16Array([0, 1, 2, 2, 1, 3]), 1),
        material: this.add('materials', material),
        ...primitive,
      },
    ];
    this.json.scenes[0].nodes.push(this.add('nodes', { mesh: this.add('meshes', { primitives }), ...node }));
    return this;
  }

  /** A material that shows its base colour as it is. */
  unlit(pbrMetallicRoughness = { baseColorFactor: [1, 0, 0, 1] }, more) {
    this.use('KHR_materials_unlit');
    return { pbrMetallicRoughness, extensions: { KHR_materials_unlit: {} }, ...more };
  }

  animate(name, node, path, times, values, interpolation) {
    const size = { rotation: 4, weights: 1 }[path] ?? 3;
    const samplers = [{ input: this.accessor(times, 1), output: this.accessor(values, size), interpolation }];
    this.add('animations', { name, samplers, channels: [{ sampler: 0, target: { node, path } }] });
    return this;
  }

  get bytes() {
    return new Uint8Array(this.#bytes);
  }

  /** The JSON, with its buffer at a URI. */
  text(uri) {
    const buffers = [{ uri, byteLength: this.#bytes.length }, ...(this.json.buffers ?? [])];
    return JSON.stringify({ ...this.json, buffers });
  }

  glb() {
    const text = this.text();
    const json = text.padEnd(Math.ceil(text.length / 4) * 4);
    const { bytes } = this;
    const head = new Uint32Array([2, 28 + json.length + bytes.length, json.length]);
    return new Blob(['glTF', head, 'JSON', json, new Uint32Array([bytes.length]), 'BIN\0', bytes]);
  }

  serve() {
    return serve('model.glb', this.glb());
  }
}

/** A PNG of one line of texels. A canvas would lose the colours of those that are clear. */
export async function rgbaPng(...texels) {
  const word = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);
  const chunk = (name, data) => {
    const bytes = [...new TextEncoder().encode(name), ...data];
    let crc = -1;
    for (const byte of bytes) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return [...word(data.length), ...bytes, ...word(~crc)];
  };
  const line = new Blob([Uint8Array.of(0, ...texels.flat())]);
  const packed = new Response(line.stream().pipeThrough(new CompressionStream('deflate')));
  return Uint8Array.of(
    ...[137, 80, 78, 71, 13, 10, 26, 10],
    ...chunk('IHDR', [...word(texels.length), ...word(1), 8, 6, 0, 0, 0]),
    ...chunk('IDAT', new Uint8Array(await packed.arrayBuffer())),
    ...chunk('IEND', []),
  );
}

/** Sees two units across, so a pixel is 1/32 of a unit. */
export const CAMERA = '<gl-camera orthographic size="2"></gl-camera>';

/** Mounts a model, given as a `Gltf` or a URL. */
export async function mountModel(source, { attributes = '', inside = '', beside = '', scene = '' } = {}) {
  const url = source instanceof Gltf ? await source.serve() : source;
  return mountScene(`${CAMERA}<gl-model src="${url}" ${attributes}>${inside}</gl-model>${beside}`, scene);
}

export const drawModel = async (source, options) => readPixels(await mountModel(source, options));

/** The picture of other tags under the same camera. */
export const drawTags = async (markup) => readPixels(await mountScene(CAMERA + markup));
