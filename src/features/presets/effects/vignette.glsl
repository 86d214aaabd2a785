// The corners fade into a colour.
uniform float u_amount; // = 0.8 in 0..1
uniform float u_softness; // = 0.6 in 0.05..1
uniform vec4 u_tint; // = #0a0618
#include "../include/effect.glsl"

void main() {
  vec4 value = texture(u_image, uv);
  float level = smoothstep(0.55 - 0.6 * u_softness, 0.55 + 0.3 * u_softness, distance(uv, vec2(0.5)));
  color = dither(mix(value, vec4(u_tint.rgb, 1) * u_tint.a * value.a, level * u_amount));
}
