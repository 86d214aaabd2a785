// The contour lines of a shifting landscape. The first colour is the background.
uniform vec4 u_colors[6]; // = #0a1230, #2b5cff, #2fc4e8, #7af0c8, #fff0a8
uniform float u_count; // = 32 in 4..60
uniform float u_size; // = 1.2 in 0.5..6
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  p += 0.12 * sin(p.yx * 4.0 + t * 0.1);
  float height = 0.5 + 0.45 * noise(p * 1.7 + t * 0.02) + 0.14 * noise(turn(1.0) * p * 3.6 - t * 0.04);
  float level = height * u_count;
  // As on a map, every fifth line is heavier.
  float size = u_size * pixelRatio * (mod(round(level), 5.0) < 0.5 ? 1.0 : 0.45);
  float line = clamp(size + 0.5 - abs(level - round(level)) / length(vec2(dFdx(level), dFdy(level))), 0.0, 1.0);
  return over(pick(0), ramp(height, 1) * mix(0.3 * pow(max(floor(level), 0.0) / u_count, 2.0), 1.0, line));
}
