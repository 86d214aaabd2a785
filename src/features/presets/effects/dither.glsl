// An ordered dither in a few colours, from the darkest to the lightest.
uniform vec4 u_colors[6]; // = #1a1140, #a3336f, #ff8a5c, #fff1cf
uniform float u_size; // = 2 in 1..12
#include "../include/effect.glsl"

#include "../include/palette.glsl"

void main() {
  vec2 size = max(1.0, round(u_size * pixelRatio)) / resolution;
  ivec2 cell = ivec2(uv / size);
  // An 8 by 8 Bayer matrix.
  int rank = 0;
  for (int i = 0; i < 3; i++) rank = rank * 4 + ((cell.x ^ cell.y) >> i & 1) * 2 + (cell.y >> i & 1);
  float level = (float(rank) + 0.5) / 64.0;
  vec4 value = texture(u_image, (vec2(cell) + 0.5) * size);
  color = pick(int(clamp(luma(value) / max(value.a, 0.001), 0.0, 1.0) * float(last()) + level)) * step(level, value.a);
}
