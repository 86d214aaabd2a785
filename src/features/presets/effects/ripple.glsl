// Rings of water spread from the pointer.
uniform float u_amount; // = 0.5 in 0..1
uniform float u_size; // = 50 in 10..200
uniform float u_speed; // = 1 in 0..4
uniform float hover; // = 1
uniform vec2 mouse;
#include "../include/effect.glsl"

void main() {
  vec2 away = (uv - mouse) * resolution / pixelRatio / u_size;
  float reach = length(away);
  vec2 tilt = away / (reach + 1.0) * sin(reach * 6.283 - time * u_speed * 5.0) * exp(-reach * 0.3) * u_amount * hover;
  color = split(uv + tilt * u_size * 0.5 * pixelRatio / resolution, tilt * 2.0 * pixelRatio / resolution);
  color.rgb *= 1.0 + 0.5 * (tilt.y - tilt.x);
}
