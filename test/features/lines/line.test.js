import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  mountScene,
  pixelAt,
  readPixels,
  shaderTags,
} from '../../support/index.js';
import { drawPlot, expectAlike, mountPlot, stroked } from './support.js';

const ZIGZAG = '8 52, 20 12, 34 44, 52 40, 50 14';
const line = (attributes, children = '') => `<gl-line ${attributes} color="white">${children}</gl-line>`;

describe('gl-line', () => {
  for (const [lineJoin, lineCap] of [
    ['round', 'round'],
    ['miter', 'butt'],
    ['bevel', 'square'],
  ]) {
    it(`draws ${lineJoin} joins and ${lineCap} caps as a canvas does`, async () => {
      const style = `vertices="${ZIGZAG}" width="7" join="${lineJoin}" cap="${lineCap}"`;
      expectAlike(
        await drawPlot(line(style)),
        await stroked(`M${ZIGZAG}`, { lineJoin, lineCap, lineWidth: 7 }),
      );
    });

    it(`dashes with ${lineCap} caps`, async () => {
      const picture = await drawPlot(
        line(`vertices="6 9, 57 14, 9 56" width="4" dash="9 8 6" cap="${lineCap}"`),
      );
      expectAlike(
        picture,
        await stroked('M6 9 57 14 9 56', { lineCap, lineJoin: 'round', lineWidth: 4 }, [9, 8, 6]),
        12,
      );
    });
  }

  it('closes, past repeated vertices, and bevels a miter that is too long', async () => {
    const vertices = '8 8, 8 8, 56 12, 14 20, 12 54, 8 8';
    const picture = await drawPlot(line(`vertices="${vertices}" width="3" join="miter" closed`));
    expectAlike(picture, await stroked(`M${vertices}Z`, { lineWidth: 3 }), 24);
  });

  it('is smooth and of the right weight when thin, or made of tiny segments', async () => {
    const wave = Array.from({ length: 3000 }, (_, i) => [4 + i / 54, 32 + 20 * Math.sin(i / 400)]).join(' ');
    for (const [lineWidth, globalAlpha] of [
      [0.5, 1],
      [1, 1],
      [3, 1],
      [1, 0.6],
    ]) {
      const picture = await drawPlot(
        line(`vertices="${wave}" width="${lineWidth}" opacity="${globalAlpha}"`),
      );
      expectAlike(picture, await stroked(`M${wave}`, { lineWidth, globalAlpha }), 12);
    }
  });

  it('is no darker where it overlaps itself when translucent, but is where two lines cross', async () => {
    const knot = '8 8, 56 50, 56 14, 8 56, 30 10, 31 11, 30 12';
    const scene = await mountPlot(line(`vertices="${knot}" width="8" opacity="0.5"`), 'antialias');
    const picture = await readPixels(scene);
    expect(countPixels(picture, ([red]) => red > 129)).to.equal(0);
    const expected = await stroked(`M${knot}`, { lineWidth: 8, lineJoin: 'round', globalAlpha: 0.5 });
    expectSamePicture(picture, expected, { tolerance: 30, outliers: 12 });
    scene.firstChild.append(scene.querySelector('gl-line').cloneNode());
    expectPixel(await readPixels(scene), 56, 32, [191, 191, 191]);
  });

  it('leaves a gap at NaN, and a dot for a vertex between gaps', async () => {
    const picture = await drawPlot(
      line('vertices="4 9, 24 9, 30 NaN, 32 40, NaN NaN, 40 9, 60 9" width="6"'),
    );
    expectPixel(picture, 32, 40, 'white');
    const expected = await stroked('M4 9H24M40 9H60', { lineWidth: 6 });
    expect(countPixels(picture, ([red], x, y) => y < 35 && red !== pixelAt(expected, x, y)[0])).to.equal(0);
  });

  it('measures width and dashes in CSS pixels, whatever the scale', async () => {
    const scene = await mountScene(
      line('vertices="-1 0, 1 0" width="4" dash="8" scale="1 9"'),
      'pixel-ratio="2"',
    );
    const count = async () => countPixels(await readPixels(scene), ([, , , alpha]) => alpha === 255);
    expect(await count()).to.equal(64 * 8);
    scene.firstChild.scale = [0.125, 1];
    expect(await count()).to.equal(16 * 8);
  });

  it('keeps timestamps exact a thousand million times closer than their span', async () => {
    const now = 1798893450123;
    const far = `${now - 6e10} 60, NaN NaN, ${now + 8} 52, ${now + 20.5} 12, ${now + 50} 40`;
    const picture = await drawPlot(line(`vertices="${far}" position="${-now} 0" width="3"`));
    expectSamePicture(picture, await drawPlot(line('vertices="8 52, 20.5 12, 50 40" width="3"')), {
      tolerance: 4,
    });
  });

  it('follows colours, first, count and indices', async () => {
    const scene = await mountPlot(
      '<gl-line vertices="0 8, 64 8, 64 56, 0 56" colors="red blue lime lime" width="4"></gl-line>',
    );
    expectPixel(await readPixels(scene), 31, 8, [129, 0, 126], 3);
    Object.assign(scene.querySelector('gl-line'), { indices: [0, 1, 3, 2], first: 2, count: 2 });
    const picture = await readPixels(scene);
    expectPixel(picture, 31, 8, 'black');
    expectPixel(picture, 31, 56, 'lime');
  });

  it('is cut where it passes behind the eye', async () => {
    const perspective = 'matrix(1 0 0 0, 0 1 0 0, 0 0 -1 -1, 0 0 -0.1 0)';
    const scene = await mountScene(
      line(`vertices="0 -0.5 -2, 0 -0.5 5" width="4" transform="${perspective}"`),
    );
    const picture = await readPixels(scene);
    expect(countPixels(picture, ([, , , alpha], x, y) => alpha === 255 && y >= 40)).to.equal(4 * 24);
    expect(countPixels(picture)).to.equal(4 * 24);
  });

  it("takes an author's fragment shader, in a pass too", async () => {
    const fragment = 'varying vec2 v_uv; void main() { gl_FragColor = vec4(v_uv.x, 0, 1, 1); }';
    const shape = line('vertices="-1 0, 1 0" width="8"', shaderTags({ fragment }));
    for (const markup of [
      shape,
      `<gl-pass id="p">${shape}</gl-pass><gl-texture-quad src="#p" scale="2"></gl-texture-quad>`,
    ]) {
      const picture = await readPixels(await mountScene(markup));
      expectPixel(picture, 31, 30, [126, 0, 255], 3);
      expect(countPixels(picture)).to.equal(64 * 8);
    }
  });

  it('keeps its width under its own vertex shader, and inherits none', async () => {
    const expected = await stroked(`M${ZIGZAG}`, { lineWidth: 5, lineJoin: 'round' });
    const swapped = ZIGZAG.replace(/(\d+) (\d+)/g, '$2 $1');
    for (const head of ['attribute vec2 p;', '#version 300 es\nlayout(location = 0) in highp vec4 p;']) {
      const vertex = shaderTags({ vertex: `${head} void main() { gl_Position = vec4(p.yx, 0, 1); }` });
      expectAlike(await drawPlot(line(`vertices="${swapped}" width="5"`, vertex)), expected);
      expectAlike(await drawPlot(vertex + line(`vertices="${ZIGZAG}" width="5"`)), expected);
    }
  });

  it('draws nothing without data, and names a bad value', async () => {
    const picture = await readPixels(await mountScene(line('') + line('vertices=""') + line('dash="4 -1"')));
    expect(countPixels(picture)).to.equal(0);
    expectError('dash', 'less than 0');
  });
});

