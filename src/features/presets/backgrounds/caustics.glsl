// Sunlight on the floor of a pool. The first colours are the water, and the last is the light.
uniform vec4 u_colors[6]; // = #033f73, #0a8fbd, #3fd0cf, #f2fffb
uniform float u_amount; // = 0.5 in 0..1
#include "../include/background.glsl"

// Cells that wander: 0 inside one, a half on a wall, and more where walls meet.
float wall(vec2 p, float t) {
  float nearest = 9.0;
  float total = 0.0;
  for (int i = 0; i < 9; i++) {
    vec2 cell = floor(p) + vec2(i % 3, i / 3) - 1.0;
    vec2 away = cell + 0.5 + 0.33 * sin(t + 6.283 * random(cell).xy) - p;
    nearest = min(nearest, dot(away, away));
    total += exp(-7.0 * dot(away, away));
  }
  return 1.0 - exp(-7.0 * nearest) / total;
}

vec4 paint(vec2 p, float t) {
  float height = 0.2 + 0.3 * p.y + 0.1 * noise(p * 2.0 + t * 0.1);
  // The floor recedes towards the top.
  p *= vec2(5, 7) / (1.0 - 0.5 * p.y / (1.0 + abs(p.y)));
  for (float i = 1.0; i < 3.0; i++) {
    p += 0.24 * sin(p.yx * 1.6 + t * 0.6) + 0.07 * sin(p.yx * 4.3 - t * 0.9);
    float light = wall(p, t * 0.6);
    height += u_amount * (0.7 * light + 3.0 * light * light * light) / pow(i, 1.5) * (1.0 + 0.5 * noise(p * 0.4));
    p = turn(1.0) * p * 1.5;
  }
  return ramp(height, 0);
}
