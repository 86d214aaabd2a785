// Rounded cells that jostle like living tissue. The first colour fills the gaps.
uniform vec4 u_colors[6]; // = #1b0f2e, #5b34d6, #e8478f, #ff9a5c, #ffe3a3
uniform float u_gap; // = 0.06 in 0..0.3
#include "../include/background.glsl"

vec2 nucleus(vec2 cell, float t) {
  return cell + 0.5 + 0.36 * sin(t * 0.4 + 6.283 * random(cell).xy);
}

vec4 paint(vec2 p, float t) {
  p *= 6.0;
  vec2 nearest = vec2(1e3);
  float level = 0.0;
  for (int i = 0; i < 9; i++) {
    vec2 cell = floor(p) + vec2(i % 3, i / 3) - 1.0;
    vec2 at = nucleus(cell, t);
    if (distance(p, at) < distance(p, nearest)) nearest = at;
  }
  // A soft minimum of the distances to the walls rounds the corners.
  for (int i = 0; i < 9; i++) {
    vec2 at = nucleus(floor(nearest) + vec2(i % 3, i / 3) - 1.0, t);
    if (distance(at, nearest) > 0.01) level += exp(16.0 * dot(p - (at + nearest) / 2.0, normalize(at - nearest)));
  }
  level = -log(level) / 16.0 - u_gap / 2.0;
  float height = 0.4 + 0.5 * noise(nearest * 0.25 + t * 0.05) + 0.2 * (p - nearest).y + 0.3 * level;
  return over(pick(0), ramp(height, 1) * clamp(level / length(dFdx(p)) + 0.5, 0.0, 1.0));
}
