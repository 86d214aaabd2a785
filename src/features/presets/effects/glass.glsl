// Fluted glass, whose ribs bend and frost what is behind them.
uniform float u_amount; // = 0.4 in 0..1
uniform float u_size; // = 36 in 8..120
uniform float u_radius; // = 2 in 0..20
uniform float u_angle; // = 0 in 0..180
uniform float hover; // = 1
#include "../include/effect.glsl"

// `part` runs from -1 to 1 across a rib.
vec4 rib(float part, vec2 way) {
  vec2 at = uv + way * (part + pow(abs(part), 6.0) * part * 0.6) * u_size * u_amount * hover * pixelRatio / resolution;
  vec4 value = mix(texture(u_image, at), getBlurredColor(at), hover);
  value.rgb += hover * ((value.a - value.rgb) * 0.25 * pow(0.5 - 0.5 * part, 14.0) - value.rgb * 0.22 * pow(0.5 + 0.5 * part, 5.0));
  return value;
}

void main() {
  vec2 way = turn(radians(u_angle))[0];
  float size = u_size * pixelRatio;
  float part = fract(dot((uv - 0.5) * resolution, way) / size);
  // The pixel on a seam shows some of each rib.
  color = dither(mix(rib(1.0, way), rib(part * 2.0 - 1.0, way), min(1.0, part * size + 1.0 - hover)));
}
