import type { GLTF } from '@gltf-transform/core';
import type { Filter, Texture, TextureSource, Wrap } from '../../core/scene/texture-source.js';
import type { TextureOf } from '../materials/gltf-material.js';
import type { Files } from './files.js';
import type { Buffers } from './gltf-buffers.js';
import { extensionOf, item, type Json } from './gltf-file.js';
import { memo } from './memo.js';

// By WebGL's numbers for them.
const WRAPS: Record<number, Wrap> = { 33071: 'clamp', 33648: 'mirror' };
const FILTERS: Record<number, Filter> = {
  9728: 'nearest',
  9729: 'linear',
  9984: 'nearest-mipmap-nearest',
  9985: 'linear-mipmap-nearest',
  9986: 'nearest-mipmap-linear',
};

/** One number for a texture or an image, and for whether its alpha is blended. */
const keyOf = (index: number, blended: boolean): number => 2 * index + +blended;

/** Decodes the pictures of a glTF file, each once, as materials need them. */
export class Textures {
  readonly #json: Json;
  readonly #buffers: Buffers;
  readonly #files: Files;
  readonly #ready = new Map<number, Texture>();

  constructor(json: Json, buffers: Buffers, files: Files) {
    this.#json = json;
    this.#buffers = buffers;
    this.#files = files;
  }

  /** Loads every texture that a material names, at any depth. A picture that fails is noted and left out. */
  async load(material: GLTF.IMaterial): Promise<void> {
    const blends = material.alphaMode === 'BLEND';
    const loadIn = (part: object): unknown[] =>
      Object.entries(part).flatMap(([key, value]: [string, GLTF.ITextureInfo]) => {
        if (!value || typeof value !== 'object' || key === 'extras') return [];
        if (!key.endsWith('Texture')) return loadIn(value);
        return this.#texture(keyOf(value.index, blends && /^(baseColor|diffuse)Texture/.test(key)));
      });
    await Promise.all(loadIn(material));
  }

  /** A texture that has loaded. */
  readonly get: TextureOf = ({ index }, { blended }) => this.#ready.get(keyOf(index, blended));

  readonly #texture = memo(async (key: number): Promise<void> => {
    const blended = !!(key % 2);
    const texture = item(this.#json.textures, key >> 1, 'texture');
    const { source: image } =
      extensionOf<GLTF.ITexture>(texture, 'KHR_texture_basisu') ??
      extensionOf<GLTF.ITexture>(texture, 'EXT_texture_webp') ??
      extensionOf<GLTF.ITexture>(texture, 'EXT_texture_avif') ??
      texture;
    const source = image === undefined ? undefined : await this.#picture(keyOf(image, blended));
    const { wrapS = 0, wrapT = 0, minFilter = 0, magFilter } = this.#json.samplers?.[texture.sampler!] ?? {};
    const sampling = {
      wrapS: WRAPS[wrapS] ?? 'repeat',
      wrapT: WRAPS[wrapT] ?? 'repeat',
      minFilter: FILTERS[minFilter] ?? 'linear-mipmap-linear',
      magFilter: magFilter === 9728 ? 'nearest' : 'linear',
      raw: true,
      // Compressed texels cannot be premultiplied.
      straight: !blended || !!source?.acquire,
    } as const;
    if (source) this.#ready.set(key, { source, sampling });
  });

  readonly #picture = memo(async (key: number): Promise<TextureSource | undefined> => {
    const image = item(this.#json.images, key >> 1, 'image');
    const { uri, name = key >> 1 } = image;
    const bytes = await this.#bytes(image);
    const label = uri && !uri.startsWith('data:') ? uri : `its image ${name}`;
    return bytes && this.#files.decode(bytes, label, !!(key % 2));
  });

  readonly #bytes = memo(({ uri, bufferView }: GLTF.IImage) =>
    (uri ? this.#buffers.fetch(uri) : this.#buffers.view(bufferView!)).catch(this.#files.forgive),
  );
}
