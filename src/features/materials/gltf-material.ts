// Reads the JSON of a glTF material.
import type { Texture } from '../../core/scene/texture-source.js';
import { toSrgb } from '../lighting/color-space.js';
import { fieldsOf, type Material, type MaterialMap } from './types.js';

/** Part of a file, which may hold anything. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Json = Record<string, any>;

/** Gives the texture that a `textureInfo` refers to. `blended` tells whether its alpha is blended. */
export type TextureOf = (info: Json, use: { blended: boolean }) => Texture | undefined;

/** The extensions, less `KHR_materials_`, each with those of its defaults that differ from a lit shape's. */
const EXTENSIONS: Record<string, object> = {
  unlit: { unlit: true },
  emissive_strength: {},
  ior: {},
  specular: {},
  // With an index of refraction of 0, the specular colour is the whole reflectance.
  pbrSpecularGlossiness: {
    color: [1, 1, 1, 1],
    baseMap: undefined,
    metalRoughMap: undefined,
    metalness: 0,
    roughness: 0,
    ior: 0,
  },
  iridescence: {},
  anisotropy: {},
  transmission: {},
  volume: { attenuationDistance: 1e30 },
  dispersion: {},
  sheen: { sheen: 1, sheenColor: [0, 0, 0], sheenRoughness: 0 },
  clearcoat: {},
};

export const MATERIAL_EXTENSIONS = Object.keys(EXTENSIONS).map((name) => `KHR_materials_${name}`);

/** A field is named as its key is, less `Factor` and with `Map` for `Texture`, apart from these. */
const RENAMED: Record<string, string> = {
  baseColorFactor: 'color',
  baseColorTexture: 'baseMap',
  diffuseFactor: 'color',
  diffuseTexture: 'baseMap',
  metallicFactor: 'metalness',
  metallicRoughnessTexture: 'metalRoughMap',
  specularGlossinessTexture: 'specularColorMap',
  emissiveStrength: 'emissiveIntensity',
  anisotropyStrength: 'anisotropy',
};

/** Too little to see, and enough to keep a term in the shader. */
const NUDGE = 1e-6;

function readMap(info: Json, texture: Texture): MaterialMap {
  const moved = info.extensions?.KHR_texture_transform ?? {};
  const { offset: [u, v] = [0, 0], scale: [x, y] = [1, 1], rotation = 0, texCoord = info.texCoord } = moved;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return {
    ...texture,
    set: Math.max(0, texCoord | 0),
    transform: [x * cos, -x * sin, y * sin, y * cos, u, v],
  };
}

/**
 * `animated` are paths such as `extensions/KHR_materials_sheen/sheenColorFactor`. Their terms stay in the shader
 * while they pass through their defaults.
 */
export function readMaterial(
  json: Json = {},
  textureOf: TextureOf,
  animated: Iterable<string> = [],
): Material {
  const alphaMode = json.alphaMode === 'MASK' || json.alphaMode === 'BLEND' ? json.alphaMode : 'OPAQUE';
  const material: Material = {
    color: [1, 1, 1, 1],
    roughness: 1,
    metalness: 1,
    alphaMode,
    singleSided: !json.doubleSided,
    topFirst: true,
  };
  const fields = fieldsOf(material);
  const moving = [...animated].join();
  const read = (part: Json | undefined): void => {
    for (const [key, value] of Object.entries(part ?? {})) {
      const name = RENAMED[key] ?? key.replace(/Factor$/, '').replace(/Texture$/, 'Map');
      const nudge = moving.includes(`/${key}`) || moving.includes(`${key}/`) ? NUDGE : 0;
      if (name.endsWith('Map')) {
        const texture = value && textureOf(value, { blended: name === 'baseMap' && alphaMode === 'BLEND' });
        if (!texture?.source) continue;
        const map = readMap(value, texture);
        fields[name] = nudge ? { ...map, transform: map.transform!.map((part) => part + nudge) } : map;
        if (name === 'occlusionMap') fields.occlusionStrength = value.strength;
        else if (/normal/i.test(name)) fields[name.replace('Map', 'Scale')] = value.scale;
      } else if (Number.isFinite(value)) fields[name] = value + nudge;
      else if (Array.isArray(value) && value.length > 2 && value.every(Number.isFinite))
        fields[name === 'specular' ? 'specularColor' : name] = value.map((part, i) =>
          i < 3 ? toSrgb(part) + nudge : part,
        );
    }
  };
  read(json);
  read(json.pbrMetallicRoughness);
  for (const [name, defaults] of Object.entries(EXTENSIONS)) {
    const extension = json.extensions?.[`KHR_materials_${name}`];
    if (!extension) continue;
    Object.assign(material, defaults);
    read(extension);
    if (name !== 'pbrSpecularGlossiness') continue;
    material.roughness = 1 - (extension.glossinessFactor ?? 1);
    material.glossinessMap = material.specularColorMap;
  }
  return material;
}
