// Square tiles, each with the mean colour of what it covers.
uniform float u_size; // = 12 in 2..60
uniform float hover; // = 1
#include "../include/effect.glsl"

void main() {
  vec2 size = max(1.0, round(u_size * pixelRatio * hover)) / resolution;
  // Tiles count from the whole pixel nearest to the middle.
  vec2 middle = floor(resolution / 2.0) / resolution;
  vec2 cell = floor((uv - middle) / size);
  color = vec4(0);
  for (int i = 0; i < 16; i++) color += texture(u_image, middle + (cell + (vec2(i % 4, i / 4) + 0.5) / 4.0) * size) / 16.0;
}
