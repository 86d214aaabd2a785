// The terms of a material beyond metallic-roughness, as glTF's extensions define them.
import type { Terms } from '../lighting/hooks.js';
import { IRIDESCENCE } from './iridescence.js';
import { TRANSMISSION } from './transmission.js';

export type Slot = Exclude<keyof Terms, 'batchable' | 'varyings' | 'uniforms'>;

export interface Term extends Partial<Record<Slot, string>> {
  /**
   * Its fields and their defaults. In GLSL, each is the variable `gle_NAME`; a colour is linear there. The term is
   * in a shader while the field of its own name differs from its default, or has a map.
   */
  fields?: Record<string, number | number[]>;
  /** For each map, the code that applies its `texel`, which was read `at` its uv. `gle_frame` is as in maps.ts. */
  maps?: Record<string, string>;
  /** The term without which it has no effect. */
  needs?: string;
  varying?: string;
}

const WHITE = [1, 1, 1];

const bend = (normal: string, scale: string): string => /* glsl */ `
  ${normal} = normalize(gle_frame(at) * ((texel.xyz * 2. - 1.) * vec3(${scale}, ${scale}, 1)));`;

/** In the order in which their code runs, which for layers is from the inside out. */
export const TERMS: Record<string, Term> = {
  metalRoughMap: { maps: { metalRough: 'gle_roughness *= texel.g; gle_metalness *= texel.b;' } },
  glossinessMap: { maps: { glossiness: 'gle_roughness = 1. - (1. - gle_roughness) * texel.a;' } },
  emissiveMap: { maps: { emissive: 'gle_light *= gle_toLinear(texel.rgb);' } },
  normalMap: { fields: { normalScale: 1 }, maps: { normal: bend('gle_n', 'gle_normalScale') } },
  occlusionMap: {
    fields: { occlusionStrength: 1 },
    maps: { occlusion: 'gle_occlusion = mix(1., texel.r, gle_occlusionStrength);' },
    // A smooth surface that is seen head on reflects what is open to the eye, however occluded it is.
    indirect: /* glsl */ `
      mean *= gle_occlusion;
      mirrored *= clamp(pow(gle_nv + gle_occlusion, exp2(-16. * gle_roughness - 1.)) - 1. + gle_occlusion, 0., 1.);`,
  },
  ior: {
    fields: { ior: 1.5 },
    inputs: /* glsl */ `reflectance = vec3(gle_fresnel0(1., gle_ior));`,
  },
  specularColor: {
    fields: { specularColor: WHITE },
    maps: { specularColor: 'gle_specularColor *= gle_toLinear(texel.rgb);' },
    inputs: 'reflectance = min(reflectance * gle_specularColor, 1.);',
  },
  specular: {
    fields: { specular: 1 },
    maps: { specular: 'gle_specular *= texel.a;' },
    inputs: 'reflectance *= gle_outer.y = gle_specular;',
  },
  iridescence: IRIDESCENCE,
  anisotropy: {
    fields: { anisotropy: 0, anisotropyRotation: 0 },
    header: 'vec3 gle_along, gle_across; vec2 gle_grain = vec2(1, 0);',
    maps: { anisotropy: 'gle_anisotropy *= texel.b; gle_grain = texel.rg * 2. - 1.; grainAt = at;' },
    // The surroundings are read as if the normal leaned towards the eye, along the grain.
    setup: /* glsl */ `{
      float c = cos(gle_anisotropyRotation), s = sin(gle_anisotropyRotation);
      float sharp = 1. - gle_anisotropy * (1. - gle_roughness);
      gle_across = normalize(cross(gle_n, gle_frame(grainAt) * vec3(mat2(c, s, -s, c) * gle_grain, 0)) + 1e-9);
      gle_along = cross(gle_across, gle_n);
      sharp *= sharp;
      mirrorNormal = normalize(mix(normalize(gle_v - gle_across * dot(gle_across, gle_v)), gle_n, sharp * sharp));
    }`,
    direct: /* glsl */ `{
      float narrow = max(gle_roughness * gle_roughness, .0036);
      vec3 alpha = vec3(mix(narrow, 1., gle_anisotropy * gle_anisotropy), narrow, 1);
      mat3 frame = mat3(gle_along, gle_across, gle_n);
      vec3 slope = h * frame / alpha;
      float peak = dot(slope, slope);
      lobe = .5 * nl / (alpha.x * narrow * peak * peak * (nl * length(gle_v * frame * alpha) + gle_nv * length(l * frame * alpha)));
    }`,
  },
  ...TRANSMISSION,
  sheen: {
    fields: { sheen: 0, sheenColor: WHITE, sheenRoughness: 0.5 },
    header: /* glsl */ `
vec3 gle_sheenLight = vec3(0), gle_emitted;
// The lobe's integral, fitted to a numerical one.
float gle_sheenAlbedo(float cosine) {
  float r = gle_sheenRoughness;
  return min((1.33 - .91 * r) * exp2(-cosine * (.9 / r + 3.)) + .12 * r, 1.);
}`,
    maps: {
      sheenColor: 'gle_sheenColor *= gle_toLinear(texel.rgb);',
      sheenRoughness: 'gle_sheenRoughness *= texel.a;',
    },
    setup: /* glsl */ `
      gle_sheenColor *= gle_sheen;
      gle_sheenRoughness = max(gle_sheenRoughness, .07);
      gle_emitted = gle_light;`,
    // The "Charlie" distribution, with Neubelt's visibility.
    direct: /* glsl */ `{
      float nh = dot(gle_n, h), power = .5 / (gle_sheenRoughness * gle_sheenRoughness);
      gle_sheenLight += color * nl * (1. + power) * pow(max(1. - nh * nh, 1e-6), power) * min(.25 / (nl + gle_nv - nl * gle_nv), 1.);
    }`,
    indirect: 'gle_sheenLight += mean * gle_sheenAlbedo(gle_nv);',
    finish: /* glsl */ `{
      float under = 1. - gle_max(gle_sheenColor) * gle_sheenAlbedo(gle_nv);
      gle_light = mix(gle_emitted, gle_light, under) + gle_sheenColor * gle_sheenLight;
      gle_clear *= under;
    }`,
  },
  clearcoat: {
    fields: { clearcoat: 0, clearcoatRoughness: 0, clearcoatNormalScale: 1 },
    header: 'vec3 gle_coatNormal = vec3(0), gle_coatLight = vec3(0);',
    maps: {
      clearcoat: 'gle_clearcoat *= texel.r;',
      clearcoatRoughness: 'gle_clearcoatRoughness *= texel.g;',
      clearcoatNormal: bend('gle_coatNormal', 'gle_clearcoatNormalScale'),
    },
    setup: 'if (gle_coatNormal == vec3(0)) gle_coatNormal = gle_smoothNormal;',
    direct:
      'gle_coatLight += color * gle_ggx(gle_coatNormal, l, h, gle_clearcoatRoughness) * mix(.04, 1., grazing);',
    finish: /* glsl */ `{
      float reflected = dot(vec2(.04, 1), gle_albedo(clamp(dot(gle_coatNormal, gle_v), .001, 1.), gle_clearcoatRoughness));
      gle_coatLight += reflected * gle_occlusion * gle_radiance(gle_mirror(gle_coatNormal, gle_clearcoatRoughness), gle_clearcoatRoughness);
      gle_light += gle_clearcoat * (gle_coatLight - reflected * gle_light);
      gle_clear *= 1. - gle_clearcoat * reflected;
    }`,
  },
};

/** What several terms use. */
export const SHARED = /* glsl */ `
float gle_occlusion = 1.;
// The share of the page behind the scene that shows through.
vec3 gle_clear = vec3(0);
// The reflectance, head on, of the boundary between two indices of refraction.
float gle_fresnel0(float outer, float inner) {
  float amplitude = (inner - outer) / (inner + outer);
  return amplitude * amplitude;
}`;
