// Blending into 8 bits stops changing a pixel once a step is under half a level, so faint shapes never add up to
// their colour. A pass with many of them is drawn in half floats.
import type { Geometry } from '../scene/geometry.js';
import type { ShaderChunk } from '../scene/shader-chunk.js';

/** How many times a shape may paint one pixel. */
export const overlapOf = ({ mode, count, instances = 1 }: Geometry): number =>
  (mode === 'points' ? count : 1) * instances;

/**
 * Half floats stall too, below an alpha of about 1/64. Such a fragment is drawn at that alpha or not at all, by
 * chance, which has the same mean.
 */
export const STOCHASTIC_ALPHA: ShaderChunk = {
  phase: 'output',
  batchable: true,
  modern: true,
  varyings: ['flat float gle_seed'],
  vertexEnd: 'gle_seed = float((gl_VertexID + 7919 * (gl_InstanceID + int(gle_row))) % 1000003);',
  fragmentEnd: /* glsl */ `
    if (gle_color.a < 1. / 64.) {
      highp uint gle_hash = uint(gle_seed) * 2654435761u ^ uint(gl_FragCoord.x) * 73856093u ^ uint(gl_FragCoord.y) * 19349663u;
      gle_hash = (gle_hash ^ gle_hash >> 15) * 2246822519u;
      gle_color.a = float(gle_hash >> 8) / 16777216. < gle_color.a * 64. ? 1. / 64. : 0.;
    }`,
};
