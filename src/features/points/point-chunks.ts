import { readComponent } from '../../core/scene/geometry.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';

/** Sizes points by their `pointSize` attribute, in CSS pixels. */
export const SIZED: ShaderChunk = {
  vertexHeader: /* glsl */ `
uniform float gle_ratio;
#ifdef GLE_USER_VERTEX
in float gle_pointSize;
#endif`,
  vertexEnd: /* glsl */ `
#ifdef GLE_USER_SIZE
float gle_across = gl_PointSize;
#elif defined(GLE_SIZE_BY)
float gle_across = gle_mapSize(gle_pointSize) * gle_ratio;
#else
float gle_across = gle_pointSize * gle_ratio;
#endif
gl_PointSize = max(gle_across, 1.);
if (!(gle_across > 0.)) gl_Position = vec4(2, 2, 2, 1);`,
  uniforms: { gle_ratio: ({ graph }) => graph.pixelRatio },
};

/** In place of `SIZED` for squares of one size above zero, which saves the arithmetic for each of a million points. */
export const ONE_SIZE: ShaderChunk = {
  vertexHeader: 'uniform float gle_side;',
  vertexEnd: 'gl_PointSize = gle_side;',
  uniforms: {
    gle_side: ({ node, graph }) =>
      Math.max(1, readComponent(node.shape!.geometry!.attributes.pointSize!, 0, 0) * graph.pixelRatio),
  },
};

/** Goes before `SIZED`, and leaves the size to an author's vertex shader that sets it. */
export const USER_SIZE: ShaderChunk = { vertexHeader: '#define GLE_USER_SIZE' };

/** Goes after `SIZED` and `SOFT_EDGE`. Half a pixel more on each side holds the edge. */
export const ROUND: ShaderChunk = {
  varyings: ['float gle_diameter'],
  vertexEnd: /* glsl */ `
gle_diameter = gle_across;
gl_PointSize = max(gle_across, 1.) + 1.;`,
  fragmentHeader: /* glsl */ `
float gle_cover() {
  float cover = min((max(gle_diameter, 1.) + 1.) * (.5 - length(gl_PointCoord - .5)), 1.);
  // A point smaller than a pixel fades; or, where edges are cut, still takes the pixel that it is in.
  return gle_fade.z > 0. ? cover + (gle_diameter < 1.5 ? .21 : 0.) : cover * min(gle_diameter, 1.);
}`,
};

/**
 * Takes over from `SOFT_EDGE` where a clear pixel leaves no mark, and so need not be discarded, which is slow. Its
 * phase keeps it out of picking.
 */
export const BLENDED_ROUND: ShaderChunk = {
  phase: 'output',
  fragmentHeader: '#define GLE_BLENDS_EDGE',
  fragmentEnd: /* glsl */ `
gle_color.a *= clamp((max(gle_diameter, 1.) + 1.) * (.5 - length(gl_PointCoord - .5)), 0., 1.) * min(gle_diameter, 1.);`,
};
