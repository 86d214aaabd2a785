// Layers of rolling hills, each shading the one behind.
uniform vec4 u_colors[6]; // = #ffe3c2, #ff9a76, #f2527d, #7b2d9e, #1d1452
uniform float u_amount; // = 0.5 in 0..1
uniform float u_count; // = 8 in 2..16
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  vec4 sum = pick(0);
  for (float i = 1.0; i <= u_count; i++) {
    float height = p.y / sqrt(resolution.y / resolution.x) - 0.46 + 0.86 * i / u_count
      + u_amount * (0.15 * sin(p.x * 3.0 + i * 0.8 + t * 0.3) + 0.06 * sin(p.x * 6.5 - i * 1.9 - t * 0.4));
    sum = mix(sum, ramp(i / u_count + 0.1, 0) * vec4(0.6, 0.4, 0.5, 1), 0.26 * exp(-abs(height) * 22.0));
    sum = mix(sum, ramp((i - height * 4.0) / (u_count + 1.0), 0), clamp(0.5 - height / fwidth(height), 0.0, 1.0));
  }
  return sum;
}
