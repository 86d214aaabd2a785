// Red and blue slip apart, more so towards the edges, as through a cheap lens.
uniform float u_amount; // = 4 in 0..30
uniform float u_angle; // = 0 in 0..360
uniform float hover; // = 1
#include "../include/effect.glsl"

void main() {
  vec2 shift = (turn(radians(u_angle))[0] * (0.5 + length(uv - 0.5))) * u_amount * hover * pixelRatio / resolution;
  color = split(uv, shift);
}
