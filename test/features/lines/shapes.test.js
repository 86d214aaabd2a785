import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  mountScene,
  readPixels,
  shaderTags,
  watchGl,
} from '../../support/index.js';
import { drawPlot, expectAlike, mountPlot, reference, stroked } from './support.js';

const NOW = 1798893450123;

describe('gl-points', () => {
  it('draws smooth discs of each size and colour, less those that are NaN', async () => {
    const dots = [
      [12.5, 12, 15, 'red'],
      [40, 30.5, 28, 'lime'],
      [NaN, 9, 9, 'white'],
      [9, 50, 5, 'blue'],
    ];
    const scene = await mountPlot('<gl-points></gl-points>');
    Object.assign(scene.querySelector('gl-points'), {
      vertices: dots.map((dot) => dot.slice(0, 2)),
      sizes: dots.map((dot) => dot[2]),
      colors: dots.map((dot) => dot[3]),
    });
    const expected = await reference((context) => {
      for (const [x, y, size, fillStyle] of dots) {
        Object.assign(context, { fillStyle }).beginPath();
        context.arc(x, y, size / 2, 0, 7);
        context.fill();
      }
    });
    expectAlike(await readPixels(scene), expected, 0);
  });

  it('draws squares in CSS pixels, and uploads nothing to move or resize them', async () => {
    const scene = await mountScene(
      '<gl-points vertices="0 0" size="6" shape="square"></gl-points>',
      'pixel-ratio="2"',
    );
    expect(countPixels(await readPixels(scene))).to.equal(144);
    const gl = watchGl();
    Object.assign(scene.firstChild, { size: 3, position: [0.5, 0] });
    expect(countPixels(await readPixels(scene))).to.equal(36);
    expect(gl.count(/^buffer(Sub)?Data/)).to.equal(0);
    scene.firstChild.color = 'rgb(255 0 0 / 0.4)';
    expectPixel(await readPixels(scene), 96, 64, [255, 0, 0, 102]);
  });

  for (const components of [2, 3]) {
    it(`places floats in ${components}s exactly, in a view a millionth of their distance from zero`, async () => {
      const [far, step] = [4096, 1 / 2048];
      const dots = [
        [1, 2],
        [NaN, 3],
        [5, 7],
        [3, NaN],
      ];
      // The view's middle is no float.
      const [low, high] = [far + step / 8, far + 8 * step + step / 8];
      const scene = await mountScene(
        `<gl-camera bounds="${low} ${low} ${high} ${high}"></gl-camera>
        <gl-points components="${components}" size="4" shape="square" color="white"></gl-points>`,
        'clear-color="black"',
      );
      const points = scene.lastElementChild;
      points.vertices = Float32Array.from(
        dots.flatMap(([x, y]) => [far + x * step, far + y * step, 5].slice(0, components)),
      );
      const expected = await reference((context) => {
        for (const [x, y] of dots) context.fillRect(8 * x - 3, 63 - 8 * y, 4, 4);
      });
      expectSamePicture(await readPixels(scene), expected);
      points.size = 0;
      expect(countPixels(await readPixels(scene), ([red]) => red > 0)).to.equal(0);
    });
  }

  it("stays round under an author's shaders, which may set the size", async () => {
    const expected = await drawPlot('<gl-points vertices="20 30" size="21" color="red"></gl-points>');
    const fragment = 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }';
    for (const [size, code] of [
      [21, ''],
      [3, 'gl_PointSize = 21.;'],
    ]) {
      const vertex = `attribute vec4 p; void main() { gl_Position = p.yxzw; ${code} }`;
      const picture = await drawPlot(
        `<gl-points vertices="30 20" size="${size}">${shaderTags({ vertex, fragment })}</gl-points>`,
      );
      expectSamePicture(picture, expected, { tolerance: 1 });
    }
  });

  it('names sizes that do not fit', async () => {
    await drawPlot('<gl-points vertices="0 0, 1 1" sizes="1 2 3"></gl-points>');
    expectError('sizes has 3 numbers, but 2 vertices');
  });
});

describe('data far from the origin', () => {
  for (const [tag, name, start] of [
    ['gl-points', 'vertices', ''],
    ['gl-mesh', 'vertices', ''],
    ['gl-path', 'd', 'M'],
  ]) {
    it(`is as exact in ${tag} as data near it`, async () => {
      const draw = (x) =>
        drawPlot(
          `<${tag} ${name}="${start}${x + 8} 52, ${x + 20.25} 12, ${x + 50} 40" position="${-x} 0"></${tag}>`,
        );
      expectSamePicture(await draw(NOW), await draw(0), { tolerance: 3, outliers: 2 });
    });
  }
});

describe('gl-path', () => {
  const STAR = 'M32 3 49 58 4 24H60L15 58Z';

  for (const [name, d] of Object.entries({
    'a star that crosses itself': STAR,
    'a hole, and a ring that winds the same way': 'M4 4H60V60H4Z M10 10V30H30V10Z M34 34H54V54H34Z',
    'overlapping curves': 'M4 32a18 18 0 1 1 0 .1Z M24 50C0-20 90 0 60 58Q40 30 24 50',
  })) {
    it(`fills ${name} as a canvas does`, async () => {
      const picture = await drawPlot(`<gl-path d="${d}" color="white" opacity="0.5"></gl-path>`, 'antialias');
      expectAlike(
        picture,
        await reference((context) => context.fill(new Path2D(d)), { globalAlpha: 0.5 }),
        0,
      );
    });
  }

  it('strokes over its fill, and follows every change', async () => {
    const d = 'M8 8H56L30 30Z M8 56Q32 20 56 56';
    const scene = await mountPlot(
      `<gl-path d="${STAR}" color="red" stroke="white" stroke-width="3"></gl-path>`,
    );
    const path = scene.querySelector('gl-path');
    let picture = await readPixels(scene);
    expectPixel(picture, 32, 34, 'red');
    expectPixel(picture, 32, 24, 'white');
    Object.assign(path, { d, color: 'none' });
    expectAlike(await readPixels(scene), await stroked(d, { lineWidth: 3 }));
    path.opacity = 0.5;
    expectAlike(await readPixels(scene), await stroked(d, { lineWidth: 3, globalAlpha: 0.5 }));
    Object.assign(path, { stroke: 'none', color: 'blue', opacity: null });
    picture = await readPixels(scene);
    expectPixel(picture, 30, 8, 'blue');
    expectPixel(picture, 30, 7, 'black');
  });

  it('shares one draw call among fills', async () => {
    const scene = await mountPlot(`<gl-path d="${STAR}"></gl-path>`.repeat(20));
    expect(scene.stats.drawCalls).to.equal(1);
  });

  it('names bad data once', async () => {
    await drawPlot('<gl-path d="M0 0 L1" stroke="red"></gl-path>');
    expectError('gl-path', 'needs a number');
  });
});
