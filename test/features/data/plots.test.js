import * as d3 from 'd3-scale-chromatic';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  expectWarning,
  frames,
  readPixels,
  watchFrameRequests,
  watchGl,
} from '../../support/index.js';
import { mountChart, randomness, uploaded } from './support.js';

const TABLE = `<gl-data id="t">
  x,y,heat,kind,mass
  8,56,0,b,100
  24,56,5,a,25
  40,56,10,b,
  56,56,,,4
  ,32,5,a,4
</gl-data>`;

const points = (attributes, camera) =>
  mountChart(`${TABLE}<gl-points data="#t" ${attributes} size="6" shape="square"></gl-points>`, camera);

async function expectColors(scene, colors, tolerance = 4) {
  const picture = await readPixels(scene);
  colors.forEach((color, i) => expectPixel(picture, 8 + 16 * i, 8, color, tolerance));
}

/** Compares a chart with one drawn from `vertices`. */
async function expectAs(scene, markup, camera) {
  expectSamePicture(await readPixels(scene), await readPixels(await mountChart(markup, camera)), {
    tolerance: 2,
  });
}

describe('points from a table', () => {
  it('draws the rows that have a place, as vertices would', async () => {
    const markup = '<gl-points vertices="8 56, 24 56, 40 56, 56 56" size="6" shape="square"></gl-points>';
    await expectAs(await points(''), markup);
    await expectAs(await points('', 'auto-frame pan-zoom'), markup, 'auto-frame pan-zoom');
    const deep = '<gl-points vertices="8 56 0, 24 56 5, 40 56 10" size="6" shape="square"></gl-points>';
    const camera = 'position="24 56 80" target="24 56 0"';
    await expectAs(await points('z="heat"', camera), deep, camera);
  });

  it('colours numbers by a map, and leaves out an empty cell', async () => {
    const scene = await points('color-by="heat"');
    const shape = scene.lastElementChild;
    const expectMap = (map, shares) => expectColors(scene, [...shares.map(map), 'black'], 5);
    await expectMap(d3.interpolateViridis, [0, 0.5, 1]);
    shape.colormap = 'RdBu_r';
    await expectMap(d3.interpolateRdBu, [1, 0.5, 0]);
    Object.assign(shape, { colormap: 'magma', colorDomain: '20 0' });
    await expectMap(d3.interpolateMagma, [1, 0.75, 0.5]);
    Object.assign(shape, { colormap: 'blue, white, rgb(255, 0, 0)', colorDomain: [2, 5, 15] });
    await expectColors(scene, ['blue', 'white', '#ff8080']);
  });

  it('colours text by category', async () => {
    const scene = await points('color-by="kind"');
    const [first, second] = d3.schemeTableau10;
    await expectColors(scene, [first, second, first, 'black']);
    Object.assign(scene.lastElementChild, { colormap: ['red', 'lime', 'blue'], colorDomain: 'a, c, b' });
    await expectColors(scene, ['blue', 'red', 'blue']);
  });

  it('tells apart more categories than a row of the palette holds', async () => {
    const scene = await points('color-by="kind"');
    const rows = Array.from({ length: 600 }, (_, i) => ({ x: -9, y: 56, kind: `kind ${i}` }));
    const shown = [255, 256, 511, 599];
    const colors = ['red', 'lime', 'blue', 'yellow'];
    shown.forEach((row, i) => (rows[row].x = 8 + 16 * i));
    scene.children[1].rows = rows;
    scene.lastElementChild.colormap = rows.map((_, row) => colors[shown.indexOf(row)] ?? 'gray');
    await expectColors(scene, colors);
  });

  it('frames the values above zero on a log scale, as rows come and go', async () => {
    const camera = 'auto-frame pan-zoom y-scale="log"';
    const scene = await mountChart(
      '<gl-data id="t" max-rows="4"></gl-data><gl-points data="#t"></gl-points>',
      camera,
    );
    const all = [10, -1, 100, 0.1, 0, 1000, 5, 50].map((y, x) => [x, y]);
    for (const [from, to] of [
      [0, 3],
      [3, 4],
      [4, 8],
    ]) {
      scene.children[1].append(all.slice(from, to).map(([x, y]) => ({ x, y })));
      await scene.renderComplete;
      const heights = all
        .slice(0, to)
        .slice(-4)
        .flatMap(([, y]) => (y > 0 ? y : []));
      const [, bottom, , top] = scene.firstElementChild.bounds;
      expect(bottom * top).to.be.closeTo(Math.min(...heights) * Math.max(...heights), 1e-3);
    }
  });

  it('gives a point an area in proportion to size-by', async () => {
    const markup = '<gl-points vertices="8 56, 24 56, 56 56" sizes="20 10 4" shape="square"></gl-points>';
    await expectAs(await points('size-by="mass" size="20"'), markup);
  });

  it('keeps the digits of timestamps, as places and as colours, under each scale', async () => {
    const start = Date.UTC(2026, 0, 1);
    for (const scale of ['', 'y-scale="log"', 'x-scale="log"']) {
      const scene = await mountChart(
        '<gl-data id="t"></gl-data><gl-points data="#t" x="t" color-by="t" colormap="red, blue" size="1" shape="square"></gl-points>',
        `bounds="${start} 1 ${start + 64} 100" ${scale}`,
      );
      const y = scale[0] === 'y' ? 10.5 : 51;
      scene.querySelector('gl-data').rows = [8.5, 41.5].map((ms) => ({ t: start + ms, y }));
      const picture = await readPixels(scene);
      expectPixel(picture, 8, 31, 'red');
      expectPixel(picture, 41, 31, 'blue');
      scene.remove();
    }
  });

  it('uploads no positions for a new map, column or size, and little for new rows', async () => {
    const scene = await mountChart(
      '<gl-data id="t"></gl-data><gl-points data="#t" color-by="a" size="1"></gl-points>',
    );
    const [, data, shape] = scene.children;
    const random = randomness();
    const column = (length) => Float64Array.from({ length }, () => 64 * random());
    const rows = (length) => ({ x: column(length), y: column(length), a: column(length), b: column(length) });
    data.rows = rows(5000);
    data.append(rows(1));
    await scene.renderComplete;
    const gl = watchGl();
    const cost = async (change) => (gl.clear(), change(), await scene.renderComplete, uploaded(gl));
    expect(
      await cost(() => Object.assign(shape, { colormap: 'turbo', colorDomain: '0 9', size: 2 })),
    ).to.equal(1024);
    expect(await cost(() => (shape.sizeBy = 'b'))).to.be.within(20_000, 22_000);
    await cost(() => data.append(rows(1)));
    expect(await cost(() => data.append(rows(10)))).to.be.within(160, 2000);
    const requests = watchFrameRequests();
    await frames(3);
    expect(requests.count).to.equal(0);
  });

  it('gives the row as the index, and frames only the rows that are left', async () => {
    const scene = await points('', 'auto-frame pan-zoom');
    const [camera, data] = scene.children;
    data.maxRows = 3;
    await scene.renderComplete;
    expect((camera.bounds[0] + camera.bounds[2]) / 2).to.be.closeTo(48, 1e-9);
    expect(scene.pick(...scene.project([56, 56])).index).to.equal(1);
    scene.lastElementChild.size = 3000;
    expect(scene.pick(32, 32).index).to.equal(1);
  });

  it('gives one error for a bad colour map or domain, and draws with the default', async () => {
    for (const [attribute, cause] of [
      ['colormap="virdis"', /colormap: "virdis" .* viridis, magma/],
      ['color-domain="3 3"', /color-domain/],
    ]) {
      const scene = await points(`color-by="heat" ${attribute}`);
      await expectColors(scene, [d3.interpolateViridis(0)]);
      expectError(cause);
      scene.remove();
    }
  });

  it('warns of categories that differ only in spelling', async () => {
    await mountChart(
      '<gl-data id="t">x,y,c\n1,1,Oslo\n2,2,oslo.</gl-data><gl-points data="#t" color-by="c"></gl-points>',
    );
    expectWarning('"Oslo" and "oslo."');
  });
});

