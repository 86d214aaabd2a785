// Pools of colour that drift and fold into one another.
uniform vec4 u_colors[6]; // = #3b1fd1, #ff4f93, #ffb86b, #c76bff, #52b8ff
uniform float u_amount; // = 0.5 in 0..1
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  // Each wave shears the picture along another direction, which folds the pools and never tears them.
  for (float i = 1.0; i < 5.0; i++) {
    vec2 way = turn(i * 2.0)[0];
    p += vec2(-way.y, way.x) * u_amount * 0.5 / (0.6 + 0.5 * i) * sin(dot(p, way) * (3.2 + i) + t * (0.12 + 0.04 * i) + i * 4.0);
  }
  float total = 0.0;
  vec4 sum = vec4(0);
  for (int i = 0; i <= last(); i++) {
    float angle = 6.283 * float(i) / float(last() + 1);
    vec2 away = p - vec2(0.55, 0.42) * sin(vec2(1.57, 0) + angle + t * 0.08) - 0.16 * sin(t * vec2(0.23, 0.31) + angle * 3.0);
    float weight = pow(dot(away, away) + 0.12, -2.3);
    // Squares mix as light does, with no muddy seam.
    sum += weight * pick(i) * pick(i);
    total += weight;
  }
  return sqrt(sum / total);
}
