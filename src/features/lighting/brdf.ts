/**
 * glTF's metallic-roughness model. Its results are times pi, so that a light of 1 shows white as white. The
 * variables describe the surface at this pixel, in world space and linear light.
 */
export const BRDF = /* glsl */ `
vec3 gle_n, gle_smoothNormal, gle_v, gle_diffuse, gle_f0, gle_light;
// The reflectance of the non-metal, head on and at a grazing angle. The diffuse colour gets what it lets in.
vec2 gle_outer;
float gle_roughness, gle_metalness, gle_nv, gle_f90;

float gle_fifth(float x) { return x * x * x * x * x; }
float gle_max(vec3 c) { return max(c.r, max(c.g, c.b)); }

// The GGX distribution times Smith's height-correlated visibility, and times the cosine.
float gle_ggx(vec3 n, vec3 l, vec3 h, float roughness) {
  float nl = max(dot(n, l), 0.), nv = max(dot(n, gle_v), .001), nh = dot(n, h), a2 = max(roughness, .06);
  a2 *= a2;
  a2 *= a2;
  float peak = nh * nh * (a2 - 1.) + 1.;
  return .5 * nl * a2 / (peak * peak * (nl * sqrt(mix(nv * nv, 1., a2)) + nv * sqrt(mix(nl * nl, 1., a2))));
}

// That lobe's integral, split into the factors of f0 and of f90. Fitted to a numerical one, to about 0.015.
vec2 gle_albedo(float nv, float roughness) {
  float a = roughness * roughness, off = 1. - nv;
  float all = 1. / (1. + a * nv * (.26 + a * (4.28 * a - .58)) / (nv * (nv - .32 * a) + 1.52 * a * a));
  float grazing = gle_fifth(off) / (1. + a * off * off * (8.9 + 25.9 * a));
  return vec2(all - grazing, grazing);
}

// The share of even surroundings that is reflected after more than one bounce between facets.
vec3 gle_scattered(vec3 f0, float f90, vec2 albedo) {
  vec3 again = f0 * (1. - albedo.x - albedo.y);
  return (f0 * albedo.x + f90 * albedo.y) * again / (1. - again);
}

// The share of even surroundings that a non-metal lets in, after any number of bounces between its facets.
float gle_admitted(vec2 albedo) {
  return 1. - dot(gle_outer, albedo) / (1. - gle_outer.x * (1. - albedo.x - albedo.y));
}

// A rough surface reflects from nearer to its normal than a mirror does.
vec3 gle_mirror(vec3 n, float roughness) {
  roughness *= roughness;
  return normalize(mix(reflect(-gle_v, n), n, roughness * roughness));
}`;
