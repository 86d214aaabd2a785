import type { SceneNode } from '../../core/scene/node.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { inputsChunk, toFloatCode } from '../lines/curve-chunk.js';
import { momentsOf } from '../lines/curve-samples.js';
import { compileExpression } from '../lines/expression.js';
import { evenAxis, rangeOf } from './grid.js';

/** Raises a flat mesh to the heights that an expression gives. `step` is the distance between its vertices. */
export function heightChunk(expression: string, step: number[]): ShaderChunk {
  const { vertexHeader, uniforms } = inputsChunk([expression]);
  return {
    modern: true,
    varyings: ['float gle_hole'],
    vertexHeader: /* glsl */ `
      ${vertexHeader}
      uniform vec2 gle_step;
      float gle_heightAt(vec2 gle_point) {
        const float PI = radians(180.), TAU = 2. * PI;
        float x = gle_point.x, y = gle_point.y;
        ${/\btime\b/.test(expression) ? 'float time = gle_time;' : ''}
        return ${toFloatCode(expression)};
      }
      // By its bits, since compilers may assume that no number is NaN.
      bool gle_isFinite(float value) { return floatBitsToUint(value) << 1 < 0xFF000000u; }
      float gle_slopeAt(vec2 point, vec2 step) {
        float slope = (gle_heightAt(point + step) - gle_heightAt(point - step)) / (2. * (step.x + step.y));
        return gle_isFinite(slope) ? slope : 0.;
      }`,
    deform: /* glsl */ `
      position.z = gle_heightAt(position.xy);
      gle_hole = float(!gle_isFinite(position.z));
      if (gle_hole > 0.) position.z = 0.;
      normal = normalize(vec3(-gle_slopeAt(position.xy, vec2(gle_step.x, 0)), -gle_slopeAt(position.xy, vec2(0, gle_step.y)), 1));`,
    fragmentEnd: 'if (gle_hole > 0.) discard;',
    uniforms: { ...uniforms, gle_step: () => step },
  };
}

/** The range of an expression's values over some bounds, worked out on the CPU. It is -1 to 1 if that cannot be done. */
export function measureHeights(expression: string, bounds: number[], node: SceneNode): number[] {
  const heights: number[] = [];
  try {
    const heightOf = compileExpression(expression, (name) => /^([xy]|time|PI|TAU|u_\w+)$/.test(name));
    const moments = momentsOf(node, [expression]);
    const [xs, ys] = [0, 1].map(
      (axis) => evenAxis(moments.length > 1 ? 25 : 65, bounds[axis], bounds[axis + 2], 0).centers,
    );
    for (const variables of moments)
      for (variables.y of ys) for (variables.x of xs) heights.push(+heightOf(variables));
  } catch {
    // The GPU knows more of GLSL, and reports what is really wrong.
  }
  const range = rangeOf(heights.filter((height) => Math.abs(height) < 1e38));
  return range[0] <= range[1] ? range : [-1, 1, 1e-3];
}