describe('a line from a table', () => {
  it('is split into series by text, with a gap for an empty cell', async () => {
    const scene = await mountChart(`<gl-data id="t">x,y,c
8,10,p\n8,50,q\n24,20,p\n24,40,q\n40,,p\n40,50,q\n48,10,p\n56,20,p</gl-data>
      <gl-line data="#t" color-by="c" colormap="red, lime" width="3"></gl-line>`);
    await expectAs(
      scene,
      `<gl-line vertices="8 10, 24 20, NaN NaN, 48 10, 56 20" width="3" color="red"></gl-line>
      <gl-line vertices="8 50, 24 40, 40 50" width="3" color="lime"></gl-line>`,
    );
    expect(scene.pick(32, 19).index).to.equal(3);
  });

  it('passes through the colour map, and tapers by size-by', async () => {
    const scene = await mountChart(`<gl-data id="t">x,y,v\n0,32,0\n64,32,8</gl-data>
      <gl-line data="#t" color-by="v" size-by="v" colormap="red, lime, blue" width="32"></gl-line>`);
    const picture = await readPixels(scene);
    expectPixel(picture, 32, 32, 'lime', 8);
    expect(countPixels(picture, ([r, g, b]) => r + g + b > 127)).to.be.closeTo((64 * 32) / 2, 60);
  });

  it('shows after each append what it would if given all at once, and uploads little', async () => {
    const markup = (id) =>
      `<gl-data id="${id}" max-rows="700"></gl-data><gl-line data="#${id}" color-by="c" colormap="white, white"></gl-line>`;
    const [live, whole] = [await mountChart(markup('a')), await mountChart(markup('b'))];
    const random = randomness();
    const all = [];
    const gl = watchGl();
    const costs = [];
    for (const count of [1, 1, 1, 2, 1, 3, 600, 5, 1, 90, 4, 4, 4, 700, 500, 2, 2, 1]) {
      const rows = Array.from({ length: count }, (_, i) => {
        const angle = (all.length + i) / 50;
        const y = random() < 0.15 ? null : 32 + 25 * Math.sin(angle);
        return { x: 32 + angle * Math.cos(angle) * 0.8, y, c: random() < 0.5 ? 'p' : 'q' };
      });
      all.push(...rows);
      gl.clear();
      live.children[1].append(rows);
      await live.renderComplete;
      costs.push(uploaded(gl));
      whole.children[1].rows = all.slice(-700);
      // A vertex that a drop leaves alone is no dot.
      expectSamePicture(await readPixels(live), await readPixels(whole), {
        tolerance: 2,
        outliers: 8,
        blank: true,
      });
    }
    expect(Math.max(costs[11], costs[12], costs.at(-1))).to.be.below(2000);
  });
});
