import { curvePart, SAMPLED } from '../scene/plots/curve.js';
import { CAPS, Pen, type Cap } from '../scene/plots/pen.js';
import { strokeGeometry } from '../scene/plots/polyline.js';
import { integerIn, keyword, parseNumber, parseText } from '../values/scalars.js';
import { refuse, tidy } from '../values/text.js';
import { attribute } from './base/attribute.js';
import { GlShape } from './base/shape.js';
import { makeStroke, parseWidth } from './plots/stroking.js';

function parseExpression(value: unknown): string {
  const text = tidy(parseText(value))
    .replace(/\s+/g, ' ')
    .replace(/π/g, 'PI')
    .replace(/\bMath\./g, '');
  if (/(?<!\^)\^(?!\^)|\*\*/.test(text)) refuse(value, 'has a power: GLSL writes t * t, or pow(t, 2)');
  if (!/^[ -~]+$/.test(text) || /[;{}#]/.test(text)) refuse(value, 'is not a GLSL expression');
  return text;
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

  readonly #pen = new Pen();

  protected override build(): void {
    const { x, y, z, from, to, segments, width, cap } = this;
    const shape = this.drawing;
    Object.assign(this.#pen, { width, cap });
    makeStroke(shape);
    shape.parts = [SAMPLED, ...this.#pen.parts, curvePart([x, y, z], [from, to, segments])];
    shape.geometry = strokeGeometry(segments);
    super.build();
  }
}
