import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  makePicture,
  mountScene,
  pixelAt,
  readPixels,
  watchGl,
} from '../../support/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import { mountChart, partsOf, textsOf } from '../charts/chart.js';

const GREYS = 'colormap="black white" color-domain="0 255"';
const grey = (level) => (level === null ? [0, 0, 0, 0] : [level, level, level]);
const table = (text, more = '') =>
  `<gl-data id="t">${text}</gl-data><gl-heatmap data="#t" ${GREYS} ${more}></gl-heatmap>`;

describe('<gl-heatmap>', () => {
  const ROWS = [[0, 50, 100, 150], [200, null, 255, 30]]; // prettier-ignore
  const expected = makePicture(64, 64, (x, y) => grey(ROWS[1 - (y >> 5)][x >> 4]));

  for (const text of [
    JSON.stringify(ROWS),
    '0 50 100 150; 200 NaN 255 30',
    '\n0,50,100,150\n200,null,255,30\n',
  ]) {
    it(`draws the matrix ${JSON.stringify(text)}, with a hole`, async () => {
      const scene = await mountScene(
        `<gl-heatmap values="${text}" bounds="-1 -1 1 1" ${GREYS}></gl-heatmap>`,
      );
      expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
      expect(scene.pick(24, 16)).to.equal(null);
    });
  }

  it('takes arrays, and puts each value at its column and row', async () => {
    const scene = await mountScene(
      `<gl-camera bounds="-0.5 -0.5 3.5 1.5"></gl-camera><gl-heatmap ${GREYS}></gl-heatmap>`,
    );
    scene.querySelector('gl-heatmap').values = ROWS;
    expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
  });

  it('finds the right cell among a million, and changes its colours without sending them again', async () => {
    const scene = await mountScene(
      `<gl-camera bounds="989.5 995.5 993.5 997.5"></gl-camera><gl-heatmap ${GREYS}></gl-heatmap>`,
    );
    const level = (i, j) => (i * 37 + j * 101) % 256;
    const heatmap = scene.querySelector('gl-heatmap');
    heatmap.values = Array.from({ length: 1000 }, (_, j) =>
      new Float32Array(1000).map((_, i) => level(i, j)),
    );
    const part = (flip) =>
      makePicture(64, 64, (x, y) => grey(Math.abs(flip - level(990 + (x >> 4), 997 - (y >> 5)))));
    expectSamePicture(await readPixels(scene), part(0), { tolerance: 1 });
    const gl = watchGl();
    heatmap.colormap = 'white black';
    expectSamePicture(await readPixels(scene), part(255), { tolerance: 1 });
    expect(gl.calls.filter(({ args }) => args.some((arg) => arg?.length > 100_000))).to.eql([]);
  });

  it('draws a table in any order, with the mean of repeats and holes for what is missing', async () => {
    const scene = await mountScene(`<gl-camera bounds="0.5 5 4.5 25"></gl-camera>
      ${table('x,y,value\n4,20,30\n1,10,0\n2,10,40\n2,10,60\n4,10,150\n1,20,200\n2,20,')}`);
    const rows = [[0, 50, null, 150], [200, null, null, 30]]; // prettier-ignore
    const wanted = makePicture(64, 64, (x, y) => grey(rows[1 - (y >> 5)][x >> 4]));
    expectSamePicture(await readPixels(scene), wanted, { tolerance: 1 });
  });

  it('has even cells for powers of ten under a log scale', async () => {
    const scene = await mountScene(`<gl-camera auto-frame x-scale="log"></gl-camera>
      ${table('x,y,value\n1,0,0\n10,0,50\n100,0,100\n1000,0,150')}`);
    expectSamePicture(
      await readPixels(scene),
      makePicture(64, 64, (x) => grey(50 * (x >> 4))),
      { tolerance: 1 },
    );
  });

  it('takes dates and names, which its axes and legend show', async () => {
    const rows = ['Oslo', 'Rome'].flatMap((city, j) =>
      [1, 2, 3].map((month) => `2020-0${month}-01,${city},${month * 50 + j * 100}`),
    );
    const scene =
      await mountChart(`<gl-camera auto-frame></gl-camera>${table(`x,y,rain\n${rows.join('\n')}`, 'color-by="rain"')}
      <gl-axis></gl-axis><gl-axis side="left"></gl-axis><gl-legend></gl-legend>`);
    const [bottom, left] = scene.querySelectorAll('gl-axis');
    const [oslo, rome] = partsOf(left);
    expect([oslo.text, rome.text, oslo.y < rome.y]).to.eql(['Oslo', 'Rome', true]);
    expectPixel(
      await readPixels(scene),
      partsOf(bottom).find(({ text }) => text === 'Feb').x,
      rome.y,
      grey(200),
    );
    expect(textsOf(scene.querySelector('gl-legend'), 'label')).to.eql(['rain']);
  });

  it('comes back with its axes after a lost context', async () => {
    const scene = await mountChart(
      `<gl-camera auto-frame></gl-camera><gl-heatmap values="1 2; 3 4"></gl-heatmap><gl-axis grid></gl-axis>`,
    );
    const before = await readPixels(scene);
    (await loseScene(scene))();
    expectSamePicture(await readPixels(scene), before);
  });

  it('refuses ragged rows, a missing column and too many cells', async () => {
    await mountScene('<gl-heatmap values="1 2 3; 4 5"></gl-heatmap>');
    expectError('values', 'different lengths');
    const misnamed = await mountScene(table('x,y,rain\n1,1,1'));
    expectError('color-by', '"rain"');
    misnamed.remove();
    await mountScene(table(`x,y,value\n${Array.from({ length: 3000 }, (_, i) => `${i},${i},1`).join('\n')}`));
    expectError('3000 by 3000', 'limit');
  });
});

