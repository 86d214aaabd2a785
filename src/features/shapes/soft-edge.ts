import type { ShaderChunk } from '../../core/scene/shader-chunk.js';

/**
 * Smooths an outline, given an earlier chunk's `float gle_cover()`: the share of the pixel that is inside. Where
 * nothing is blended, as in picking or a pass that stores data, the edge is cut instead.
 */
export const SOFT_EDGE: ShaderChunk = {
  fragmentHeader: 'uniform vec3 gle_fade;',
  fragmentEnd: /* glsl */ `
#ifndef GLE_BLENDS_EDGE
float gle_share = gle_cover();
if (gle_share <= gle_fade.z) discard;
gle_color *= 1. + gle_fade.xxxy * (gle_share - 1.);
#endif`,
  // Whether the colour fades, whether the alpha does, and the most cover that is left out.
  uniforms: {
    gle_fade: ({ blend }) => (blend === 'none' ? [0, 0, 0.49] : [+(blend === 'premultiplied'), 1]),
  },
};
