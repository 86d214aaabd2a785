// Curtains of light in a night sky. The first colour is the sky.
uniform vec4 u_colors[6]; // = #040a1e, #2bffa8, #1fb6e8, #8a4dff, #ff4da6
uniform float u_amount; // = 0.5 in 0..1
#include "../include/background.glsl"

vec4 paint(vec2 p, float t) {
  vec4 sum = vec4(0);
  for (float i = 1.0; i < 4.0; i++) {
    // Rays lean towards a point high above.
    float along = p.x / (1.0 - 0.25 * p.y) * (0.7 + 0.3 * i) + i * 7.0;
    float fold = noise(vec2(along * 1.2, t * 0.1));
    float height = p.y + 0.14 * i - 0.17 - 0.2 * fold - 0.14 * p.x * cos(i * 2.0);
    along += 0.3 * noise(vec2(along * 3.0, t * 0.15));
    float rays = 0.6 + 0.25 * noise(vec2(along * 14.0, t * 0.5)) + 0.14 * noise(vec2(along * 55.0, t));
    float curtain = smoothstep(-0.02, 0.04, height) * exp(-max(height, 0.0) * 4.5 / rays) * rays;
    sum += ramp(height * 2.0, 1) * (curtain * 7.0 + 0.5 * exp(-abs(height) * 6.0)) * u_amount / i
      * smoothstep(-0.8, 0.7, noise(vec2(along * 0.8 - t * 0.05, i * 3.3)));
  }
  return glow(pick(0), sum);
}
