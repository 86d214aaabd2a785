// Folds of satin, from the first colour in the shadows to the last in the highlights.
uniform vec4 u_colors[6]; // = #1a0526, #6b1457, #d6386f, #ff9e80, #fff0dc
uniform float u_amount; // = 0.5 in 0..1
#include "../include/background.glsl"

float cloth(vec2 p, float t) {
  p = turn(-0.6) * p * 3.0;
  for (float i = 1.0; i < 4.0; i++) p.y += sin(p.x * 0.55 * i + p.y * 0.2 + t * 0.17 + i * 2.0) * 0.5 / i;
  return sin(p.y * 5.0 + sin(p.y * 3.3 + p.x * 1.2 - t * 0.2) * 1.1) * (1.0 + 0.5 * sin(p.x * 1.3 + p.y * 2.0));
}

vec4 paint(vec2 p, float t) {
  float height = cloth(p, t);
  vec2 tilt = height - vec2(cloth(p + vec2(0.002, 0), t), cloth(p + vec2(0, 0.002), t));
  vec3 normal = normalize(vec3(tilt * u_amount * 60.0, 1));
  float light = 0.5 + 0.5 * dot(normal, vec3(-0.36, 0.48, 0.8));
  return ramp(0.06 + 0.06 * height + 0.5 * pow(light, 4.0) + 0.36 * pow(light, 36.0), 0);
}
