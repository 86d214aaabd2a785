import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  keyboard,
  mountScene,
  mouse,
  readPixels,
  shaderTags,
} from '../../support/index.js';
import { expectNear, pinhole } from '../camera/arithmetic.js';

const LOG = '<gl-camera bounds="1 0.01 10000 100" x-scale="log" y-scale="log"></gl-camera>';
const LINEAR = '<gl-camera bounds="0 -2 4 2"></gl-camera>';
const CORNERS = [[3, 0.05], [5000, 0.4], [70, 60]]; // prettier-ignore
const text = (points) => points.map((point) => point.join(' ')).join(', ');
const logarithms = (points) => points.map((point) => point.map(Math.log10));
const picture = async (markup) => readPixels(await mountScene(markup));
const PLAIN = 'attribute vec4 a_position; void main() { gl_Position = a_position; }';
const WITH_MATRIX =
  'attribute vec4 a_position; uniform mat4 u_mvpMatrix; void main() { gl_Position = u_mvpMatrix * a_position; }';

describe('a log scale', () => {
  const SHAPES = {
    'a mesh': (points) => `<gl-mesh color="red" vertices="${text(points)}"></gl-mesh>`,
    'many meshes': (points) => `<gl-mesh color="red" vertices="${text(points)}"></gl-mesh>`.repeat(10),
    points: (points) => `<gl-points color="red" size="6" vertices="${text(points)}"></gl-points>`,
    'a line': (points) => `<gl-line color="red" width="3" vertices="${text(points)}"></gl-line>`,
    'a path': (points) => `<gl-path color="red" stroke="blue" d="M${text(points)}Z"></gl-path>`,
    "an author's vertex shader": (points) =>
      `<gl-mesh color="red" vertices="${text(points)}">${shaderTags({ vertex: PLAIN })}</gl-mesh>`,
    "a line with an author's matrices": (points) =>
      `<gl-line color="red" vertices="${text(points)}">${shaderTags({ vertex: WITH_MATRIX })}</gl-line>`,
  };
  for (const [name, shape] of Object.entries(SHAPES)) {
    it(`draws ${name} where a linear one draws the logarithms`, async () => {
      const expected = await picture(LINEAR + shape(logarithms(CORNERS)));
      expectSamePicture(await picture(LOG + shape(CORNERS)), expected, { tolerance: 8, outliers: 3 });
    });
  }

  it('applies after transforms, and to curves', async () => {
    const moved = '<gl-points vertices="4 1" position="20 0" scale="20 10" size="4" color="red"></gl-points>';
    expectPixel(await picture(LOG + moved), 32, 16, 'red');
    const curve = await picture(
      `${LOG}<gl-curve y="t / 100" from="1" to="10000" width="3" color="red"></gl-curve>`,
    );
    for (const at of [4, 30, 60]) expectPixel(curve, at, 63 - at, 'red');
  });

  it('leaves out points at zero and below, and breaks a line there', async () => {
    const vertices = 'vertices="2 1, 10 1, 100 0, 1000 1, 5000 1, -5 1"';
    const drawn = await picture(
      `${LOG}<gl-line ${vertices} width="2"></gl-line><gl-points ${vertices}></gl-points>`,
    );
    expect(countPixels(drawn)).to.be.above(40);
    const stray = (pixel, x, y) => pixel[3] && (Math.abs(y - 31.5) > 3 || Math.abs(x - 31.5) < 12 || x < 2);
    expect(countPixels(drawn, stray)).to.equal(0);
  });

  it('keeps the digits of timestamps, and of values many decades apart', async () => {
    const start = 1_700_000_000_000;
    const near = await picture(`<gl-camera bounds="${start} 0 ${start + 64} 2" x-scale="log"></gl-camera>
      <gl-points vertices="${start + 10.5} 1, ${start + 50.5} 1" size="1" shape="square" color="red"></gl-points>`);
    expect(countPixels(near, (pixel, x) => pixel[3] && (x === 10 || x === 50))).to.equal(2);
    const wide = await picture(`<gl-camera bounds="1e-16 0 1e16 2" x-scale="log"></gl-camera>
      <gl-points vertices="1e-14 1, 1e14 1" color="red"></gl-points>`);
    for (const x of [4, 60]) expectPixel(wide, x, 32, 'red');
  });

  it('keeps project, unproject, pick and labels in data units', async () => {
    const scene = await mountScene(`${LOG}<gl-points vertices="10 10, 1000 0.1" size="6"></gl-points>
      <gl-label position="10 10">.</gl-label>`);
    expectNear(scene.project([10, 10]), [16, 16]);
    expectNear(scene.unproject(48, 48), [1000, 0.1, 0]);
    expect(scene.project([-1, 1])).to.equal(null);
    const { index, point } = scene.pick(48, 48);
    expect(index).to.equal(1);
    expectNear(point, [1000, 0.1, 0], 0.01);
    const { left, width } = scene.querySelector('gl-label').getBoundingClientRect();
    expect(left + width / 2).to.be.closeTo(16, 1);
  });

  it('frames the values above zero, and again when the scale changes', async () => {
    const scene = await mountScene(`<gl-camera auto-frame x-scale="log"></gl-camera>
      <gl-points vertices="0 1, 0.01 2, 1000 3"></gl-points>`);
    const camera = scene.querySelector('gl-camera');
    expectNear([camera.bounds[0], camera.bounds[2]].map(Math.log10), [-2.2, 3.2]);
    camera.xScale = 'linear';
    await scene.renderComplete;
    expectNear([camera.bounds[0], camera.bounds[2]], [-40, 1040]);
  });

  it('refuses bounds at zero once, and draws all the same', async () => {
    const scene = await mountScene(`<gl-camera bounds="0 0 1000 2" x-scale="log"></gl-camera>
      <gl-points vertices="10 1" color="red"></gl-points>`);
    expectError('log scale', 'above 0');
    expectPixel(await readPixels(scene), 21, 32, 'red');
    scene.querySelector('gl-camera').removeAttribute('x-scale');
    await scene.renderComplete;
    expect(scene.errors).to.eql([]);
  });
});

