// Dots of ink on paper, as in print. Saturation adds cyan, magenta and yellow to the one ink.
uniform float u_size; // = 7 in 3..30
uniform float u_saturation; // = 0 in 0..1
uniform vec3 u_ink; // = #1d1a2b
uniform vec3 u_paper; // = #fff8ec
#include "../include/effect.glsl"

// How much of this pixel an ink covers, on a screen of dots at some angle.
float plate(float level, float angle) {
  float size = u_size * pixelRatio;
  vec2 wave = cos(turn(angle) * (uv * resolution) / size * 6.283);
  return clamp(((level - 0.5) * (1.0 + 1.6 / size) + 0.25 * (wave.x + wave.y)) * size * 0.7 + 0.5, 0.0, 1.0);
}

void main() {
  // A little softening keeps the dots round.
  vec4 value = vec4(0);
  for (float i = 0.0; i < 8.0; i++) value += texture(u_image, uv + turn(i * 2.4)[0] * sqrt(i) * 0.15 * u_size * pixelRatio / resolution) / 8.0;
  vec3 inks = clamp(1.0 - mix(vec3(luma(value)), value.rgb, u_saturation) / max(value.a, 0.001), 0.0, 1.0);
  float black = min(inks.r, min(inks.g, inks.b));
  black *= mix(1.0, black * black, u_saturation);
  inks = (inks - black) / (1.001 - black);
  inks = vec3(plate(inks.r, 0.26), plate(inks.g, 1.31), plate(inks.b, 0.0));
  color = vec4(mix(u_paper * (1.0 - 0.9 * inks), u_ink, plate(black, 0.79)), 1) * plate(value.a, 0.79);
}
