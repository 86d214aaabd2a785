// Gives a material to a piece of a model.
import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { SurfaceDescriptor } from '../../core/scene/shape.js';
import { COLOR_SPACES } from '../lighting/color-space.js';
import { mapsUsed, termsUsed } from './compose.js';
import {
  declareUv,
  mapOf,
  provideMap,
  provideTransform,
  skinMirrors,
  textureKey,
  UNMOVED,
  uvInput,
} from './maps.js';
import { TERMS } from './terms.js';
import { fieldsOf, type Material, type MaterialMap } from './types.js';

const FIELDS = ['color', 'roughness', 'metalness', 'emissive', 'emissiveIntensity'].concat(
  Object.values(TERMS).flatMap(({ fields = {} }) => Object.keys(fields)),
);

/** Lays what some tags say over a material, the last on top. A tag's picture lies as the file's own maps do. */
export function overlay(
  material: Material,
  ...surfaces: (SurfaceDescriptor & Pick<Material, 'color' | 'baseMap'>)[]
): Material {
  const result = { ...material };
  for (const surface of surfaces) {
    for (const name of FIELDS) fieldsOf(result)[name] = fieldsOf(surface)[name] ?? fieldsOf(result)[name];
    result.unlit ||= surface.unlit;
    for (const name of ['baseMap', 'normalMap'] as const) {
      const { source } = surface[name] ?? {};
      const under = material[name] ?? material.baseMap;
      const sampling = { ...under?.sampling, flipY: source?.topFirst !== !!material.topFirst };
      if (source) result[name] = { ...under, source, sampling };
    }
  }
  return result;
}

/** Where the base colour map is read, in the vertex shader, unless that is simply at the first uv. */
export function baseUv(base: MaterialMap | undefined): string | undefined {
  const moved = base && (base.set || `${base.transform ?? UNMOVED}` !== `${UNMOVED}`);
  return moved ? `gle_baseUv * vec3(${uvInput(base.set)}, 1)` : undefined;
}

const BASE_UNIFORMS: ShaderChunk['uniforms'] = {
  gle_baseUv: provideTransform('base'),
  gle_alphaUv: provideTransform('alpha'),
  gle_alphaMap: provideMap('alpha'),
  gle_cutoff({ node }) {
    const { color, alphaCutoff = 0.5 } = node.shape!.surface as Material;
    return [color?.[3] ?? 1, alphaCutoff];
  },
};

/** The base colour and the alpha, which shadows and picking need too. The built-in shader reads the base map. */
function baseChunk({ baseMap, alphaMap, alphaMode, color }: Material, linearColors: boolean): ShaderChunk {
  const varyings: string[] = [];
  let [vertexHeader, deform, vertexEnd, shade] = ['', '', '', ''];
  const uv = baseUv(baseMap);
  if (uv) {
    vertexHeader += `${declareUv(baseMap!.set)}uniform mat3x2 gle_baseUv;`;
    deform += `uv = ${uv};\n`;
  }
  if (linearColors) {
    // Interpolated as they are, and kept out of the sRGB tint.
    varyings.push('vec4 gle_linear');
    deform += '#ifndef GLE_USER_FRAGMENT\ncolor = gle_baseColor;\n#endif\n';
    vertexEnd +=
      '#ifdef GLE_USER_VERTEX\ngle_linear = vec4(1);\n#else\ngle_linear = gle_vertexColor;\n#endif\n';
  }
  const vertexColor = linearColors ? 'gle_linear' : 'vec4(1)';
  // Where only one factor is not white, the product is the same in any colour space.
  if (linearColors || (baseMap && color?.slice(0, 3).some((part) => part < 0.999)))
    shade += `color.rgb = gle_toSrgb(gle_toLinear(tint.rgb) * gle_toLinear(texel.rgb) * ${vertexColor}.rgb);`;
  if (alphaMode === 'MASK') shade += `if (texel.a * ${vertexColor}.a * gle_cutoff.x < gle_cutoff.y) discard;`;
  shade += alphaMode === 'BLEND' ? `color.a *= ${vertexColor}.a;` : 'color.a = tint.a; texel.a = 1.;';
  if (alphaMap) {
    varyings.push('vec2 gle_alphaAt');
    vertexHeader += `${declareUv()}uniform mat3x2 gle_alphaUv;`;
    vertexEnd += 'gle_alphaAt = gle_alphaUv * vec3(gle_uv, 1);';
    shade += '{ vec4 texel = texture(gle_alphaMap, gle_alphaAt); color.a *= texel.g * texel.a; }';
  }
  const fragmentHeader = /* glsl */ `
#ifndef GLE_USER_FRAGMENT
${COLOR_SPACES}
uniform vec2 gle_cutoff;
uniform sampler2D gle_alphaMap;
#endif`;
  return {
    modern: true,
    staysInBounds: true,
    varyings,
    vertexHeader,
    deform,
    vertexEnd,
    fragmentHeader,
    shade,
    uniforms: BASE_UNIFORMS,
  };
}

export interface PieceOptions {
  /** Whether its vertex colours are linear, rather than sRGB. */
  linearColors?: boolean;
  /** Tells whether its joints mirror it just now. */
  mirrored?: () => boolean;
}

/** For each piece, all that its program and textures depend on. */
const keys = new WeakMap<SceneNode, string>();

/** Call it again after any change. It compiles nothing unless the terms or the maps differ. */
export function applyMaterial(
  node: SceneNode,
  material: Material,
  { linearColors, mirrored }: PieceOptions = {},
): void {
  const shape = node.shape!;
  const { baseMap, alphaMode, unlit } = material;
  const chunk = baseChunk(material, !!linearColors);
  const terms = termsUsed(material);
  const maps = ['base', ...mapsUsed(material, terms)].map((name) => {
    const map = mapOf(material, name);
    return [name, map?.set, textureKey(map)];
  });
  const key = [chunk.deform, chunk.shade, !unlit, terms, maps].join();
  shape.surface = material;
  if (mirrored) skinMirrors.set(shape, mirrored);
  if (keys.get(node) === key) return node.touch();
  keys.set(node, key);
  shape.chunks = [...shape.chunks.filter(({ uniforms }) => uniforms !== BASE_UNIFORMS), chunk];
  shape.transparency = alphaMode === 'BLEND' ? 'anywhere' : 'none';
  node.overrides = baseMap ? { textures: [baseMap] } : null;
  node.restructure();
}
