import type { ShaderPart } from '../shader-part.js';

/** Sizes points by their `pointSize` attribute, in CSS pixels, and makes them round if `gle_round` is 1. */
export const DOTS: ShaderPart = {
  // The width of a round point's square, and how much a point smaller than a pixel fades.
  varyings: ['vec2 gle_disc'],
  vertexHeader: /* glsl */ `
uniform float gle_round, gle_ratio;
#ifdef GLE_USER_VERTEX
in float gle_pointSize;
#endif`,
  vertexEnd: /* glsl */ `
#ifdef GLE_USER_SIZE
float gle_across = gl_PointSize;
#else
float gle_across = gle_pointSize * gle_ratio;
#endif
// Half a pixel more on each side holds the soft edge.
float gle_square = max(gle_across, 1.) + gle_round;
gl_PointSize = gle_square;
gle_disc = vec2(gle_square * gle_round, min(gle_across, 1.));`,
  fragmentHeader: /* glsl */ `
float gle_cover() {
  float cover = gle_disc.x > 0. ? min(gle_disc.x * (.5 - length(gl_PointCoord - .5)), 1.) : 1.;
  // With a cut edge, the smallest points must still have a pixel.
  return gle_fade.z > 0. && gle_disc.y > 0. ? cover + (gle_disc.x < 2.5 ? .21 : 0.) : cover * gle_disc.y;
}`,
  uniforms: { gle_ratio: ({ stage }) => stage.pixelRatio },
};

/** Leaves the size to an author's vertex shader that sets it. */
export const USER_SIZE: ShaderPart = { vertexHeader: '#define GLE_USER_SIZE' };