describe('steering under scales', () => {
  it('keeps the data under the pointer through a zoom and a drag', async () => {
    const scene = await mountScene(LOG.replace('bounds', 'pan-zoom wheel="always" bounds'));
    const held = scene.unproject(16, 16);
    await mouse.wheel(scene, 16, 16, -100);
    expect(scene.querySelector('gl-camera').bounds[2]).to.be.below(9000);
    expectNear(scene.project(held), [16, 16], 0.01);
    await mouse.down();
    await mouse.move(scene, 40, 30, 3);
    expectNear(scene.project(held), [40, 30], 0.01);
  });

  it('steers one axis with pan-zoom="x"', async () => {
    const scene = await mountScene('<gl-camera bounds="0 0.1 10 0.7" pan-zoom="x"></gl-camera>');
    await mouse.click(scene, 10, 10);
    for (const key of ['+', 'ArrowUp']) await keyboard.press(key);
    const [left, bottom, right, top] = scene.querySelector('gl-camera').bounds;
    expectNear([left, right], [1, 9]);
    expect([bottom, top]).to.eql([0.1, 0.7]);
  });
});

describe('scales in 3D', () => {
  it('fit each axis of the data to a box from -1 to 1', async () => {
    const scene = await mountScene(`<gl-camera position="3 2 4" z-scale="log"></gl-camera>
      <gl-points vertices="1700000000000 0 1, 1700000000008 0.004 10000, 1700000000006 0.001 10" color="red"></gl-points>`);
    const place = pinhole({ eye: [3, 2, 4] })([0.5, -0.5, -0.5]);
    expectNear(scene.project([1700000000006, 0.001, 10]), place, 0.01);
    expectPixel(await readPixels(scene), ...place, 'red');
  });

  it('light a shape as it is seen', async () => {
    const camera = (more) => `<gl-camera position="3 2 4" ${more}></gl-camera>`;
    const expected = await picture(`${camera('')}<gl-sphere scale="2" color="teal"></gl-sphere>`);
    const drawn = await picture(`${camera('x-scale="linear"')}
      <gl-sphere position="500 0 3" scale="1000 0.01 5" color="teal"></gl-sphere>`);
    expectSamePicture(drawn, expected, { tolerance: 3, outliers: 4 });
  });
});
