import type { Term } from './terms.js';

/** Interference in a thin film, by Belcour and Barla's method, which KHR_materials_iridescence describes. */
const FILM = /* glsl */ `
// The colour of the spectrum cos(2 pi path / wavelength), for a path in micrometres. The eye's response is a sum
// of Gaussians, two for X and one each for Y and Z, so the integral is one too.
vec3 gle_fringe(float path) {
  path *= 6.2832;
  vec4 lobes = cos(vec4(1.681, 1.7953, 2.2084, 2.2399) * path) * exp(vec4(-.00433, -.0093, -.00661, -.00453) * path * path);
  return mat3(3.24, -.969, .056, -1.537, 1.876, -.204, -.499, .042, 1.057) * vec3(.846 * lobes.x + .154 * lobes.w, lobes.yz);
}

// What a surface of this reflectance has under the film: the f0 that gives the right colour from this angle.
vec3 gle_underFilm(vec3 f0, float nanometres) {
  float nv = clamp(dot(gle_n, gle_v), .001, 1.), grazing = gle_fifth(1. - nv);
  float ior = mix(1., max(gle_iridescenceIor, 1.), smoothstep(0., 30., nanometres));
  float inside = sqrt(1. - (1. - nv * nv) / (ior * ior)), top = mix(gle_fresnel0(1., ior), 1., grazing);
  vec3 root = sqrt(min(f0, .9999)), baseIor = (1. + root) / (1. - root), amplitude = (baseIor - ior) / (baseIor + ior);
  vec3 bottom = mix(amplitude * amplitude, vec3(1), gle_fifth(1. - inside));
  vec3 returned = (1. - top) * (1. - top) * bottom / (1. - top * bottom + 1e-5);
  // A reflection off a denser medium turns the wave over.
  vec3 bounce = -sign(amplitude) * sqrt(top * bottom);
  float path = .002 * nanometres * ior * inside;
  vec3 total = top + returned + 2. * (returned + top - 1.) * bounce * (gle_fringe(path) + bounce * gle_fringe(2. * path));
  return mix(f0, clamp((total - grazing) / (1. - grazing), 0., .9999), gle_iridescence);
}`;

export const IRIDESCENCE: Term = {
  fields: {
    iridescence: 0,
    iridescenceIor: 1.3,
    iridescenceThicknessMinimum: 100,
    iridescenceThicknessMaximum: 400,
  },
  header: FILM,
  maps: {
    iridescence: 'gle_iridescence *= texel.r;',
    iridescenceThickness:
      'gle_iridescenceThicknessMaximum = mix(gle_iridescenceThicknessMinimum, gle_iridescenceThicknessMaximum, texel.g);',
  },
  inputs: 'reflectance = gle_underFilm(reflectance, gle_iridescenceThicknessMaximum);',
  setup:
    'gle_f0 = mix(reflectance, base = gle_underFilm(base, gle_iridescenceThicknessMaximum), gle_metalness);',
};
