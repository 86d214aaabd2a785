// Stars drifting before a nebula. The first colour is the sky.
uniform vec4 u_colors[6]; // = #03030f, #1638c9, #8a2be2, #ff3d9a, #ffc48a
uniform float u_amount; // = 0.5 in 0..1
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  float total = 0.0;
  vec4 sum = vec4(0);
  for (float i = 1.0; i < 20.0; i *= 2.0) {
    vec2 at = turn(i) * (p + t * 0.01 / i) * i;
    total += noise(at * 2.0 + total * 0.4) / pow(i, 0.8);
    // One star in each cell. The nearer layers have fewer and brighter ones.
    vec3 seed = random(at * 5.0 + 99.0);
    float reach = length(fract(at * 5.0) - 0.2 - 0.6 * seed.xy);
    float size = reach / i * 150.0;
    sum += (1.0 + pick(last())) * pow(seed.z, 5.0) * (1.0 + 0.5 * sin(t * 2.0 + seed.x * 40.0))
      * max(0.0, 1.0 - reach * 5.0) / (0.03 * i * i + size * size * 2.0);
  }
  float height = p.y * 3.0 - p.x * 1.3 + 0.35 * total;
  float cloud = exp(-height * height) * (0.6 + 0.25 * total);
  return glow(pick(0), sum + ramp(cloud * cloud, 1) * cloud * (1.0 + cloud * cloud) * u_amount * 2.4);
}
