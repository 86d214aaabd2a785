import type { Material as GltfMaterial, Texture as Image, TextureInfo } from '@gltf-transform/core';
import type { EmissiveStrength, Transform } from '@gltf-transform/extensions';
import { toSrgb } from '../lighting/color-space.js';
import type { Filter, TextureSource, Wrap } from '../../core/scene/texture-source.js';
import type { Rgba, Vec3 } from '../../core/scene/types.js';
import type { Files } from './files.js';
import type { MapName, Material } from './types.js';

// By WebGL's numbers for them.
const WRAPS: Record<number, Wrap> = { 33071: 'clamp', 33648: 'mirror' };
const FILTERS: Record<number, Filter> = {
  9728: 'nearest',
  9729: 'linear',
  9984: 'nearest-mipmap-nearest',
  9985: 'linear-mipmap-nearest',
  9986: 'nearest-mipmap-linear',
};

const DEFAULT: Material = {
  color: [1, 1, 1, 1],
  emissive: [0, 0, 0],
  roughness: 1,
  metalness: 1,
  alphaMode: 'OPAQUE',
  singleSided: true,
  maps: {},
};

function uvMatrix(transform: Transform | null): number[] {
  if (!transform) return [1, 0, 0, 1, 0, 0];
  const [x, y] = transform.getScale();
  const [cos, sin] = [Math.cos(transform.getRotation()), Math.sin(transform.getRotation())];
  return [x * cos, -x * sin, y * sin, y * cos, ...transform.getOffset()];
}

/** Reads each material and decodes each picture once. A material is complete when `decoded` resolves. */
export class MaterialReader {
  readonly #files: Files;
  readonly #materials = new Map<GltfMaterial, Material>();
  /** Those that are not blended, and those that are. */
  readonly #pictures = [0, 1].map(() => new Map<Image, Promise<TextureSource | undefined>>());
  readonly #pending: Promise<unknown>[] = [];

  constructor(files: Files) {
    this.#files = files;
  }

  get decoded(): Promise<unknown> {
    return Promise.all(this.#pending);
  }

  read(source: GltfMaterial | null): Material {
    if (!source) return DEFAULT;
    let material = this.#materials.get(source);
    if (material) return material;
    const strength = source.getExtension<EmissiveStrength>('KHR_materials_emissive_strength');
    material = {
      color: source.getBaseColorFactor().map((part, i) => (i < 3 ? toSrgb(part) : part)) as Rgba,
      emissive: source
        .getEmissiveFactor()
        .map((part) => toSrgb(part * (strength?.getEmissiveStrength() ?? 1))) as Vec3,
      roughness: source.getRoughnessFactor(),
      metalness: source.getMetallicFactor(),
      alphaMode: source.getAlphaMode(),
      alphaCutoff: source.getAlphaCutoff(),
      normalScale: source.getNormalScale(),
      occlusionStrength: source.getOcclusionStrength(),
      singleSided: !source.getDoubleSided(),
      unlit: !!source.getExtension('KHR_materials_unlit'),
      maps: {},
    };
    this.#materials.set(source, material);
    this.#readMap(material, 'base', source.getBaseColorTexture(), source.getBaseColorTextureInfo());
    this.#readMap(
      material,
      'metalRough',
      source.getMetallicRoughnessTexture(),
      source.getMetallicRoughnessTextureInfo(),
    );
    this.#readMap(material, 'normal', source.getNormalTexture(), source.getNormalTextureInfo());
    this.#readMap(material, 'occlusion', source.getOcclusionTexture(), source.getOcclusionTextureInfo());
    this.#readMap(material, 'emissive', source.getEmissiveTexture(), source.getEmissiveTextureInfo());
    return material;
  }

  #readMap(material: Material, name: MapName, image: Image | null, info: TextureInfo | null): void {
    const bytes = image?.getImage();
    if (!image || !bytes || !info) return;
    const blended = name === 'base' && material.alphaMode === 'BLEND';
    const pictures = this.#pictures[+blended];
    const label = image.getURI() || `its image ${image.getName()}`.trim();
    if (!pictures.has(image)) pictures.set(image, this.#files.decode(bytes, label, blended));
    const transform = info.getExtension<Transform>('KHR_texture_transform');
    const sampling = {
      wrapS: WRAPS[info.getWrapS()] ?? 'repeat',
      wrapT: WRAPS[info.getWrapT()] ?? 'repeat',
      minFilter: FILTERS[info.getMinFilter()!] ?? 'linear-mipmap-linear',
      magFilter: FILTERS[info.getMagFilter()!] === 'nearest' ? 'nearest' : 'linear',
      raw: true,
      straight: !blended,
    } as const;
    const set = Math.max(0, (transform?.getTexCoord() ?? info.getTexCoord()) | 0);
    this.#pending.push(
      pictures.get(image)!.then((picture) => {
        if (picture)
          material.maps[name] = {
            texture: { source: picture, sampling },
            set,
            transform: uvMatrix(transform),
          };
      }),
    );
  }
}
