import {
  countPixels,
  expect,
  expectSamePicture,
  makePicture,
  mountScene,
  readPixels,
  watchGl,
} from '../../support/index.js';
import { expectAlike, mountPlot, reference } from './support.js';

const DISC = 'M1 0A1 1 0 0 1 -1 0A1 1 0 0 1 1 0Z';
const ON_CIRCLE = [Math.cos(1), Math.sin(1)];
const inDisc = (x, y) => Math.hypot(x, y) < 1;
const around = ([x, y], half) => [x - half, y - half, x + half, y + half];

/** Compares with the pixels whose centres are inside, for a view of `bounds`. */
async function expectInside(scene, [left, bottom, right, top], inside) {
  const expected = makePicture(64, 64, (x, y) =>
    inside(left + ((x + 0.5) / 64) * (right - left), top - ((y + 0.5) / 64) * (top - bottom))
      ? [255, 255, 255]
      : [0, 0, 0],
  );
  // A third of a pixel along one edge.
  expectSamePicture(await readPixels(scene), expected, { outliers: 24 });
}

const mountUnder = (bounds, shapes) =>
  mountScene(`<gl-camera bounds="${bounds.join(' ')}"></gl-camera>${shapes}`, 'clear-color="black"');
const white = (d, more = '') => `<gl-path d="${d}" color="white" ${more}></gl-path>`;

describe('a path that is zoomed into', () => {
  for (const [name, d, point, inside] of [
    ['an arc', DISC, ON_CIRCLE, inDisc],
    ['a parabola', 'M-1 1Q0 -1 1 1Z', [0.31, 0.31 ** 2], (x, y) => y > x * x],
    ['a cubic', 'M0 0C1 0 2 0 3 27H0Z', [1.234, 1.234 ** 3], (x, y) => y > x ** 3],
  ]) {
    it(`keeps to ${name} at every zoom`, async () => {
      const scene = await mountUnder([-1, -1, 1, 1], white(d));
      for (const half of [1e-3, 1e-5, 1e-9, 1e-4, 0.5]) {
        const bounds = (scene.firstChild.bounds = around(point, half));
        await expectInside(scene, bounds, inside);
      }
    });
  }

  it('keeps its outline on the curve, also through new data', async () => {
    const bounds = around(ON_CIRCLE, 1e-5);
    const scene = await mountUnder(
      bounds,
      `<gl-path d="${DISC}" color="none" stroke="white" stroke-width="8"></gl-path>`,
    );
    const expected = await reference(
      (context) => {
        const [dx, dy] = [99 * ON_CIRCLE[1], 99 * ON_CIRCLE[0]];
        context.stroke(new Path2D(`M${32 - dx} ${32 - dy}L${32 + dx} ${32 + dy}`));
      },
      { lineWidth: 8 },
    );
    expectAlike(await readPixels(scene), expected);
    scene.lastChild.d = 'M0 -1A1 1 0 0 1 0 1';
    expectAlike(await readPixels(scene), expected);
  });

  it('is smooth once it has grown under a view that stays', async () => {
    const scene = await mountUnder([-1, -1, 1, 1], white(DISC));
    Object.assign(scene.lastChild, { scale: 1000, position: ON_CIRCLE.map((part) => -1000 * part) });
    await expectInside(scene, around(ON_CIRCLE, 1e-3), inDisc);
  });

  it('is smooth in a large copy, and close to a 3D camera', async () => {
    const bounds = around(ON_CIRCLE, 1e-3);
    const copy = `<gl-use href="#disc" scale="1000" position="${ON_CIRCLE.map((part) => -1000 * part)}"></gl-use>`;
    await expectInside(
      await mountUnder([-1, -1, 1, 1], white(DISC, 'id="disc" hidden') + copy),
      bounds,
      inDisc,
    );
    const camera = `<gl-camera fov="90" target="${ON_CIRCLE}" position="${ON_CIRCLE},0.001"></gl-camera>`;
    await expectInside(await mountScene(camera + white(DISC), 'clear-color="black"'), bounds, inDisc);
  });

  it('uploads on few steps of a zoom or a pan, and little each time', async () => {
    const scene = await mountUnder([-1, -1, 1, 1], white(DISC));
    const gl = watchGl();
    let uploads = 0;
    const show = async (bounds) => {
      gl.clear();
      scene.firstChild.bounds = bounds;
      await scene.renderComplete;
      if (gl.count(/^buffer(Sub)?Data/)) uploads++;
      for (const { args } of gl.named('drawArrays')) expect(args[2]).to.be.below(3000);
    };
    for (let step = 0; step < 40; step++) await show(around(ON_CIRCLE, 0.75 ** step));
    expect(uploads).to.be.within(1, 6);
    uploads = 0;
    for (let step = 0; step < 30; step++)
      await show(around([Math.cos(1 + step * 2e-6), Math.sin(1 + step * 2e-6)], 1e-5));
    expect(uploads).to.be.at.most(3);
  });

  it('comes to rest where there is more detail than it may add', async () => {
    const d = `M-1 0${'Q0 1 1 0Q0 1 -1 0'.repeat(600)}`;
    const scene = await mountUnder(
      [-1, 0.3 - 1e-5, 1, 0.3 + 1e-5],
      `<gl-path d="${d}" color="none" stroke="white"></gl-path>`,
    );
    expect(countPixels(await readPixels(scene), ([red]) => red > 0)).to.be.above(100);
  });
});

describe('fill-rule', () => {
  it('fills as a canvas does, and follows a change', async () => {
    const d = 'M32 3 49 58 4 24H60L15 58Z M2 2H20V20H2Z M6 6H16V16H6Z';
    const scene = await mountPlot(white(d, 'fill-rule="evenodd" opacity="0.5"'), 'antialias');
    for (const rule of ['evenodd', 'nonzero']) {
      expectAlike(
        await readPixels(scene),
        await reference((context) => context.fill(new Path2D(d), rule), { globalAlpha: 0.5 }),
        0,
      );
      scene.querySelector('gl-path').removeAttribute('fill-rule');
    }
  });
});
