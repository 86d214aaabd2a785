/**
 * A photographer's studio, as a formula, so that it needs no texture and no filtering. It is a dim room with a
 * glossy floor and a glowing ceiling, and has three soft boxes: a key light, a strip on the right and one behind.
 */
export const STUDIO = /* glsl */ `
const vec3 gle_key = vec3(-.56, .5, .66);

// Fitted to the integral of the radiance below.
vec3 gle_studioIrradiance(vec3 n) {
  float key = dot(n, gle_key);
  return vec3(.582 + .255 * n.y - .026 * n.x + .15 * (key + sqrt(key * key + .05)));
}

// An upright rectangle of half this size, one unit away. Blurring spreads its light and adds none.
float gle_softBox(vec3 d, vec3 axis, vec2 size, float blur) {
  vec3 side = normalize(vec3(axis.z, 0, -axis.x));
  vec2 at = (abs(vec2(dot(d, side), dot(d, cross(axis, side)))) + .001) / max(dot(d, axis), 1e-4), wide = max(size, .6 * blur);
  vec2 cover = smoothstep(-blur, blur, wide - at) * size / wide;
  return cover.x * cover.y;
}

vec3 gle_studioRadiance(vec3 d, float roughness) {
  float a = roughness * roughness, blur = .015 + 2.5 * a, above = smoothstep(-blur, blur, d.y + .08), height = d.y * d.y;
  // The walls are light in front and behind, and dark at the sides, so that even a flat face shows a gradient.
  float wall = d.z * (d.z - .7 * d.x);
  wall = .04 + .62 * wall * wall;
  float room = mix(.03 + .3 * wall + .36 * height, wall + .25 * height + 1.3 * smoothstep(-.06 - blur, .06 + blur, d.y - .85), above);
  // The floor mirrors the boxes, dimly and blurred.
  vec3 up = vec3(d.x, abs(d.y + .08) - .08, d.z);
  blur += .25 * (1. - above);
  float boxes = 4. * gle_softBox(up, gle_key, vec2(.4, .32), blur) + 4. * gle_softBox(up, vec3(.88, .3, .37), vec2(.14, .36), blur) +
    3. * gle_softBox(up, vec3(-.42, .33, -.845), vec2(.5, .22), blur);
  return mix(vec3(.08 + .88 * (room + boxes * mix(.12, 1., above))), gle_studioIrradiance(d), min(1.3 * a, 1.));
}`;

/** Its radiance, averaged over all directions. */
export const STUDIO_MEAN = 0.665;
