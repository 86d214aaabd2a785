uniform float u_speed; // = 1 in 0..4
uniform float u_scale; // = 1 in 0.3..3

#include "common.glsl"

#include "palette.glsl"

// Puts one colour over another.
vec4 over(vec4 below, vec4 above) {
  return above + below * (1.0 - above.a);
}

// Adds light to a colour. Where there is much of it, it burns out to white.
vec4 glow(vec4 below, vec4 light) {
  return 1.0 - (1.0 - below) * exp(-light - 0.04 * light.a * light.a);
}

// `p` is 0 in the middle, and spans about 1 across a square. `t` is in seconds.
vec4 paint(vec2 p, float t);

void main() {
  color = dither(paint((uv - 0.5) * resolution / sqrt(resolution.x * resolution.y) / u_scale, time * u_speed + 9.0));
  color.rgb = min(color.rgb, color.a);
}
