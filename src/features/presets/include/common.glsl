in vec2 uv;
out vec4 color;
uniform vec2 resolution;
uniform float time;
uniform float pixelRatio;

// Three random numbers from 0 to 1 for each whole point.
vec3 random(vec2 p) {
  uvec3 bits = uvec3(ivec2(floor(p)), 7) * 747796405u;
  bits.x += bits.y ^ bits.y >> 13 ^ bits.x >> 11;
  bits = bits.x * uvec3(362437, 521288629, 88675123);
  return vec3((bits ^ bits >> 15) * 277803737u >> 8) / 16777216.0;
}

float slope(vec2 p, vec2 cell) {
  return dot(random(cell).xy - 0.5, p - cell);
}

// Gradient noise, from about -1 to 1.
float noise(vec2 p) {
  vec2 cell = floor(p);
  vec2 part = p - cell;
  part *= part * part * (part * (part * 6.0 - 15.0) + 10.0);
  return 3.0 * mix(
    mix(slope(p, cell), slope(p, cell + vec2(1, 0)), part.x),
    mix(slope(p, cell + vec2(0, 1)), slope(p, cell + 1.0), part.x),
    part.y);
}

mat2 turn(float angle) {
  return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

// Adds under one level of noise, so that gradients show no bands.
vec4 dither(vec4 value) {
  return value + vec4(random(gl_FragCoord.xy) - 0.5, 0) * value.a / 255.0;
}
