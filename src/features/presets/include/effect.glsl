uniform sampler2D u_image;

#include "common.glsl"

float luma(vec4 value) {
  return dot(value.rgb, vec3(0.3, 0.59, 0.11));
}

// Reads red and blue from either side of a point. Dark text gets its fringes as if it were on white.
vec4 split(vec2 p, vec2 shift) {
  vec4 red = texture(u_image, p + shift);
  vec4 value = texture(u_image, p);
  vec4 blue = texture(u_image, p - shift);
  float alpha = max(value.a, max(red.a, blue.a));
  float paper = step(luma(red + value + blue), 0.4 * (red + value + blue).a);
  return vec4(vec3(red.r, value.g, blue.b) + paper * (alpha - vec3(red.a, value.a, blue.a)), alpha);
}
