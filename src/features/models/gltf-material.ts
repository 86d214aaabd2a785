import type { GLTF } from '@gltf-transform/core';
import { toSrgb } from '../lighting/color-space.js';
import type { Rgba, Vec3 } from '../../core/scene/types.js';
import { extensionOf } from './gltf-file.js';
import type { Textures } from './gltf-textures.js';
import type { MapName, Material } from './types.js';

interface Transform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

function uvMatrix({ offset = [0, 0], rotation = 0, scale: [x, y] = [1, 1] }: Transform): number[] {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [x * cos, -x * sin, y * sin, y * cos, ...offset];
}

export function readMaterial(source: GLTF.IMaterial, textureOf: Textures['get']): Material {
  const { pbrMetallicRoughness: pbr = {}, alphaMode = 'OPAQUE', emissiveFactor = [0, 0, 0] } = source;
  const { emissiveStrength = 1 } =
    extensionOf<{ emissiveStrength?: number }>(source, 'KHR_materials_emissive_strength') ?? {};
  const material: Material = {
    color: (pbr.baseColorFactor ?? [1, 1, 1, 1]).map((part, i) => (i < 3 ? toSrgb(part) : part)) as Rgba,
    emissive: emissiveFactor.map((part) => toSrgb(part * emissiveStrength)) as Vec3,
    roughness: pbr.roughnessFactor ?? 1,
    metalness: pbr.metallicFactor ?? 1,
    alphaMode,
    alphaCutoff: source.alphaCutoff ?? 0.5,
    normalScale: source.normalTexture?.scale,
    occlusionStrength: source.occlusionTexture?.strength,
    singleSided: !source.doubleSided,
    unlit: !!extensionOf(source, 'KHR_materials_unlit'),
    maps: {},
  };
  const infos = {
    base: pbr.baseColorTexture,
    metalRough: pbr.metallicRoughnessTexture,
    normal: source.normalTexture,
    occlusion: source.occlusionTexture,
    emissive: source.emissiveTexture,
  };
  for (const [name, info] of Object.entries(infos)) {
    const texture = info && textureOf(info, { blended: name === 'base' && alphaMode === 'BLEND' });
    if (!texture) continue;
    const transform = extensionOf<Transform>(info, 'KHR_texture_transform') ?? {};
    const set = Math.max(0, (transform.texCoord ?? info.texCoord ?? 0) | 0);
    material.maps[name as MapName] = { texture, set, transform: uvMatrix(transform) };
  }
  return material;
}
