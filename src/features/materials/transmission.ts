import type { Term } from './terms.js';

const BEHIND = /* glsl */ `
uniform sampler2D gle_backdrop;
uniform mat4 gle_toScreen;
uniform bool gle_replaces;
float gle_depth;

// What is seen along the ray that leaves this pixel's point, once bent by this index of refraction.
vec4 gle_behind(float ior) {
  vec3 ray = refract(-gle_v, gle_n, 1. / max(ior, 1.));
  vec4 exit = gle_toScreen * vec4(gle_fromEye.xyz + ray * gle_depth, 1);
  vec2 size = vec2(textureSize(gle_backdrop, 0)), at = exit.xy / max(exit.w, 1e-9) * .5 + .5;
  float level = log2(size.x) * gle_roughness * clamp(2. * ior - 2., 0., 1.);
  // Four lookups hide the squares of a small mipmap.
  vec2 spread = .35 * (exp2(level) - 1.) / size;
  vec4 sum = vec4(0);
  for (int i = 0; i < 4; i++) sum += textureLod(gle_backdrop, at + spread * vec2((i & 1) * 2 - 1, (i & 2) - 1), level);
  return sum / 4.;
}`;

/** Glass and its kin: KHR_materials_transmission, volume and dispersion. */
export const TRANSMISSION: Record<string, Term> = {
  transmission: {
    fields: {
      transmission: 0,
      thickness: 0,
      ior: 1.5,
      attenuationColor: [1, 1, 1],
      attenuationDistance: 1,
    },
    // A thickness is in the shape's own units.
    varying: 'float gle_stretch',
    vertexEnd: 'gle_stretch = length(normal == vec3(0) ? x : mat3(model) * normalize(normal));',
    header: BEHIND,
    maps: { transmission: 'gle_transmission *= texel.r;', thickness: 'gle_thickness *= texel.g;' },
    setup: /* glsl */ `
      gle_depth = gle_thickness * gle_stretch;
      vec3 passed = gle_diffuse * gle_transmission * gle_admitted(albedo) * pow(max(gle_attenuationColor, 1e-6), vec3(gle_depth / gle_attenuationDistance));
      vec4 behind = gle_behind(gle_ior);
      gle_diffuse *= 1. - gle_transmission;`,
    // The backdrop has been exposed already.
    finish: /* glsl */ `
      gle_light += passed * behind.rgb / max(gle_exposure, 1e-6);
      gle_clear = passed * (1. - behind.a);`,
    // A canvas cannot tint the page behind it, so the alpha is that of the channel that is let through least, and
    // the rest is added as it would look over white.
    output: /* glsl */ `{
      vec3 overWhite = max(color.rgb, gle_toSrgb(min(gle_toLinear(color.rgb) + gle_clear, 1.)));
      float alpha = 1. + gle_max(color.rgb - overWhite);
      color = vec4((overWhite + alpha - 1.) / (gle_replaces ? 1. : max(alpha, 1e-3)), color.a * alpha);
    }`,
  },
  dispersion: {
    needs: 'transmission',
    fields: { dispersion: 0 },
    setup: /* glsl */ `{
      float spread = (gle_ior - 1.) * .025 * gle_dispersion;
      behind.r = gle_behind(gle_ior - spread).r;
      behind.b = gle_behind(gle_ior + spread).b;
    }`,
  },
};