describe('<gl-surface>', () => {
  const ABOVE = '<gl-camera orthographic size="2"></gl-camera>';
  const FLAT = `unlit colormap="black white" color-domain="-1 1"`;
  const picture = async (markup, attributes) => readPixels(await mountScene(markup, attributes));
  const heights = (heightAt) =>
    makePicture(64, 64, (x, y) => grey(127.5 * (1 + heightAt((x + 0.5) / 32 - 1, 1 - (y + 0.5) / 32))));

  it('is coloured by an expression of x, y, time and uniforms', async () => {
    const scene = await mountScene(
      `${ABOVE}<gl-surface z="u_k * sin(2 * x + time) * y" u_k="0.5" ${FLAT}></gl-surface>`,
      'paused time="1"',
    );
    expectSamePicture(
      await readPixels(scene),
      heights((x, y) => 0.5 * Math.sin(2 * x + 1) * y),
      { tolerance: 2 },
    );
    scene.time = 2;
    expectSamePicture(
      await readPixels(scene),
      heights((x, y) => 0.5 * Math.sin(2 * x + 2) * y),
      { tolerance: 2 },
    );
    expect(scene.pick(32, 0).point[2]).to.be.closeTo(0.5 * Math.sin(2.03), 0.02);
  });

  it('is lit as a tilted plane is, from an expression, a matrix or a table', async () => {
    const camera = '<gl-camera position="1 -3 3" up="z"></gl-camera>';
    const expected = await picture(
      `${camera}<gl-plane scale="${2 * Math.SQRT2} 2 1" rotation="0 -45 0" color="teal"></gl-plane>`,
    );
    const data = '<gl-data id="t">x,y,h\n-1,-1,-1\n1,-1,1\n-1,1,-1\n1,1,1</gl-data>';
    for (const source of [
      'z="x"',
      'z="[[-1, 1], [-1, 1]]" bounds="-1 -1 1 1"',
      'z="-1 1; -1 1" bounds="-1 -1 1 1"',
      'data="#t" z="h"',
    ]) {
      const drawn = await picture(`${camera}${data}<gl-surface ${source} color="teal"></gl-surface>`);
      expectSamePicture(drawn, expected, { tolerance: 2, outliers: 8 });
    }
  });

  it('has holes where a height is missing or is not a number', async () => {
    const dome = await picture(`${ABOVE}<gl-surface z="sqrt(0.25 - x * x - y * y)"></gl-surface>`);
    expect(countPixels(dome)).to.be.closeTo(Math.PI * 16 ** 2, 60);
    const matrix = await picture(
      `${ABOVE}<gl-surface z="[[0, 0, 0], [0, 0, 0], [0, 0, null]]" bounds="-1 -1 1 1"></gl-surface>`,
    );
    expect([pixelAt(matrix, 48, 16)[3], countPixels(matrix)]).to.eql([0, 3 * 32 * 32]);
  });

  it('gives its range to the axes and the legend', async () => {
    const scene = await mountChart(
      `<gl-camera auto-frame up="z" position="3 -4 2"></gl-camera><gl-surface z="500 * x * y" bounds="0 0 2 4"></gl-surface>
      <gl-axis side="z"></gl-axis><gl-legend></gl-legend>`,
      'width="400" height="400"',
    );
    for (const guide of scene.querySelectorAll('gl-axis, gl-legend'))
      expect(textsOf(guide).at(-1)).to.equal('4000');
    const { point } = scene.pick(...scene.project([1, 2, 1000]));
    expect(point[2]).to.be.closeTo(500 * point[0] * point[1], 20);
  });

  it('reports a bad expression once', async () => {
    await mountScene('<gl-surface z="x^2"></gl-surface>');
    expectError('z', 'has a power');
    await mountScene('<gl-surface z="x * w"></gl-surface>');
    expectError('w');
  });
});
