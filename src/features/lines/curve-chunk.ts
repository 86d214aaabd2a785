import type { ShaderChunk } from '../../core/scene/shader-chunk.js';

/** Has the stroke shader look between points for jumps. It goes before that shader's chunks. */
export const SAMPLED: ShaderChunk = { vertexHeader: '#define GLE_SAMPLED' };

/** The names by which an expression takes a uniform, which is declared for it as a float. */
export const uniformsOf = (expressions: readonly string[]): string[] => [
  ...new Set(expressions.join().match(/\bu_\w+/g)),
];

/** A name, which is left as it is, or a number. */
const WORD = /[a-z_]\w*|\[\s*\d+\s*\]|[\d.]+(e[-+]?\d+)?/gi;

/** GLSL refuses `2 * t`, which is how everyone writes it. */
export const toFloatCode = (text: string): string =>
  `float(${text.replace(WORD, (word) => (/^\d+$/.test(word) ? `${word}.` : word))})`;

/** Declares the clock, as `gle_time`, and the uniforms that some expressions take. */
export const inputsChunk = (expressions: readonly string[]): ShaderChunk => ({
  vertexHeader: ['gle_time', ...uniformsOf(expressions)].map((name) => `uniform float ${name};`).join(''),
  uniforms: { gle_time: (draw) => draw.follow(draw.graph.clock).time },
});

/**
 * Loads the stroke shader's points from three GLSL expressions of `t` and `time`. `range` is the first
 * and last `t`, and the number of steps between them.
 */
export function curveChunk(expressions: readonly string[], range: number[]): ShaderChunk {
  const code = expressions.map(toFloatCode);
  const inputs = inputsChunk(expressions);
  return {
    vertexHeader: /* glsl */ `
${inputs.vertexHeader}
uniform vec3 gle_range;
float gle_load(float index) {
  const float PI = radians(180.), TAU = 2. * PI;
  gle_along = vec2((index - 1.) / gle_range.z, 0);
  float t = mix(gle_range.x, gle_range.y, gle_along.x);
  ${/\btime\b/.test(code.join()) ? 'float time = gle_time;' : ''}
  gle_high = vec3(${code.join()});
  gle_low = vec3(0);
  // By its bits, since compilers may assume that no number is NaN.
  bool finite = all(lessThan(floatBitsToUint(gle_high) << 1, uvec3(0xFF000000u)));
  return finite && index > 0. && index < gle_range.z + 2. ? index + 1. : 0.;
}`,
    uniforms: { ...inputs.uniforms, gle_range: () => range },
  };
}
