/** sRGB's transfer function and its inverse. Guarded, since a model's material may have declared them. */
export const COLOR_SPACES = /* glsl */ `
#ifndef GLE_COLOR_SPACES
#define GLE_COLOR_SPACES
vec3 gle_toLinear(vec3 c) {
  return mix(pow(abs(c + .055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(.04045)));
}
vec3 gle_toSrgb(vec3 c) {
  return mix(1.055 * pow(abs(c), vec3(1. / 2.4)) - .055, c * 12.92, lessThan(c, vec3(.0031308)));
}
#endif
`;

export const toLinear = (part: number): number =>
  part < 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;

export const toSrgb = (part: number): number =>
  part < 0.0031308 ? part * 12.92 : 1.055 * part ** (1 / 2.4) - 0.055;
