// Ink curling through water, from the first colour where it is thin to the last.
uniform vec4 u_colors[6]; // = #070716, #1c2466, #5a5fd6, #f08fc0, #fff1e0
uniform float u_amount; // = 0.5 in 0..1
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  float total = 0.0;
  // Each octave carries the next along, and the last shows in the wisps that they leave.
  for (float i = 1.5; i < 20.0; i *= 1.8) {
    float swirl = noise(p * i + vec2(i, -t * 0.07 * sqrt(i)));
    p += turn(swirl * 3.5 + i)[0] * 0.22 / i;
    total += swirl / i;
  }
  float height = p.y + 0.1 - 0.35 * p.x + 0.35 * total;
  float wisps = exp(-3.0 * length(vec2(sin(height * 9.0 + total * 2.0), 0.08)));
  return ramp(u_amount * exp(-height * height * 8.0) * (1.05 + wisps + 0.5 * total), 0);
}
