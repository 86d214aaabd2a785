// Glossy drops that merge and part. The first colour is the background.
uniform vec4 u_colors[6]; // = #fff3e8, #ffb13d, #ff6a4d, #ff4f9a, #9a5cff
uniform float u_count; // = 10 in 2..20
uniform float u_size; // = 0.5 in 0.2..1
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  float total = 1e-9;
  vec2 tilt = vec2(0);
  vec4 sum = vec4(0);
  for (float i = 0.0; i < u_count; i++) {
    vec3 seed = random(vec2(i, 3));
    vec2 away = p - sin(t * (0.1 + 0.2 * seed.xy) + i * vec2(2.4, 4.1)) * 0.4 * resolution / sqrt(resolution.x * resolution.y);
    away /= u_size * (0.12 + 0.16 * seed.z);
    float weight = 5.0 / pow(1.0 + dot(away, away), 2.0);
    sum += ramp(i / u_count, 1) * weight;
    tilt += away * weight * sqrt(weight);
    total += weight;
  }
  float light = dot(normalize(vec3(tilt / total / total, 0.5 * sqrt(max(total - 1.0, 0.0) / total) + 0.02)), vec3(-0.36, 0.48, 0.8));
  sum /= total;
  vec4 drop = vec4(sum.a * pow(sum.rgb / max(sum.a, 0.001), vec3(1.5 - 0.65 * light)) + sum.a * 0.5 * pow(max(light, 0.0), 30.0), sum.a);
  return over(over(pick(0), sum * 0.3 * min(total, 1.0)), drop * clamp((total - 1.0) / fwidth(total), 0.0, 1.0));
}
