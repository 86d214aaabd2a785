import type { ShaderChunk } from '../../core/scene/shader-chunk.js';

/** Stores depth in three bytes, which every GPU can draw into. */
export const DEPTH: ShaderChunk = {
  modern: true,
  fragmentEnd: /* glsl */ `gle_color = vec4(ivec3(gl_FragCoord.z * 16777215.) >> ivec3(16, 8, 0) & 255, 255) / 255.;`,
};

// The share of a light that reaches this pixel, by the square of a map that has its corner at `tile`. A texel's
// width in the world is `texel` times w.
const REACH = /* glsl */ `
float gle_reach(sampler2D map, mat4 toMap, float texel, float side, vec2 tile, vec3 l) {
  // Lifted until the filter cannot find the surface in its own way: mostly towards the light, which does not
  // shift the shadow.
  vec3 normal = gle_smoothNormal;
  float slope = 2.4 * length(cross(normal, l)), facing = max(dot(normal, l), .001), along = min(slope / facing, 12.);
  vec4 at = toMap * vec4(gle_fromEye.xyz, 1);
  at += toMap * vec4((l * along + normal * (.7 + slope - along * facing)) * texel * at.w, 0);
  vec3 spot = at.xyz / at.w * .5 + .5;
  if (at.w < 0. || max(abs(at.x), abs(at.y)) > at.w) return 1.;
  vec2 size = vec2(textureSize(map, 0)), center = (spot.xy + tile) * side, corner = floor(center - 1.5) + .5;
  float lit = 0.;
  for (int i = 0; i < 16; i++) {
    vec2 tap = corner + vec2(i & 3, i >> 2), weight = 2. - abs(tap - center);
    float depth = dot(textureLod(map, tap / size, 0.).rgb, vec3(65536, 256, 1) / 65793.);
    lit += step(min(spot.z, .99999), depth) * weight.x * weight.y;
  }
  return lit / 16.;
}`;

// A point light's map has a square for each face of a cube: x, y and z across, and the negative ones above.
// `faceView` in shadow-view.ts makes the same turn.
const pickFace = (shadow: number): string => /* glsl */ `
  vec3 far = abs(l);
  int axis = far.x >= max(far.y, far.z) ? 0 : far.y >= far.z ? 1 : 2;
  float back = sign(l[axis]);
  mat4 view = mat4(0);
  view[(axis + 1) % 3].x = view[axis].z = back;
  view[(axis + 2) % 3].y = 1.;
  view[3] = vec4(mat3(view) * gle_shadowFrom${shadow}, 1);
  toMap *= view;
  tile = vec2(axis, back > 0.);`;

/** Defines `gle_reach0(l)` and so on, given whether each light is a point. */
export const shadowCode = (points: readonly boolean[]): string =>
  REACH +
  points
    .map(
      (point, shadow) => /* glsl */ `
uniform sampler2D gle_shadow${shadow};
uniform mat4 gle_toShadow${shadow};
uniform vec2 gle_shadowSize${shadow};
uniform vec3 gle_shadowFrom${shadow};
float gle_reach${shadow}(vec3 l) {
  mat4 toMap = gle_toShadow${shadow};
  vec2 tile = vec2(0);
  ${point ? pickFace(shadow) : ''}
  return gle_reach(gle_shadow${shadow}, toMap, gle_shadowSize${shadow}.x, gle_shadowSize${shadow}.y, tile, l);
}`,
    )
    .join('');
