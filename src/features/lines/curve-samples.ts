import { builtInProvider } from '../glsl/built-in-uniforms.js';
import { authorValueProvider } from '../glsl/author-values.js';
import type { Box } from '../../core/scene/geometry.js';
import type { SceneNode } from '../../core/scene/node.js';
import { TextureSource, dataTexture } from '../../core/scene/texture-source.js';
import { uniformsOf } from './curve-chunk.js';
import { lowPart } from '../shapes/precision.js';
import type { DrawContext, GlslType, UniformProvider, ShaderChunk } from '../../core/scene/shader-chunk.js';
import { emptyBox } from '../../core/scene/world-bounds.js';
import { compileExpression, type Expression, type Variables } from './expression.js';

const FLOAT: GlslType = { name: 'float', kind: 'float', rows: 1, columns: 1, length: 1 };
const CONSTANTS: Variables = { PI: Math.PI, TAU: 2 * Math.PI };
const TEXTURE_WIDTH = 2048;
/** The box of a curve that moves holds it at each half second of its first ten. */
const MEASURED_TIMES = Array.from({ length: 21 }, (_, i) => i / 2);

/** The table has a point halfway along each segment too, where the stroke shader looks for jumps. */
const LOADER = /* glsl */ `
uniform sampler2D gle_points;
uniform float gle_segments;
float gle_load(float index) {
  gle_along = vec2((index - 1.) / gle_segments, 0);
  int at = int(4. * clamp(index - 1., 0., gle_segments));
  ivec2 texel = ivec2(at % ${TEXTURE_WIDTH}, at / ${TEXTURE_WIDTH});
  vec4 high = texelFetch(gle_points, texel, 0);
  gle_high = high.xyz;
  gle_low = texelFetch(gle_points, texel + ivec2(1, 0), 0).xyz;
  return index > 0. && index < gle_segments + 2. ? high.w * (index + 1.) : 0.;
}`;

export const compileCoordinate = (text: string): Expression =>
  compileExpression(text, (name) => /^(t|time|PI|TAU|u_\w+)$/.test(name));

const numberFrom = (provider: UniformProvider | undefined, draw: DrawContext): number | undefined =>
  [provider?.(draw, FLOAT) as number | number[] | undefined].flat()[0];

function variablesOf(time: number, uniforms: string[], values: number[]): Variables {
  const variables: Variables = { ...CONSTANTS, time, t: 0 };
  uniforms.forEach((name, i) => (variables[name] = values[i]));
  return variables;
}

/** The middle one of a sample and its neighbours, so that one which lands on a pole does not count. */
function withoutSpike(values: number[], i: number): number {
  const own = values[i];
  // At an end of the curve, the missing neighbour is where the next two samples point.
  const neighbour = (side: number): number =>
    [values[i + side], 2 * values[i - side] - values[i - 2 * side]].find(Number.isFinite) ?? own;
  const [before, after] = [neighbour(-1), neighbour(1)];
  return Math.max(Math.min(before, own), Math.min(Math.max(before, own), after));
}

/** The constants, uniforms and time with which to measure expressions at a node: several, if they move. */
export function momentsOf(node: SceneNode, expressions: readonly string[]): Variables[] {
  const uniforms = uniformsOf(expressions);
  const outsideDrawing = { follow: (signal) => signal } as DrawContext;
  const given = uniforms.map((name) => numberFrom(authorValueProvider(node, name, FLOAT), outsideDrawing));
  const isClock = (name: string): boolean => /^u_time$/i.test(name);
  const moves = /\btime\b/.test(expressions.join()) || uniforms.some(isClock);
  return (moves ? MEASURED_TIMES : [0]).map((time) =>
    variablesOf(
      time,
      uniforms,
      uniforms.map((name, i) => given[i] ?? (isClock(name) ? time : 0)),
    ),
  );
}

/** A curve's points in doubles, on the CPU: to find where it goes, and to draw one that floats cannot place. */
export class CurveSamples {
  readonly #expressions: readonly string[];
  readonly #coordinates: Expression[];
  readonly #uniforms: string[];
  readonly #usesTime: boolean;

  /** Throws if it cannot work out one of the expressions. */
  constructor(
    expressions: readonly string[],
    readonly from: number,
    readonly to: number,
  ) {
    this.#expressions = expressions;
    this.#coordinates = expressions.map(compileCoordinate);
    this.#uniforms = uniformsOf(expressions);
    this.#usesTime = /\btime\b/.test(expressions.join());
  }

  /** The box round the curve, with the uniforms that reach a node. */
  measure(node: SceneNode): Box {
    const { min, max } = emptyBox();
    const moments = momentsOf(node, this.#expressions);
    for (const variables of moments) {
      const points = this.#sample(moments.length > 1 ? 256 : 1024, variables);
      for (let axis = 0; axis < 3; axis++) {
        const coordinates = points.map((point) => point?.[axis] ?? NaN);
        for (let i = 0; i < points.length; i++) {
          const value = withoutSpike(coordinates, i);
          if (value < min[axis]) min[axis] = value;
          if (value > max[axis]) max[axis] = value;
        }
      }
    }
    return { min, max };
  }

  /** Loads the stroke shader's points from a table, which is filled again when a uniform or the time changes. */
  part(segments: number): ShaderChunk {
    const picture = new TextureSource();
    const texture = dataTexture(picture);
    let filledFor: string | undefined;
    const provide = (draw: DrawContext): typeof texture => {
      const time = this.#usesTime ? draw.follow(draw.graph.clock).time : 0;
      const values = this.#uniforms.map(
        (name) =>
          numberFrom(authorValueProvider(draw.node, name, FLOAT) ?? builtInProvider(name, FLOAT, []), draw) ??
          0,
      );
      if (filledFor !== (filledFor = [time, values].join()))
        fill(picture, this.#sample(2 * segments, variablesOf(time, this.#uniforms, values)));
      return texture;
    };
    return { vertexHeader: LOADER, uniforms: { gle_points: provide, gle_segments: () => segments } };
  }

  /** Undefined for a point that no float can hold. */
  #sample(steps: number, variables: Variables): (number[] | undefined)[] {
    return Array.from({ length: steps + 1 }, (_, step) => {
      variables.t = this.from + ((this.to - this.from) * step) / steps;
      const point = this.#coordinates.map((coordinate) => +coordinate(variables));
      return point.every((part) => Math.abs(part) < 1e38) ? point : undefined;
    });
  }
}

/** Two texels a point: its position and whether it has one, and then the position's low part. */
function fill(picture: TextureSource, points: (number[] | undefined)[]): void {
  const width = Math.min(TEXTURE_WIDTH, 2 * points.length);
  const height = Math.ceil((2 * points.length) / width);
  const texels = new Float32Array(4 * width * height);
  points.forEach((point, i) => point && texels.set([...point, 1, ...point.map(lowPart)], 8 * i));
  picture.set([texels], width, height);
}
