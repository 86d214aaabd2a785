import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { EMPTY } from '../shapes/plot.js';
import type { ColorScale } from './color-scale.js';
import type { Values } from './positions.js';

const IS_EMPTY = `< ${(EMPTY / 2).toExponential(1)}`;

/** The shape's own colour is replaced, but its alpha and opacity still count. */
const recolor = (value: string): string => `color = gle_mapColor(${value}) * vec4(1, 1, 1, color.a);`;

const COLORED_POINTS: ShaderChunk = {
  vertexHeader: 'in float gle_shadeBy;',
  deform: recolor('gle_shadeBy'),
  vertexEnd: `if (gle_shadeBy ${IS_EMPTY}) gl_Position = vec4(2, 2, 2, 1);`,
};

/** Mapped at each pixel, so that a segment passes through all the colours between those of its ends. */
const COLORED_LINE: ShaderChunk = { shade: recolor('gle_valuesHere().x') };

/** Passes on the colour value and the radius at both ends of a segment, whose quad reaches beyond them. */
const lineValues = (tapers: boolean): ShaderChunk => ({
  varyings: ['flat vec4 gle_values'],
  vertexHeader: /* glsl */ `
    #define GLE_TAKE_VALUES
    void gle_takeValues(int point, vec2 values) {
      ${tapers ? 'values.y = gle_mapSize(values.y) / 2.;' : ''}
      point -= gl_VertexID / 6;
      if (point == 1) gle_values.xy = values;
      if (point == 2) gle_values.zw = values;
    }
    ${tapers ? '#define gle_radius max(gle_values.y, gle_values.w)' : ''}`,
  fragmentHeader: /* glsl */ `
    vec2 gle_valuesHere() {
      vec2 span = gle_ends.zw - gle_ends.xy;
      float share = dot(gle_pixel - gle_ends.xy, span) / max(dot(span, span), 1e-9);
      return mix(gle_values.xy, gle_values.zw, clamp(share, 0., 1.));
    }
    ${tapers ? '#define gle_radius gle_valuesHere().y' : ''}`,
});

/** Gives `gle_mapSize`: the area of a point, or the width of a line, is in proportion to the value. */
function sizing({ column, origin }: Values, largest: () => number, isLine: boolean): ShaderChunk {
  return {
    vertexHeader: /* glsl */ `
      #define GLE_SIZE_BY
      uniform vec4 gle_sizing;
      float gle_mapSize(float value) {
        float share = max(0., (value - gle_sizing.x) * gle_sizing.y);
        return value ${IS_EMPTY} ? 0. : max(gle_sizing.z, gle_sizing.w * ${isLine ? 'share' : 'sqrt(share)'});
      }`,
    uniforms: {
      gle_sizing({ graph }) {
        const [min, max] = column.extent();
        const zero = column.type === 'date' ? min : Math.min(0, min);
        // The smallest stays large enough to be seen.
        const sizes = isLine ? [1, largest() * graph.pixelRatio] : [Math.min(2, largest()), largest()];
        return [zero - origin, max > zero ? 1 / (max - zero) : 0, ...sizes];
      },
    },
  };
}

/** What maps `color-by` and `size-by` on the GPU. */
export function plotChunks(
  isLine: boolean,
  scale: ColorScale | undefined,
  [colors, sizes]: readonly (Values | undefined)[],
  largest: () => number,
): ShaderChunk[] {
  const chunks: ShaderChunk[] = [];
  if (scale)
    chunks.push(
      scale.chunk(isLine ? 'fragment' : 'vertex', colors!.origin),
      isLine ? COLORED_LINE : COLORED_POINTS,
    );
  if (sizes) chunks.push(sizing(sizes, largest, isLine));
  if (isLine && chunks.length) chunks.push(lineValues(!!sizes));
  return chunks;
}
