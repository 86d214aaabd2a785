import { expect } from '@open-wc/testing';
import { followsTheme, parseColor, parseColorList } from '../../../src/core/values/color.ts';

describe('colours', () => {
  it('gives what a canvas paints', () => {
    for (const text of [
      'RebeccaPurple',
      '#1af',
      '#12ab9F',
      '#12ab9fcc',
      'rgb(10, 20, 30)',
      'rgb(10% 20% 30% / 80%)',
      'hsl(200deg 50% 40%)',
      'hwb(20 10% 30%)',
      'oklch(0.7 0.1 200 / 0.9)',
      'lab(50 -20 30)',
      'color(display-p3 1 0 0)',
      'color(srgb none 0.5 1e-7)',
      'color-mix(in oklab, red, blue)',
      'transparent',
    ]) {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.fillStyle = text;
      context.fillRect(0, 0, 1, 1);
      const painted = context.getImageData(0, 0, 1, 1).data;
      parseColor(text).forEach((part, i) => expect(part * 255, text).to.be.closeTo(painted[i], 1.5));
    }
  });

  it('keeps the colour of a transparent colour', () => {
    expect(parseColor('rgb(255 0 0 / 0)')).to.eql([1, 0, 0, 0]);
  });

  it('reads numbers', () => {
    for (const value of [
      '1 0.2 0',
      'vec4(1., .2, 0., 1.)',
      [1.01, 0.2, -0.01],
      new Uint8Array([255, 51, 0]),
    ]) {
      expect(parseColor(value)).to.eql([1, 0.2, 0, 1]);
    }
    expect(parseColor('0 0 0 0.6')).to.eql([0, 0, 0, 0.6]);
  });

  it('says what is wrong', () => {
    expect(() => parseColor('255 128 0')).to.throw('for 0 to 255 use rgb()');
    expect(() => parseColorList([255, 128, 0])).to.throw('for 0 to 255 use rgb()');
    expect(() => parseColor('reddish')).to.throw('"reddish" is not a CSS colour');
    expect(() => parseColor('ff0000')).to.throw('"ff0000" is not a CSS colour');
    expect(() => parseColorList('red, gren')).to.throw('"gren" is not a CSS colour');
  });

  it('never shares a result', () => {
    parseColor('red').fill(0);
    expect(parseColor('\u00a0red;')).to.eql([1, 0, 0, 1]);
    expect(parseColor('red')).to.eql([1, 0, 0, 1]);
  });

  it('reads lists', () => {
    for (const value of [
      'red, lime, blue',
      'rgb(255, 0, 0) #0f0\r\nhsl(240 100% 50%);',
      `const colors = ['red', "lime", '#00f',];`,
      ['red', [0, 1, 0], 'blue'],
    ]) {
      expect(parseColorList(value)).to.eql({ values: [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1], group: 4 });
    }
    expect(parseColorList('new Float32Array([1,0,0, 0,1,0])')).to.eql({
      values: [1, 0, 0, 0, 1, 0],
      group: 3,
    });
    const bytes = new Uint8Array([255, 0, 0]);
    expect(parseColorList(bytes).values).to.equal(bytes);
  });

  it('knows which depend on the page', () => {
    const values = ['var(--a)', 'currentColor', 'red, light-dark(red, blue)', 'red', [1, 0, 0]];
    expect(values.map(followsTheme)).to.eql([true, true, true, false, false]);
  });
});