describe('gl-curve', () => {
  const curve = (attributes) => `<gl-curve ${attributes} color="white" width="3"></gl-curve>`;
  const circle = (r) =>
    stroked(`M${32 + r} 32a${r} ${r} 0 0 0 ${-2 * r} 0a${r} ${r} 0 0 0 ${2 * r} 0`, { lineWidth: 3 });

  it('draws expressions with whole numbers, uniforms and time', async () => {
    const scene = await mountPlot(
      curve('x="32 + u_r * time * cos(t * TAU)" y="32 + u_r * time * sin(2 * π * t)" u_r="10"'),
      'paused time="2"',
    );
    expectAlike(await readPixels(scene), await circle(20));
    scene.querySelector('gl-curve').uniforms.u_r = 5;
    expectAlike(await readPixels(scene), await circle(10));
  });

  it('breaks at poles, at steps and where it is not a number', async () => {
    const pole = await drawPlot(curve('y="32 + 20 / (t - 32.01)" to="64"'));
    expectPixel(pole, 32, 32, 'black');
    expectPixel(pole, 52, 33, 'white');
    const steps = await drawPlot(curve('y="10 + 20 * floor(t / 32.01) + 1e-9 * sqrt(t - 8)" to="64"'));
    expectAlike(steps, await stroked('M8 10H32M32 30H64', { lineWidth: 3 }));
  });

  it('names a bad expression', async () => {
    await drawPlot(curve('y="t^2"'));
    expectError('y', 'pow(t, 2)');
    await drawPlot(curve('y="sine(t)"'));
    expectError('gl-curve', 'sine');
  });
});
