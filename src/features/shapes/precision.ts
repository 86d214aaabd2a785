import { mat4 } from 'gl-matrix';
import type { Geometry } from '../../core/scene/geometry.js';
import { newMatrix, type Matrix } from '../../core/scene/matrix.js';
import type { DrawContext, ShaderChunk } from '../../core/scene/shader-chunk.js';

const product = /* @__PURE__ */ newMatrix();
const inverse = /* @__PURE__ */ newMatrix();

/** From the shape's own space to clip space, in doubles. The result is reused. */
export const toClip = ({ view, node }: DrawContext): Matrix =>
  mat4.multiply(product, view.viewProjection, node.world) as Matrix;

/** What a 32-bit float loses of a number. */
export const lowPart = (value: number): number => value - Math.fround(value);

/** The point of the shape's own space that is in the middle of the view. */
function focus(draw: DrawContext): number[] {
  const found = mat4.invert(inverse, toClip(draw));
  return [12, 13, 14].map((at) => {
    const part = inverse[at] / inverse[15];
    return found && Math.abs(part) < 1e30 ? part : 0;
  });
}

/**
 * Gives a vertex stage `gle_project(high, low)`, for a position held as the sum of two floats. It measures
 * from the middle of the view before it multiplies, so what is on screen is exact however far it is from zero.
 */
export const PRECISE: ShaderChunk = {
  modern: true,
  vertexHeader: /* glsl */ `
uniform mat4 gle_fromFocus;
uniform vec3 gle_focus, gle_focusLow;
vec4 gle_project(vec3 high, vec3 low) {
      vec3 offset = (high - gle_focus) + (low - gle_focusLow);
      // Metal's fast maths may reorder that sum, and is turned off only for a shader that calls isnan.
      return isnan(offset.x) ? vec4(offset.x) : gle_fromFocus * vec4(offset, 1);
    }`,
  uniforms: {
    gle_focus: focus,
    gle_focusLow: (draw) => focus(draw).map(lowPart),
    gle_fromFocus: (draw) => mat4.translate(product, product, focus(draw)),
  },
};

export const placing = (header: string, position: string): ShaderChunk => ({
  vertexHeader: `#define GLE_PLACES\n${header}`,
  vertexEnd: /* glsl */ `
#ifndef GLE_USER_VERTEX
gl_Position = ${position};
// What a GPU does with NaN is undefined.
if (isnan(gl_Position.w)) gl_Position = vec4(2, 2, 2, 1);
#endif`,
});

const FROM_DOUBLES = [PRECISE, placing('in vec3 gle_low;', 'gle_project(position.xyz, gle_low)')];

/** Floats have no low parts, so the focus needs none. Software GL pays at each vertex for each number of a uniform. */
function fromFloats(axes: string): ShaderChunk[] {
  const near = (draw: DrawContext): number[] =>
    focus(draw).map((part, axis) => (axes[axis] ? Math.fround(part) : 0));
  const terms = [...axes].map(
    (name, axis) => `gle_fromFocus[${axis}] * (position.${name} - gle_focus.${name}) + `,
  );
  const uniforms: ShaderChunk['uniforms'] = {
    gle_focus: near,
    gle_fromFocus: (draw) => mat4.translate(product, product, near(draw)),
  };
  return [PRECISE, { ...placing('', `${terms.join('')}gle_fromFocus[3]`), uniforms }];
}

const FROM_FLAT_FLOATS = /* @__PURE__ */ fromFloats('xy');
const FROM_FLOATS = /* @__PURE__ */ fromFloats('xyz');

/** What places the vertices of a geometry that has a `low` attribute by `PRECISE`; nothing for any other. */
export function precisionChunks(geometry: Geometry | null | undefined): readonly ShaderChunk[] | undefined {
  const { low, position } = geometry?.attributes ?? {};
  if (!low) return undefined;
  return low.data ? FROM_DOUBLES : position!.data && position!.size < 3 ? FROM_FLAT_FLOATS : FROM_FLOATS;
}
