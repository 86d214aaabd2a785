// The picture flows as if it were liquid.
uniform float u_amount; // = 0.5 in 0..2
uniform float u_size; // = 100 in 20..400
uniform float u_speed; // = 1 in 0..4
uniform float hover; // = 1
#include "../include/effect.glsl"

void main() {
  vec2 p = uv * resolution / pixelRatio / u_size;
  float t = time * u_speed * 0.3;
  p += 0.4 * sin(p.yx * 1.7 + t);
  vec2 shift = vec2(noise(p + t), noise(p - t + 9.0)) * u_amount * hover * u_size * 0.3 * pixelRatio / resolution;
  // The edges stay where they are, so that nothing is pulled in from outside.
  color = texture(u_image, uv + shift * (1.0 - pow(abs(uv * 2.0 - 1.0), vec2(8))));
}
