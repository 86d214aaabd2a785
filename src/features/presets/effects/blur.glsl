// A Gaussian blur, as wide as that of CSS for the same radius.
uniform float u_radius; // = 12 in 0..100
#include "../include/effect.glsl"

void main() {
  color = dither(getBlurredColor(uv));
}
