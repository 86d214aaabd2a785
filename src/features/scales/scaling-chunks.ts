import { mat4, vec3 } from 'gl-matrix';
import { IDENTITY, newMatrix } from '../../core/scene/matrix.js';
import type { DrawContext, ShaderChunk } from '../../core/scene/shader-chunk.js';
import type { PassMaterialHook } from '../../core/scene/shape.js';
import { lowPart, placing, PRECISE, precisionChunks } from '../shapes/precision.js';
import { unscaled } from './extent.js';
import type { PassScales } from './pass-scales.js';

/**
 * Takes the place of `PRECISE`. It too measures from the middle of the view, the focus, and takes the logarithm
 * of a value near the focus from their difference, so that a timestamp keeps its digits.
 */
const header = (logs: boolean[]): string => /* glsl */ `
  uniform mat4 gle_scaling[4];
  #define gle_toData gle_scaling[0]
  #define gle_fromScaled gle_scaling[1]
  #define gle_ownFocus gle_scaling[2][0].xyz
  #define gle_ownFocusLow gle_scaling[2][1].xyz
  #define gle_dataFocus gle_scaling[2][2].xyz
  #define gle_focusError gle_scaling[2][3].xyz
  #define gle_scaledFocus gle_scaling[3][0].xyz
  #define gle_slope gle_scaling[3][1].xyz
  const bvec3 gle_logs = bvec3(${logs});
  vec3 gle_data(vec3 own) { return (gle_toData * vec4(own, 1)).xyz; }
  #ifndef GLE_USER_VERTEX
  #define GLE_OFF_SCALE(own) any(lessThanEqual(mix(vec3(1), gle_data(own), gle_logs), vec3(0)))
  #endif
  vec3 gle_scale(vec3 high, vec3 low) {
    vec3 offset = mat3(gle_toData) * ((high - gle_ownFocus) + (low - gle_ownFocusLow)) + gle_focusError;
    vec3 s = offset / (2. * gle_dataFocus + offset), square = s * s;
    vec3 near = s * (2. + square * (2. / 3. + square * .4));
    // Zero and less go far off the low end, so a filled shape that starts at zero reaches the plot's edge.
    vec3 far = log(max(gle_data(high) / gle_dataFocus, 1e-37));
    return isnan(offset.x) ? offset : mix(offset, mix(far, near, lessThan(square, vec3(.01))), gle_logs);
  }
  vec4 gle_project(vec3 high, vec3 low) { return gle_fromScaled * vec4(gle_scale(high, low), 1); }
  #ifdef GLE_USER_VERTEX
  uniform mat4 gle_unview;
  vec4 gle_rescale(vec4 clip) {
    vec4 point = gle_unview * clip;
    return gle_project(point.xyz / point.w, vec3(0));
  }
  #endif`;

/** The columns of `gle_scaling`, as the header names them. */
function scalingValues({ pass, view }: DrawContext, toData: number[]): number[] {
  const scales = pass.scales as PassScales;
  const scaledFocus = pass.view.focus;
  const dataFocus = scales.invert(scaledFocus);
  const ownFocus = vec3.transformMat4([], dataFocus, mat4.invert([], toData) ?? IDENTITY) as number[];
  const reached = vec3.transformMat4([], ownFocus, toData);
  const slope = scales.axes.map(({ log, factor }) => (log ? factor / Math.LN10 : factor));
  const fromScaled = mat4.translate(newMatrix(), view.viewProjection, scaledFocus);
  const error = vec3.subtract([], reached, dataFocus);
  const vectors = [ownFocus, ownFocus.map(lowPart), dataFocus, error, scaledFocus, slope];
  return [
    ...toData,
    ...mat4.scale(fromScaled, fromScaled, slope),
    ...vectors.flatMap((vector) => [...vector, 0]),
  ];
}

const FROM_DOUBLES = placing('in vec3 gle_low;', 'gle_project(position.xyz, gle_low)');
const FROM_FLOATS = placing('', 'gle_project(position.xyz / position.w, vec3(0))');

/** Lighting reads `model` and `position`, and must see a shape as the camera does. */
const FOR_LIGHTING: ShaderChunk = {
  phase: 'projection',
  vertexEnd: /* glsl */ `
    #if defined GLE_NORMALS && !defined GLE_USER_VERTEX && !defined GLE_USER_FRAGMENT
    vec3 gle_stretch = gle_slope / mix(vec3(1), gle_data(position.xyz), gle_logs);
    // Only its shape matters to normals, and its size may be too small for floats to square.
    gle_stretch /= exp(dot(log(gle_stretch), vec3(1. / 3.)));
    for (int i = 0; i < 3; i++) model[i].xyz *= gle_stretch;
    model[3].xyz = gle_scaledFocus + gle_slope * gle_scale(position.xyz, vec3(0));
    position = vec4(0, 0, 0, 1);
    #endif`,
};

function createHook(logs: boolean[]): PassMaterialHook {
  const common = { modern: true, vertexHeader: header(logs) };
  const builtIn: ShaderChunk = {
    ...common,
    uniforms: { gle_scaling: (draw) => scalingValues(draw, draw.node.world) },
  };
  // An author's shader knows only matrices, so its result is taken back to data units and scaled from there.
  const authored: ShaderChunk = {
    ...common,
    key: 'rescale',
    rewrite: (code) => code.replace(/gle_outer ?\* ?gl_Position/g, 'gle_rescale($&)'),
    uniforms: {
      gle_scaling: (draw) => scalingValues(draw, IDENTITY),
      gle_unview: ({ view }) => mat4.invert([], view.viewProjection) ?? undefined,
    },
  };
  return (draft, { shape }) => {
    const { geometry, fullscreen } = shape!;
    if (fullscreen || unscaled.has(shape!)) return;
    const replaced = precisionChunks(geometry) ?? [PRECISE];
    draft.chunks = [
      draft.vertex ? authored : builtIn,
      geometry!.attributes.low?.data ? FROM_DOUBLES : FROM_FLOATS,
      ...draft.chunks.filter((chunk) => !replaced.includes(chunk)),
      FOR_LIGHTING,
    ];
  };
}

const hooks: Record<string, PassMaterialHook> = {};

/** Has every shape of a pass placed through its scales. `logs` tells which axes are logarithmic. */
export const scalingHook = (logs: boolean[]): PassMaterialHook => (hooks[`${logs}`] ??= createHook(logs));
