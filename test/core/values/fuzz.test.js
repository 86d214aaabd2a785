import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { parseColor, parseColorList } from '../../../src/core/values/color.ts';
import { parseLayout } from '../../../src/features/shapes/layout.ts';
import { parseNumberList } from '../../../src/core/values/numbers.ts';
import { parseAngle, parseDuration, parseNumber } from '../../../src/core/values/scalars.ts';
import { parseTransform } from '../../../src/core/values/transform.ts';
import { parseUniform } from '../../../src/features/glsl/parse-uniform.ts';
import { parseAxis, parsePosition, parseRotation, parseScale } from '../../../src/core/values/vectors.ts';

const settings = { seed: 5, numRuns: 1500 };
const finite = (length) => (list) => list.length === length && list.every(Number.isFinite);
const uniform = (rows, columns) => (value) =>
  parseUniform(value, { rows, columns, length: 2, kind: 'float' });

/** Each parser, and what must hold of its result. */
const PARSERS = [
  [parseNumber, Number.isFinite],
  [parseAngle, Number.isFinite],
  [parseDuration, Number.isFinite],
  [parsePosition, finite(3)],
  [parseScale, finite(3)],
  [parseRotation, finite(3)],
  [parseAxis, (axis) => Math.abs(Math.hypot(...axis) - 1) < 1e-9],
  [parseColor, (color) => color.length === 4 && color.every((part) => part >= 0 && part <= 1)],
  [parseColorList, ({ values, group = 1 }) => values.length % group === 0],
  [parseNumberList, ({ values, group = 1 }) => values.length % group === 0],
  [parseTransform, finite(16)],
  [parseLayout, (parts) => parts.every(({ name, size }) => name && size >= 1 && size <= 4)],
  [uniform(4, 1), finite(8)],
  [uniform(3, 3), finite(18)],
];

const WORDS = [
  ...'0 1 -1 .5 1e308 1e-320 e - − . , ， ; : = ( ) [ ] / * // /* */ # % f deg turn ms NaN true none'.split(
    ' ',
  ),
  ...'red #fff rgb( oklch( vec3( mat4( new Float32Array( translate( rotate3d( scale( matrix( x a_b'.split(
    ' ',
  ),
  ...[' ', '\n', '\r\n', '\u00a0', '\ufeff', '\0'],
];

function check(value) {
  for (const [parse, holds] of PARSERS) {
    let result;
    try {
      result = parse(value);
    } catch (error) {
      if (error.name !== 'Error' || !/^"[^]{0,41}" \w.{0,100}$/.test(error.message)) throw error;
      continue;
    }
    expect(holds(result), `${parse.name} gave ${result}`).to.equal(true);
  }
}

describe('value parsers, fuzzed', function () {
  this.timeout(20000);

  it('give a sound value or a short, clear error for any text', () => {
    const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 12 }).map((words) => words.join(''));
    fc.assert(fc.property(text, check), settings);
  });

  it('do the same for any value', () => {
    const all = {
      withTypedArray: true,
      withBigInt: true,
      withDate: true,
      withNullPrototype: true,
      withSet: true,
    };
    const value = fc.oneof(fc.anything({ ...all, maxDepth: 2 }), fc.array(fc.double(), { maxLength: 4 }));
    fc.assert(
      fc.property(
        value.filter((v) => v != null),
        check,
      ),
      settings,
    );
  });

  // Work that grew with the square of the length would take hours here, and so meet the runner's timeout.
  it('finish on long runs of any one word', () => {
    for (const word of WORDS) check(`${word.length % 2 ? '1,' : 'scale(1) '}${word.repeat(3e4)}!`);
    for (const word of ['a', '1', ' ', '/*', '(', 'a ', '\n', ';']) check(`${word.repeat(2e5)}(é`);
  });

  it('read every double exactly, under any separators', () => {
    const number = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
      fc
        .tuple(fc.bigInt(-(10n ** 19n), 10n ** 19n), fc.nat(20))
        .map(([whole, places]) => (Number(whole) / 10 ** places).toFixed(places)),
      fc.stringMatching(/^-?[1-9]\d{0,3}\.\d{10,19}$/),
    );
    const rows = fc.array(fc.tuple(number, number, number), { minLength: 2, maxLength: 60, size: 'max' });
    const separators = fc.constantFrom([' ', ', '], [', ', ';'], ['\t', '\r\n'], [', ', '], [']);
    fc.assert(
      fc.property(rows, separators, (list, [inner, outer]) => {
        const text = list.map((row) => row.join(inner)).join(outer);
        const { values, group } = parseNumberList(text);
        expect([[...values], group]).to.eql([list.flat().map(Number), 3]);
      }),
      settings,
    );
  });
});
