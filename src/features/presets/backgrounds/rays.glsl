// Shafts of light from above. The first colour is the background.
uniform vec4 u_colors[6]; // = #07061a, #ffd9a0, #ff7a59, #7a4dff, #2a5cff
uniform float u_amount; // = 0.5 in 0..1
uniform vec2 u_origin; // = 0.25 1.15 in -0.5..1.5
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  p -= (u_origin - 0.5) * resolution / sqrt(resolution.x * resolution.y) / u_scale;
  float reach = length(p);
  vec4 sum = pick(1) * 1.6 * exp(-reach * 5.0);
  for (float i = 3.0; i < 30.0; i *= 2.0) {
    float shaft = smoothstep(-0.3, 1.2, noise(p / reach * i + vec2(t * 0.12, i) + reach * 0.1));
    sum += ramp(reach * 0.8 + 0.1 * sin(i), 1) * (shaft + 0.05) * 11.0 * exp(-reach * 2.3) / sqrt(i);
  }
  return glow(pick(0), sum * u_amount * 2.0);
}
