import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  frames,
  makePicture,
  mountScene,
  pixelAt,
  readPixels,
} from '../../support/index.js';
import { flat, shader, show } from '../shaders/helpers.js';
import { expectSurvivesLoss, GREY, plainTriangles, triangle } from './support.js';

const expectNear = (actual, expected, tolerance = 0.05) =>
  expected.forEach((part, i) => expect(actual[i], `${actual}`).to.be.closeTo(part, tolerance));

describe('viewport and scissor', () => {
  it('are those of plain WebGL, for shapes, groups and batches', async () => {
    const scene = await mountScene(
      `<gl-group viewport="0 0 50% 100%">${triangle(0).repeat(8)}${triangle(1, 'scissor="0.125 0.25 0.75 0.25"')}</gl-group>
      ${triangle(2, 'viewport="0.5 0.5 1 1"')}${triangle(1, 'scissor="0.5 0 0.5 0.5"')}`,
      GREY,
    );
    const expected = await plainTriangles((gl, draw) => {
      gl.enable(gl.SCISSOR_TEST);
      for (const [index, viewport, scissor] of [
        [0, [0, 0, 32, 64], [0, 0, 64, 64]],
        [1, [0, 0, 32, 64], [8, 16, 48, 16]],
        [2, [32, 32, 64, 64], [0, 0, 64, 64]],
        [1, [0, 0, 64, 64], [32, 0, 32, 32]],
      ]) {
        gl.viewport(...viewport);
        gl.scissor(...scissor);
        draw(index);
      }
    });
    expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
    expect(scene.stats.drawCalls).to.equal(4);
    for (let i = 0; i < 16; i++) {
      const [x, y] = [5 + (i % 4) * 16, 7 + (i >> 2) * 17];
      const color = scene.pick(x, y)?.element.color ?? [0.2, 0.2, 0.2];
      expectPixel(
        expected,
        x,
        y,
        color.map((part) => Math.round(255 * part)),
      );
    }
    await expectSurvivesLoss(scene);
  });

  const CONTENTS = `<gl-circle unlit color="red" position="0 -0.3"></gl-circle>
    <gl-line vertices="-0.5 0.2, 0.5 0.6, 0.5 0.2" width="5" dash="6 3" color="blue" opacity="0.5"></gl-line>
    <gl-points vertices="-0.3 0.7" size="7" color="lime"></gl-points>
    <gl-box unlit color="gold" position="2.2 0" scale="0.5"></gl-box>`;
  for (const [camera, fit] of [
    ['', 'stretch'],
    ['', 'contain'],
    ['<gl-camera bounds="-3 -1 1 1"></gl-camera>', 'cover'],
    ['<gl-camera></gl-camera>', 'stretch'],
  ]) {
    it(`draw what a scene of that size would: ${camera} ${fit}`, async () => {
      const small = await readPixels(await mountScene(camera + CONTENTS, `height="32" fit="${fit}" ${GREY}`));
      const scene = await mountScene(
        `${camera}<gl-group viewport="0 0.5 1 0.5">${CONTENTS}</gl-group>`,
        `fit="${fit}" ${GREY}`,
      );
      const expected = makePicture(64, 64, (x, y) => (y < 32 ? pixelAt(small, x, y) : [51, 51, 51]));
      expectSamePicture(await readPixels(scene), expected, { tolerance: 2, outliers: 2 });
    });
  }

  it('are followed by project, unproject, picked points and labels', async () => {
    const scene = await mountScene(
      `<gl-camera></gl-camera>
      <gl-group viewport="0.5 0 0.5 1">
        <gl-plane unlit color="red" position="0.3 0.5" scale="0.2"><gl-label>A</gl-label></gl-plane>
        <gl-label position="-1 0">Outside</gl-label>
      </gl-group>`,
    );
    const group = scene.querySelector('gl-group');
    const perUnit = 32 / (3 * Math.tan(Math.PI / 8));
    const place = [48 + 0.3 * perUnit, 32 - 0.5 * perUnit];
    expectPixel(await readPixels(scene), ...place, 'red');
    expectNear(scene.project([0.3, 0.5], group), place);
    expectNear(scene.unproject(...place, null, group), [0.3, 0.5, 0]);
    expectNear(scene.pick(...place).point, [0.3, 0.5, 0]);
    await frames();
    const [inside, outside] = [...scene.querySelectorAll('gl-label')].map((label) =>
      label.getBoundingClientRect(),
    );
    expectNear([inside.x + inside.width / 2, inside.y + inside.height / 2], place, 1);
    expect(outside.width).to.equal(0);
  });

  it('let the pointer through a shader or quad that shows a pass', async () => {
    for (const pane of [show('#p'), '<gl-texture-quad src="#p" scale="2"></gl-texture-quad>']) {
      const scene = await mountScene(
        `<gl-pass id="p"><gl-plane color="red" position="0.5 0.5" scale="0.5"></gl-plane></gl-pass>
        <gl-group viewport="0 0 0.5 0.5">${pane}</gl-group>`,
      );
      expectPixel(await readPixels(scene), 24, 40, 'red');
      expectNear(scene.querySelector('gl-pass').project([0.5, 0.5]), [24, 40]);
      expect(scene.pick(24, 40).element.localName).to.equal('gl-plane');
      expect(scene.pick(48, 16)).to.equal(null);
      scene.remove();
    }
  });

  it('leave gl_FragCoord and resolution to the whole target, and the rest of it cleared', async () => {
    const fragment = flat('vec4(gl_FragCoord.x / resolution.x, uv.x, 0, 1)', 'uniform vec2 resolution;');
    const scene = await mountScene(
      shader(fragment, 'viewport="0.5 0 0.5 1" blend="none"'),
      'clear-color="blue"',
    );
    const picture = await readPixels(scene);
    expectPixel(picture, 8, 8, 'blue');
    expectPixel(picture, 48, 8, [193, 131, 0]);
  });

  it('do not cut the shadows that shapes cast', async () => {
    const markup = (
      attributes,
    ) => `<gl-camera position="0 4 0.1"></gl-camera><gl-light shadow position="1 3 0"></gl-light>
      <gl-plane scale="4" rotation="-90 0 0" color="white"></gl-plane><gl-box position="0 0.6 0" scale="0.5" ${attributes}></gl-box>`;
    const [plain, cut] = await Promise.all(
      ['', 'scissor="0.3 0.3 0.4 0.4"'].map(async (each) => readPixels(await mountScene(markup(each)))),
    );
    expect(countPixels(plain, ([red, , , alpha]) => alpha && red < 60)).to.be.above(10);
    expectSamePicture(cut, plain, { tolerance: 1 });
  });
});
