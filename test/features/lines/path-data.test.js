import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { fillNonzero } from '../../../src/features/lines/fill.ts';
import { parsePath } from '../../../src/features/lines/path-data.ts';

const settings = { seed: 4, numRuns: 300 };
const pairs = (numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
const cross = ([ax, ay], [bx, by], [x, y]) => (bx - ax) * (y - ay) - (by - ay) * (x - ax);

/** The point at a distance along some points, and their whole length. */
function walk(points, distance) {
  let length = 0;
  let found = points.at(-1);
  points.slice(1).forEach(([x, y], i) => {
    const [fromX, fromY] = points[i];
    const step = Math.hypot(x - fromX, y - fromY);
    const share = (distance - length) / step;
    if (share >= 0 && share <= 1) found = [fromX + share * (x - fromX), fromY + share * (y - fromY)];
    length += step;
  });
  return { found, length };
}

describe('path data', () => {
  it('follows the same course as an SVG path', () => {
    const svg = document.createElementNS('http://www.w3.org/2000/svg', 'path');
    for (const d of [
      'M10 10 20 30H50V5h-5v2l1-2.5.5.5 1e1-1E0',
      'm10 10 5 5C20 80 60-20 70 40s20 20 5 30S0 0 9 9L3 3S9 50 40 40',
      'M0 0Q20 60 40 0T80 0t40 10q5 20 20-9',
      'M0 0C9 20 30 20 40 3T70 9',
      ...['0 0', '0 1', '1 0', '1 1'].map((flags) => `M10 10A40 25 30 ${flags} 50 30`),
      'M0 0a5 9 10 0140 40a0 5 0 1 1 9 9A-30 30 0 0 0 20 20',
    ]) {
      svg.setAttribute('d', d);
      const points = pairs(parsePath(d)[0].points);
      const total = svg.getTotalLength();
      expect(walk(points, 0).length, d).to.be.closeTo(total, total / 500);
      for (let share = 0; share <= 1; share += 1 / 16) {
        const { x, y } = svg.getPointAtLength(total * share);
        const { found } = walk(points, total * share);
        expect(Math.hypot(found[0] - x, found[1] - y), d).to.be.below(0.5);
      }
    }
  });

  it('goes on from the start of a closed subpath', () => {
    expect(parsePath('\ufeffM1，1\u00a0L2 2z\r\nl−1 0 Z z m1 1,')).to.eql([
      { points: [1, 1, 2, 2], closed: true },
      { points: [1, 1, 0, 1], closed: true },
      { points: [2, 2] },
    ]);
    expect([' ', 'none'].map(parsePath)).to.eql([[], []]);
  });

  it('says what is wrong, and where', () => {
    expect(() => parsePath('L1 1')).to.throw('must start with M');
    expect(() => parsePath('M0 0 L1')).to.throw('"M0 0 L1" needs a number at character 8');
    expect(() => parsePath('M0 0 L1 NaN')).to.throw('needs a number');
    expect(() => parsePath('M0 0 Z 1 1')).to.throw('needs a command');
    expect(() => parsePath('M0 0 A1 1 0 2 0 1 1')).to.throw('needs 0 or 1');
    expect(() => parsePath('M0 0 L1e999 0')).to.throw('smaller numbers');
    expect(() => parsePath('M0 0' + 'a9 9 0 110 1'.repeat(3e4))).to.throw('has over 2000000 points');
  }).timeout(10000);

  it('gives finite triangles or a clear error for any text', () => {
    const number = fc.constantFrom(0, 1, -1, 0.5, 7, 1e-320, 1e29, 1e308, '.', 'e', ',');
    const command = fc.constantFrom(
      ...Object.entries({ M: 2, l: 2, H: 1, c: 6, S: 4, Q: 4, t: 2, a: 7, Z: 0, x: 1 }),
    );
    const step = command.chain(([name, count]) =>
      fc.array(number, { minLength: count, maxLength: count }).map((parts) => name + parts.join(' ')),
    );
    const check = (steps) => {
      try {
        const triangles = fillNonzero(parsePath('M0 0' + steps.join('')).map(({ points }) => points));
        return triangles.every(Number.isFinite);
      } catch (error) {
        return error.name === 'Error' && /^".*" needs .* at character \d+$/.test(error.message);
      }
    };
    fc.assert(fc.property(fc.array(step, { maxLength: 5 }), check), { ...settings, numRuns: 3000 });
  }).timeout(10000);
});

describe('the nonzero fill', () => {
  // A coarse grid makes shared vertices, level and doubled edges, and many crossings in one place.
  for (const steps of [4, 1000]) {
    it(`covers what a canvas fills exactly once, anticlockwise, on a grid of ${steps}`, () => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      const coordinate = fc.noBias(fc.nat(steps)).map((n) => (n * 100) / steps);
      const ring = fc.array(fc.tuple(coordinate, coordinate), { minLength: 1, maxLength: 12 });
      const check = (rings) => {
        const path = new Path2D(rings.map((points) => `M${points.join(' ')}Z`).join(''));
        const corners = pairs(fillNonzero(rings.map((points) => points.flat())));
        for (let n = 1; n < 80; n++) {
          const point = [((n * Math.SQRT2) % 1) * 100, ((n * Math.E) % 1) * 100];
          let covers = 0;
          for (let i = 0; i < corners.length; i += 3) {
            covers += [0, 1, 2].every((k) => cross(corners[i + k], corners[i + ((k + 1) % 3)], point) > 0);
          }
          expect(covers).to.equal(+context.isPointInPath(path, ...point));
        }
      };
      fc.assert(fc.property(fc.array(ring, { maxLength: 3 }), check), settings);
    }).timeout(10000);
  }

  it('fills a jagged area chart with a few triangles a vertex', () => {
    const ring = Array.from({ length: 4e4 }, (_, i) => (i % 2 ? 2 + Math.sin(i * i) : i));
    expect(fillNonzero([[...ring, 4e4, 0, 0, 0]]).length / 6).to.be.within(2e4, 6e4);
  }).timeout(10000);

  it('refuses a scribble that would take minutes', () => {
    const ring = Array.from({ length: 8e4 }, (_, i) => Math.sin(i * i));
    expect(() => fillNonzero([ring])).to.throw('too many edges or crossings');
  }).timeout(10000);
});
