// GPUs clamp the size of a point, some at 63 pixels. Larger points are drawn as instances of a quad.
import { readComponent, VertexData, type ArrayAttribute, type Geometry } from '../../core/scene/geometry.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';

/** Goes first, and keeps the built-in variables of points working. */
export const POINT_QUADS_HEADER: ShaderChunk = {
  modern: true,
  varyings: ['vec2 gle_pointCoord'],
  vertexHeader: /* glsl */ `
    in vec2 gle_source;
    vec2 gle_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1); }
    #define gl_VertexID int(gle_source.x)
    #define gl_InstanceID int(gle_source.y)
    #define GLE_INDEX (gle_source.x - gle_poolStart)`,
  fragmentHeader: '#define gl_PointCoord gle_pointCoord',
};

/** Goes after the chunks that set `gl_PointSize`. */
export const POINT_QUADS: ShaderChunk = {
  vertexHeader: 'uniform vec2 gle_viewport;',
  vertexEnd: /* glsl */ `
    gle_pointCoord = vec2(gle_corner().x, 1. - gle_corner().y);
    gl_Position.xy += (2. * gle_corner() - 1.) * gl_PointSize / gle_viewport * gl_Position.w;`,
  uniforms: { gle_viewport: ({ width, height }) => [width, height] },
};

/** The geometry that draws a geometry's points with `POINT_QUADS`. */
export function toPointQuads(points: Geometry): Geometry {
  const { indices, first, count, instances = 1 } = points;
  const total = count * instances;
  // For each quad, the vertex and the instance that it stands for.
  const sources = new Float32Array(2 * total);
  for (let quad = 0; quad < total; quad++) {
    const at = first + (quad % count);
    sources[2 * quad] = indices ? indices.array[at] : at;
    sources[2 * quad + 1] = Math.floor(quad / count);
  }
  const perQuad = (attribute: ArrayAttribute): ArrayAttribute => {
    const { size, stride = size, offset = 0, divisor } = attribute;
    if (!indices && instances === 1 && !divisor)
      return { ...attribute, offset: offset + first * stride, divisor: 1 };
    const gathered = new Float32Array(total * size).map((_, i) => {
      const quad = Math.floor(i / size);
      const index = divisor ? Math.floor(sources[2 * quad + 1] / divisor) : sources[2 * quad];
      return readComponent(attribute, index, i % size);
    });
    return { data: new VertexData(gathered), size, divisor: 1 };
  };
  const attributes: Geometry['attributes'] = {
    source: { data: new VertexData(sources), size: 2, divisor: 1 },
  };
  for (const [name, attribute] of Object.entries(points.attributes))
    attributes[name] = attribute?.data ? perQuad(attribute) : attribute;
  return {
    ...points,
    mode: 'triangle-strip',
    pointSprites: true,
    attributes,
    indices: undefined,
    first: 0,
    count: 4,
    instances: total,
  };
}
