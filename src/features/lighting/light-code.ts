import type { Declarations } from './hooks.js';
import type { Lights } from './shading.js';
import { STUDIO, STUDIO_MEAN } from './studio.js';

/** The sky of a pass that has no light at all. */
export const DEFAULT_SKY: Declarations = {
  header: /* glsl */ `${STUDIO}
#define gle_skyIrradiance gle_studioIrradiance
#define gle_skyRadiance gle_studioRadiance`,
  uniforms: {},
};

/**
 * `gle_lights` holds the sum of the ambient lights, and then three vec4s for each other light: its colour and
 * 1 / range², its direction and its cone's edge, and its place and its cone's sharpness.
 */
function addLight([type, shadow]: string, index: number): string {
  const [color, axis, source] = [1, 2, 3].map((at) => `gle_lights[${3 * index + at}]`);
  const spread = /* glsl */ `
    l = ${source}.xyz - place;
    float far = max(dot(l, l), 1e-4), fade = far * ${color}.w;
    share = max(1. - fade * fade, 0.) / far;
    l = normalize(l);`;
  return /* glsl */ `{
    vec3 l = ${axis}.xyz;
    float share = 1.;
    ${type === 'd' ? '' : spread}
    ${type === 's' ? `share *= smoothstep(0., 1., (dot(l, ${axis}.xyz) - ${axis}.w) * ${source}.w);` : ''}
    ${shadow ? `if (share * dot(gle_n, l) > 0.) share *= gle_reach${shadow}(l);` : ''}
    gle_addLight(l, share * ${color}.rgb);
  }`;
}

/** A kind is the initial of a light's type, and then the number of its shadow if it has one. */
export function lightCode(
  kinds: string[],
  ambient: boolean,
  sky: Declarations | undefined,
  ...others: (Declarations | undefined)[]
): Lights {
  const parts = [sky, ...others];
  // With no sky to reflect, a polished or metal surface would look flat in ambient light. It gets the studio.
  const studio = /* glsl */ `* mix(vec3(1), gle_studioRadiance(d, roughness) / ${STUDIO_MEAN}, max(gle_metalness, 1. - 2. * roughness))`;
  return {
    header: /* glsl */ `
uniform vec4 gle_lights[${3 * kinds.length + 1}];
${ambient && !sky ? STUDIO : ''}
${parts.map((part) => part?.header).join('\n')}
vec3 gle_irradiance(vec3 n) { return gle_lights[0].rgb ${sky ? '+ gle_skyIrradiance(n)' : ''}; }
vec3 gle_radiance(vec3 d, float roughness) {
  roughness = max(roughness, gle_leastRoughness);
  return gle_lights[0].rgb ${sky ? '+ gle_skyRadiance(d, roughness)' : ambient ? studio : ''};
}`,
    uniforms: Object.assign({}, ...parts.map((part) => part?.uniforms)),
    direct: kinds.map(addLight).join(''),
    surround: ambient || !!sky,
  };
}
