import { expect } from '@open-wc/testing';
import { parseNumberList, parseNumbers } from '../../../src/core/values/numbers.ts';
import { parseAxis, parsePosition, parseRotation, parseScale } from '../../../src/core/values/vectors.ts';

describe('number lists', () => {
  it('reads the same triangle, and its grouping, from every way of writing it', () => {
    for (const value of [
      '0 0.5 0, -0.5 -0.5 0, 0.5 -0.5 1',
      '0,0.5,0 -0.5,-0.5,0 0.5,-0.5,1',
      '0,.5,0, -.5,-.5,0, .5,-.5,1,',
      '0 0.5 0  -0.5 -0.5 0  0.5 -0.5 1',
      '0 0.5 0, -0.5\n-0.5 0, 0.5 -0.5 1',
      '0, 0.5, 0; -0.5, -0.5, 0; 0.5, -0.5, 1',
      '\ufeff0\t5e-1\t0\r\n−0.5\t–0.5\t0\r\n0.5\t-0.5\t1\r\n',
      '0\u00a00.5\u00a00，-0.5 -0.5 0，0.5 -0.5 1',
      '[[0, 0.5, 0], [-0.5, -0.5, 0], [0.5, -0.5, 1]]',
      'const v = new Float32Array([\n  0.0,  0.5, 0.0, // 1st\n -0.5, -0.5, 0.0, /* 2 */\n  0.5, -0.5, 1.0,\n]);',
      'vec3 p[3] = vec3[3](vec3(0., .5, 0.), vec3(-.5, -.5, 0.), vec3(0.5f, -0.5f, 1.0f));',
      [[0, '0.5', 0], new Float32Array([-0.5, -0.5, 0]), [0.5, -0.5, 1]],
    ]) {
      expect(parseNumberList(value), String(value)).to.eql({
        values: [0, 0.5, 0, -0.5, -0.5, 0, 0.5, -0.5, 1],
        group: 3,
      });
    }
  });

  it('gives no group where there is none, and the smallest where there are two', () => {
    for (const flat of [
      '',
      '1 2 3 4',
      '1, 2, 3, 4',
      '1 2, 3 4 5',
      '1\n2\n3\n4',
      [1, 2],
      [[1, 2], [3]],
      [1, [2]],
    ]) {
      expect(parseNumberList(flat).group, String(flat)).to.equal(undefined);
    }
    expect(parseNumberList('0 0, 1 0\n1 1, 0 1').group).to.equal(2);
    expect(parseNumberList([[1, 2, 3]]).group).to.equal(3);
  });

  it('passes typed arrays through, and copies plain ones', () => {
    const typed = new Float32Array(4);
    expect(parseNumberList(typed).values).to.equal(typed);
    const plain = [1, 2];
    expect(parseNumberList(plain).values).to.eql(plain).and.not.equal(plain);
    expect(parseNumbers(plain, 2, 2))
      .to.eql(plain)
      .and.not.equal(plain);
  });

  it('keeps gaps and timestamps', () => {
    const values = [1798893450123.5, NaN, 5];
    expect(parseNumberList('1798893450123.5 NaN 5').values).to.eql(values);
    expect(parseNumberList([values[0], null, new Date(5)]).values).to.eql(values);
    expect(() => parseNumbers('1 NaN', 2, 2)).to.throw('not a finite number');
  });

  it('names the word that is not a number', () => {
    for (const word of ['Math.PI', '1/3', '1-2', '1.2.3', '-', 'Infinity']) {
      expect(() => parseNumberList(`1 ${word} 2`)).to.throw(`"${word}" is not`);
    }
    expect(() => parseNumberList('sin(1)')).to.throw('"sin" is not a number');
  });

  it('notices commas inside numbers, and leaves pairs alone', () => {
    for (const text of ['0,5 1', '-0,5 0,5', '1,05 2,5', '1,000.5', '0,5 0,3']) {
      expect(() => parsePosition(text), text).to.throw('comma inside a number');
    }
    expect(parseNumberList('0,5 1,5')).to.eql({ values: [0, 5, 1, 5], group: 2 });
    expect(parsePosition('1,2')).to.eql([1, 2, 0]);
  });

  it('refuses endless input', () => {
    const loop = [];
    loop.push(loop);
    expect(() => parseNumberList(loop)).to.throw('nested too deeply');
    expect(() => parseNumberList(new Array(1e9))).to.throw('has over 30000000 numbers');
  });
});

describe('vectors', () => {
  it('fills in what is left out', () => {
    expect(['1 2', [1, 2, 3], 'vec3(1.)'].map(parsePosition)).to.eql([
      [1, 2, 0],
      [1, 2, 3],
      [1, 1, 1],
    ]);
    expect([2, '2 3', new Int8Array([2, 3, 4])].map(parseScale)).to.eql([
      [2, 2, 2],
      [2, 3, 1],
      [2, 3, 4],
    ]);
    expect(() => parsePosition('1')).to.throw('"1" needs 2 to 3 numbers, not 1');
  });

  it('reads rotations', () => {
    for (const one of [90, '90', '0.25turn', '90 deg', '90°']) expect(parseRotation(one)).to.eql([0, 0, 90]);
    for (const three of ['10deg, −20 .5turn', ['10deg', -20, 180]])
      expect(parseRotation(three)).to.eql([10, -20, 180]);
    expect(() => parseRotation('22,5')).to.throw('one angle or three');
  });

  it('reads axes', () => {
    expect(['X', '-y', '0 3 4'].map(parseAxis)).to.eql([
      [1, 0, 0],
      [0, -1, 0],
      [0, 0.6, 0.8],
    ]);
    expect(() => parseAxis('0 0 0')).to.throw('has no direction');
  });
});
