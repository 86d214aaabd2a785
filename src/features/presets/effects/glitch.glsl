// Bursts of torn lines and split colour, as from a bad signal.
uniform float u_amount; // = 0.5 in 0..1
uniform float u_speed; // = 1 in 0..4
uniform float hover; // = 1
#include "../include/effect.glsl"

void main() {
  vec2 p = uv * resolution / pixelRatio;
  float t = floor(time * u_speed * 10.0);
  float burst = u_amount * hover * (0.6 + 0.8 * abs(noise(vec2(t * 0.15, 0.5))));
  float shift = 0.0;
  for (float size = 3.0; size < 60.0; size *= 4.0) {
    vec3 seed = random(floor(p / vec2(size * 9.0 + 150.0, size)) + t * vec2(7, 31));
    shift += step(seed.z, burst * 0.35) * (seed.x - 0.5) * (size + 40.0);
  }
  vec2 unit = vec2(burst * pixelRatio / resolution.x, 0);
  color = split(uv + shift * unit * 1.5, (5.0 + shift * 0.5) * unit);
  color.rgb *= 1.0 - 0.2 * burst * step(0.5, fract(p.y / 4.0));
}
