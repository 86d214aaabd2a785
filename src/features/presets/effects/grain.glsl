// Film grain, which is strongest in the middle tones.
uniform float u_amount; // = 0.5 in 0..1
uniform float u_size; // = 1.5 in 1..5
uniform float u_speed; // = 1 in 0..2
#include "../include/effect.glsl"

void main() {
  vec2 p = uv * resolution / pixelRatio / u_size + random(vec2(time * u_speed * 24.0)).xy * 999.0;
  color = texture(u_image, uv);
  float level = min(luma(color), 1.0);
  color.rgb += (noise(turn(1.0) * p) + noise(p * 0.6) * 0.5) * u_amount * (0.08 + level * (1.0 - level)) * color.a;
}
