// A field of dots that swell as waves pass through it. The first colour is the background.
uniform vec4 u_colors[6]; // = #0b0b1a, #3a35c9, #a45cff, #ff7ab8, #ffe0a3
uniform float u_size; // = 16 in 6..60
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  float size = u_size * pixelRatio;
  vec2 away = (fract((uv - 0.5) * resolution / size) - 0.5) * size;
  p -= away / sqrt(resolution.x * resolution.y) / u_scale;
  float height = 0.5 + 0.5 * sin(p.x * 3.0 + p.y * 5.0 + 3.0 * noise(p * 1.5 + t * 0.1) - t * 0.7);
  height *= height * (0.8 + 0.4 * noise(p * 2.0 - t * 0.1));
  return over(pick(0), ramp(height, 1) * clamp(size * (0.06 + 0.36 * height) - length(away) + 0.5, 0.0, 1.0));
}
