import { mat4 } from 'gl-matrix';
import { COLOR_SPACES } from '../lighting/color-space.js';
import type { UniformProvider, ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { MapName, MaterialMap, Primitive } from './types.js';

/** The vertex shader's input for a set of uv. Sets past the second keep their glTF names. */
const uvInput = (set: number): string => ['gle_uv', 'gle_uv1'][set] ?? `gle_TEXCOORD_${set}`;

/** Where the base colour map is read, in the vertex shader, unless that is simply at the first uv. */
export function baseUv(base: MaterialMap | undefined): string | undefined {
  const moved = base && (base.set || base.transform.join() !== '1,0,0,1,0,0');
  return moved ? `gle_baseUv * vec3(${uvInput(base.set)}, 1)` : undefined;
}

/** Directions in which u and v grow, for a normal map on a mesh that has no tangents. */
const DERIVED_TANGENTS = /* glsl */ `
  vec2 across = dFdx(at), down = dFdy(at);
  float side = sign(across.x * down.y - down.x * across.y);
  vec3 tangent = side * (dFdx(place) * down.y - dFdy(place) * across.y);
  vec3 bitangent = side * (dFdx(place) * down.x - dFdy(place) * across.x);`;

const GIVEN_TANGENTS = /* glsl */ `
#ifndef GLE_USER_VERTEX
  tangent = gle_alongU;
  bitangent = gle_alongV;
#endif`;

/** On the back of a face the lighting has reversed the normal, and the tangents must follow it. */
const BEND_NORMAL = /* glsl */ `
  vec3 bend = (texel.xyz * 2. - 1.) * vec3(gle_factors.xx * (gl_FrontFacing == gle_mirrored ? -1. : 1.), 1);
  tangent -= normal * dot(normal, tangent);
  bitangent -= normal * dot(normal, bitangent);
  if (tangent != vec3(0) && bitangent != vec3(0))
    normal = normalize(mat3(normalize(tangent), normalize(bitangent), normal) * bend);`;

/**
 * What a primitive's material adds to the built-in shaders. They sample its base colour themselves, and the
 * lighting calls `gle_material` for the rest. `skinMirrors` tells whether its joints mirror it just now.
 */
export function materialChunk(
  { material, geometry, linearColors }: Primitive,
  skinMirrors: () => boolean,
): ShaderChunk {
  const { maps, alphaMode, color = [1, 1, 1, 1] } = material;
  const { base, ...others } = maps;
  // glTF has tangents ignored on a mesh without normals.
  const tangents = !!(maps.normal && geometry.attributes.tangent && geometry.attributes.normal?.data);
  const factors = [
    material.normalScale ?? 1,
    material.occlusionStrength ?? 1,
    color[3],
    material.alphaCutoff ?? 0,
  ];
  const uniforms: Record<string, UniformProvider> = {
    gle_factors: () => factors,
    gle_mirrored: ({ node }) => +(mat4.determinant(node.world) < 0 !== skinMirrors()),
  };
  const varyings: string[] = [];
  let [vertexHeader, deform, vertexEnd, fragmentHeader, shade] = ['', '', '', '', ''];

  const setsOf = (used: MaterialMap[]): Set<number> => new Set(used.map(({ set }) => set));
  for (const set of setsOf(Object.values(maps))) {
    const input = `in vec2 ${uvInput(set)};\n`;
    vertexHeader += set ? input : `#ifdef GLE_USER_VERTEX\n${input}#endif\n`;
  }
  if (baseUv(base)) {
    vertexHeader += 'uniform mat3x2 gle_baseUv;\n';
    deform += `uv = ${baseUv(base)};\n`;
    uniforms.gle_baseUv = () => base!.transform;
  }
  for (const set of setsOf(Object.values(others))) {
    varyings.push(`vec2 gle_at${set}`);
    vertexEnd += `gle_at${set} = ${uvInput(set)};\n`;
  }
  /** Runs some code with a map's `texel`, read `at` its uv, if the material has that map. */
  const withMap = (name: MapName, code: string): string => {
    const map = maps[name];
    if (!map) return '';
    fragmentHeader += `uniform sampler2D gle_${name}Map;\nuniform mat3x2 gle_${name}Uv;\n`;
    uniforms[`gle_${name}Map`] = () => map.texture;
    uniforms[`gle_${name}Uv`] = () => map.transform;
    return /* glsl */ `{
      vec2 at = gle_${name}Uv * vec3(gle_at${map.set}, 1);
      vec4 texel = texture(gle_${name}Map, at);
      ${code}
    }`;
  };

  if (tangents) {
    varyings.push('vec3 gle_alongU', 'vec3 gle_alongV');
    vertexHeader += '#ifndef GLE_USER_VERTEX\nin vec4 gle_tangent;\n#endif\n';
    vertexEnd += /* glsl */ `
#ifndef GLE_USER_VERTEX
      mat3 gle_turn = mat3(model);
#ifdef GLE_SKINNED
      gle_turn *= mat3(gle_skin());
#endif
      gle_alongU = gle_turn * gle_tangent.xyz;
      gle_alongV = gle_turn * cross(gle_normal, gle_tangent.xyz) * gle_tangent.w;
#endif
`;
  }
  if (linearColors) {
    // Interpolated as they are, and kept out of the sRGB tint.
    varyings.push('vec4 gle_linear');
    deform += '#ifndef GLE_USER_FRAGMENT\ncolor = gle_baseColor;\n#endif\n';
    vertexEnd +=
      '\n#ifdef GLE_USER_VERTEX\ngle_linear = vec4(1);\n#else\ngle_linear = gle_vertexColor;\n#endif\n';
  }
  const vertexColor = linearColors ? 'gle_linear' : 'vec4(1)';
  // Where only one factor is not white, the product is the same in any colour space.
  if (linearColors || (base && color.slice(0, 3).some((part) => part < 0.999)))
    shade += `color.rgb = gle_toSrgb(gle_toLinear(tint.rgb) * gle_toLinear(texel.rgb) * ${vertexColor}.rgb);\n`;
  if (alphaMode === 'MASK')
    shade += `if (texel.a * ${vertexColor}.a * gle_factors.z < gle_factors.w) discard;\n`;
  shade += alphaMode === 'BLEND' ? `color.a *= ${vertexColor}.a;\n` : 'color.a = tint.a; texel.a = 1.;\n';
  shade += withMap('alpha', 'color.a *= texel.g * texel.a;');

  const surface =
    withMap('metalRough', 'surface.xy *= texel.gb;') +
    withMap('occlusion', 'surface.z = mix(1., texel.r, gle_factors.y);') +
    withMap('emissive', 'glow *= gle_toLinear(texel.rgb);') +
    withMap('normal', DERIVED_TANGENTS + (tangents ? GIVEN_TANGENTS : '') + BEND_NORMAL);
  fragmentHeader = /* glsl */ `
#ifndef GLE_USER_FRAGMENT
#define GLE_MATERIAL
${COLOR_SPACES}
uniform vec4 gle_factors;
uniform bool gle_mirrored;
${fragmentHeader}
void gle_material(vec3 place, inout vec3 normal, inout vec3 surface, inout vec3 glow) {
${surface}
}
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
    uniforms,
  };
}
