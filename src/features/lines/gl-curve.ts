import { curveChunk, SAMPLED } from './curve-chunk.js';
import { CAPS, StrokeStyle, type Cap } from './stroke-style.js';
import { strokeGeometry } from './polyline.js';
import type { ShaderChunk } from '../../core/scene/shader-chunk.js';
import { emptyBox } from '../../core/scene/world-bounds.js';
import { integerIn, keyword, parseNumber } from '../../core/values/scalars.js';
import { attribute } from '../../core/dom/attribute.js';
import { GlShape } from '../../core/dom/shape.js';
import { compileCoordinate, CurveSamples } from './curve-samples.js';
import { parseExpression } from './expression.js';
import { makeStroke, parseWidth } from './stroking.js';

// How far from zero `t` may be, in lengths of its range, before floats lose a tenth of a pixel, and then a few.
const FAR = 1000;
const TOO_FAR = 30_000;
/** A number in an expression from which a float has few digits left for what is added to it. */
const LARGE_NUMBER = 1e5;
/** Keeps a frame of a curve that is worked out on the CPU short. */
const MAX_SAMPLED_SEGMENTS = 16_384;

const hasLargeNumber = (expression: string): boolean =>
  !!expression.match(/\b\d[\d.]*(e\+?\d+)?/gi)?.some((number) => +number >= LARGE_NUMBER);

function errorIn(expression: string): Error | undefined {
  try {
    return void compileCoordinate(expression);
  } catch (error) {
    return error as Error;
  }
}

/**
 * A line through the points that three GLSL expressions give as `t` runs over a range. They may use `time`,
 * `PI`, `TAU`, and any float uniform whose name starts with `u_`. It breaks at poles and where it is NaN.
 *
 * @tag gl-curve
 */
export class GlCurve extends GlShape {
  /** The expression for x. */
  @attribute(parseExpression, 't') x!: string;
  /** The expression for y. */
  @attribute(parseExpression, '0') y!: string;
  /** The expression for z. */
  @attribute(parseExpression, '0') z!: string;
  /** The first value of `t`. */
  @attribute(parseNumber, 0) from!: number;
  /** The last value of `t`. */
  @attribute(parseNumber, 1) to!: number;
  /** How many straight pieces make the curve. */
  @attribute(integerIn(1, 1_000_000), 1024) segments!: number;
  /** In CSS pixels. */
  @attribute(parseWidth, 1) width!: number;
  /** The shape of ends: `butt`, `round` or `square`. */
  @attribute(keyword(...CAPS), 'butt') cap!: Cap;

  readonly #strokeStyle = new StrokeStyle();
  /** What loads the points, and the values that it was made from. */
  #loader: { key: string; part: ShaderChunk } | undefined;

  protected override build(): void {
    const { x, y, z, from, to, segments, width, cap } = this;
    const shape = this.drawing;
    const key = [x, y, z, from, to, segments].join(';');
    if (key !== this.#loader?.key) this.#loader = { key, part: this.#trace([x, y, z]) };
    Object.assign(this.#strokeStyle, { width, cap });
    makeStroke(shape);
    shape.chunks = [SAMPLED, ...this.#strokeStyle.chunks, this.#loader.part];
    super.build();
  }

  /** Sets the geometry, and returns the chunk that loads its points: from the GPU's floats if they will do. */
  #trace(expressions: string[]): ShaderChunk {
    const { from, to } = this;
    const distance = from === to ? 0 : Math.max(Math.abs(from), Math.abs(to)) / Math.abs(to - from);
    const errors = expressions.map(errorIn);
    const samples = errors.some(Boolean) ? undefined : new CurveSamples(expressions, from, to);
    const sampled = samples && (distance > FAR || expressions.some(hasLargeNumber));
    const segments = Math.min(this.segments, sampled ? MAX_SAMPLED_SEGMENTS : Infinity);
    const refused = !samples && distance > TOO_FAR;
    errors.forEach((error, axis) => {
      const cause =
        refused && error
          ? new Error(`${error.message}, and t is too far from zero to leave that to the GPU`)
          : undefined;
      this.report(`expression for ${'xyz'[axis]}`, cause);
    });
    this.drawing.geometry = refused
      ? null
      : { ...strokeGeometry(segments), measure: (node) => samples?.measure(node) ?? emptyBox() };
    return sampled ? samples.part(segments) : curveChunk(expressions, [from, to, segments]);
  }
}
