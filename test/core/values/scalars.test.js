import { expect } from '@open-wc/testing';
import { parseLayout } from '../../../src/features/shapes/layout.ts';
import * as scalars from '../../../src/core/values/scalars.ts';

const { integerIn, keyword, numberIn, parseAngle, parseBoolean, parseDuration, parseNumber, parseText } =
  scalars;

describe('scalar values', () => {
  it('reads a number however it was typed or pasted', () => {
    for (const text of [-1.5, '-1.5', '\ufeff −1.5\u00a0\r\n', '-1.5f', '-15e-1', '－１．５', '-1.5; // x']) {
      expect(parseNumber(text), text).to.equal(-1.5);
    }
    expect(['1.', '.5', '+2', '0xff', '3u'].map(parseNumber)).to.eql([1, 0.5, 2, 255, 3]);
  });

  it('refuses what is not one finite number, quoting it briefly', () => {
    for (const bad of ['', 'NaN', NaN, Infinity, '1e999', '1 2', '3px', '10²', {}, true, Symbol()]) {
      expect(() => parseNumber(bad)).to.throw(Error, /^".*" is not /);
    }
    expect(() => parseNumber('0,5')).to.throw('"0,5" seems to have a comma inside a number');
    expect(() => parseNumber('x'.repeat(1e4))).to.throw(/^"x{40}…" is not a number$/);
  });

  it('checks ranges', () => {
    expect(['0', 1].map(numberIn(0, 1))).to.eql([0, 1]);
    expect(() => numberIn(0, 1)('1.5')).to.throw('"1.5" is more than 1');
    expect(() => integerIn(0, 9)(-1)).to.throw('"-1" is less than 0');
    expect(() => integerIn(0, 9)('1.5')).to.throw('not a whole number');
  });

  it('reads booleans as HTML and server rendering write them', () => {
    for (const yes of ['', 'true', 'paused', true, 1]) expect(parseBoolean(yes)).to.equal(true);
    for (const no of ['false', ' FALSE ', '0', false, 0]) expect(parseBoolean(no)).to.equal(false);
  });

  it('keeps text as it is', () => {
    expect([' a//b ', 2, new URL('https://example.com/')].map(parseText)).to.eql([
      ' a//b ',
      '2',
      'https://example.com/',
    ]);
    expect(() => parseText({})).to.throw('is not text');
  });

  it("reads keywords in WebGL's spelling", () => {
    const parse = keyword('clamp', 'mirror', 'repeat', 'static', 'triangle-strip', 'unsigned-short-5-6-5');
    const spellings = {
      CLAMP_TO_EDGE: 'clamp',
      'gl.MIRRORED_REPEAT': 'mirror',
      GL_REPEAT: 'repeat',
      STATIC_DRAW: 'static',
      ' triangleStrip ': 'triangle-strip',
      UNSIGNED_SHORT_5_6_5: 'unsigned-short-5-6-5',
    };
    expect(Object.keys(spellings).map(parse)).to.eql(Object.values(spellings));
    expect(() => parse('wrap')).to.throw('"wrap" is not one of clamp, mirror');
  });

  it('converts units', () => {
    for (const angle of [90, '90', '90deg', '90 DEG', '90°', '.25turn', '100grad', `${Math.PI / 2}rad`]) {
      expect(parseAngle(angle), angle).to.be.closeTo(90, 1e-12);
    }
    expect([2, '2', '2s', '2000ms'].map(parseDuration)).to.eql([2, 2, 2, 2]);
    expect(() => parseDuration('2min')).to.throw('"2min" is not a number');
    expect(() => parseDuration('0,5s')).to.throw('comma');
  });

  it('reads a layout, and its own result', () => {
    const parts = [
      { name: 'a_Position', size: 2 },
      { name: 'a_Color', size: 3 },
    ];
    for (const value of ['a_Position:2 a_Color:3', 'a_Position : 2,\r\n a_Color：3;', parts]) {
      expect(parseLayout(value)).to.eql(parts);
    }
    expect(() => parseLayout('a:5')).to.throw('"a:5" is not a name and a size');
    expect(() => parseLayout('a:1 a:2')).to.throw('"a" is named twice');
  });
});
