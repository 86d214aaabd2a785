// Bright parts glow. With a threshold of 1, only light above white does.
uniform float u_strength; // = 1.5 in 0..4
uniform float u_radius; // = 48 in 2..300
uniform float u_threshold; // = 0.65 in 0..1.5
#include "../include/effect.glsl"

void main() {
  vec4 value = texture(u_image, uv);
  // Over a clear background, the glow dies away before the edge of the picture would cut it off.
  vec2 edge = min(min(uv, 1.0 - uv) * resolution / pixelRatio / max(u_radius, 1.0), 1.0);
  vec3 glow = getBloomColor(uv).rgb * u_strength * mix(edge.x * edge.x * edge.y * edge.y, 1.0, min(value.a, 1.0));
  vec3 light = sqrt(value.rgb * value.rgb + glow);
  color = dither(vec4(light, min(1.0, max(max(value.a, light.r), max(light.g, light.b)))));
}
