import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  mountScene,
  paintCanvas,
  quadrants,
  readPixels,
  shaderTags,
  toUrl,
  watchGl,
} from '../../support/index.js';

describe('points larger than the GPU draws them', () => {
  // In a view 64 units across, one unit to a pixel. The largest points of any GPU are 2,047 pixels or so.
  const mountPoints = (attributes, children = '') =>
    mountScene(
      `<gl-camera bounds="0 64 64 0"></gl-camera><gl-points ${attributes}>${children}</gl-points>`,
      'clear-color="white"',
    );
  const discs = (...list) =>
    readPixels(
      paintCanvas(64, 64, (context) => {
        Object.assign(context, { fillStyle: 'white' }).fillRect(0, 0, 64, 64);
        for (const [x, y, size, color] of list) {
          context.fillStyle = color;
          context.beginPath();
          context.arc(x, y, size / 2, 0, 2 * Math.PI);
          context.fill();
        }
      }),
    );
  const EDGES = { tolerance: 90, outliers: 64 };

  it('have their size, also with their middles out of view', async () => {
    const scene = await mountPoints('vertices="-2480 32, 50 32" sizes="5000 12" colors="red, blue"');
    expectSamePicture(
      await readPixels(scene),
      await discs([-2480, 32, 5000, 'red'], [50, 32, 12, 'blue']),
      EDGES,
    );
    expect(scene.pick(10, 32).index).to.equal(0);
    expect(scene.pick(50, 32).index).to.equal(1);
    expect(scene.pick(30, 32)).to.equal(null);
  });

  it('follow first, count and indices, and a change of size', async () => {
    const scene = await mountPoints(
      'vertices="32 32, 32 -2480, 0 0" indices="0 1 2" first="1" count="1" color="red"',
    );
    expect(countPixels(await readPixels(scene), ([, green]) => green < 255)).to.equal(0);
    scene.querySelector('gl-points').size = 5000;
    expectSamePicture(await readPixels(scene), await discs([32, -2480, 5000, 'red']), EDGES);
    expect(scene.pick(32, 10).index).to.equal(1);
  });

  it('show a texture upright, and give a shader gl_PointCoord', async () => {
    const textured = await mountPoints(
      `vertices="32 32" size="5000" shape="square" texture="${toUrl(quadrants(2048))}"`,
    );
    expectPixel(await readPixels(textured), 4, 4, 'red');
    expectPixel(await readPixels(textured), 60, 60, 'yellow');
    const fragment = 'void main() { gl_FragColor = vec4(step(.5, gl_PointCoord), 0, 1); }';
    const shaded = await mountPoints('vertices="32 32" size="5000"', shaderTags({ fragment }));
    expectPixel(await readPixels(shaded), 60, 4, 'red');
    expectPixel(await readPixels(shaded), 4, 60, 'lime');
  });
});

describe('many faint shapes', () => {
  const points = (count, attributes) =>
    `<gl-points vertices="${'0 0,'.repeat(count)}" size="12" color="navy" ${attributes}></gl-points>`;
  const expected = (count, opacity) =>
    [0, 0, 128].map((navy) => Math.round(navy + (255 - navy) * (1 - opacity) ** count));
  const meanOf = ({ data }) => {
    const sums = [0, 0, 0];
    for (let y = 29; y < 35; y++)
      for (let x = 29; x < 35; x++) sums.forEach((_, i) => (sums[i] += data[(y * 64 + x) * 4 + i] / 36));
    return sums;
  };
  const expectMean = async (scene, color, tolerance) =>
    meanOf(await readPixels(scene)).forEach((part, i) => expect(part).to.be.closeTo(color[i], tolerance));

  for (const [count, opacity] of [
    [5000, 0.002],
    [300, 0.002],
    [200, 0.03],
  ]) {
    it(`add up as arithmetic says: ${count} points at ${opacity}`, async () => {
      const scene = await mountScene(points(count, `opacity="${opacity}"`), 'clear-color="white" antialias');
      await expectMean(scene, expected(count, opacity), 6);
      expectPixel(await readPixels(scene), 2, 2, 'white');
    });
  }

  it('add up as triangles, in a pass, and after a change of opacity', async () => {
    const triangles = '<gl-triangle color="navy"></gl-triangle>'.repeat(400);
    const scene = await mountScene(
      `<gl-pass id="p" clear-color="white">${triangles}</gl-pass><gl-texture-quad src="#p" scale="2"></gl-texture-quad>`,
    );
    const gl = watchGl();
    for (const triangle of scene.querySelectorAll('gl-triangle')) triangle.opacity = 0.02;
    await scene.renderComplete;
    expect(gl.count(/^draw(Arrays|Elements)/)).to.equal(2);
    await expectMean(scene, expected(400, 0.02), 6);
  });

  it('add up when the alpha is in their vertex colours, beside an opaque one', async () => {
    const scene = await mountScene(
      `<gl-points vertices="${'0 0,'.repeat(600)} -.8 .8" size="12" colors="${'rgb(0 0 128 / .004) '.repeat(600)} red"></gl-points>`,
      'clear-color="white"',
    );
    await expectMean(scene, expected(600, 0.004), 6);
    expectPixel(await readPixels(scene), 6, 6, 'red');
  });

  it('add up when the alpha is in their colour map', async () => {
    const scene = await mountScene(
      `<gl-data id="faint">x,y,value\n${'0,0,1\n'.repeat(600)}</gl-data>
      <gl-points data="#faint" size="12" color-by="value" colormap="#00008001, #00008001"></gl-points>`,
      'clear-color="white"',
    );
    await expectMean(scene, expected(600, 1 / 255), 6);
  });

  it('cost nothing more once they are no longer faint', async () => {
    const scene = await mountScene(points(100, 'opacity=".01"'), 'clear-color="white"');
    expect(scene.stats.targets).to.equal(1);
    scene.querySelector('gl-points').opacity = 0.5;
    await expectMean(scene, [0, 0, 128], 1);
    expect(scene.stats.targets).to.equal(0);
  });
});
