import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  makePicture,
  mountScene,
  pixelAt,
  readPixels,
} from '../../support/index.js';
import { show } from '../shaders/helpers.js';
import { expectSurvivesLoss, GREY, plainTriangles, triangle } from './support.js';

const MARK = 'color-mask="none" stencil-func="always 1" stencil-op="keep keep replace"';

describe('the stencil test', () => {
  /** For each triangle: the comparison, reference value and mask; the three operations; and the write mask. */
  const CASES = [
    [['ALWAYS 1', 'KEEP KEEP REPLACE'], ['EQUAL 1'], ['NOTEQUAL 1']],
    [['ALWAYS 0', 'KEEP KEEP INCR'], ['ALWAYS 0', 'KEEP KEEP INCR_WRAP'], ['LESS 1']],
    [['NEVER 0', 'DECR_WRAP KEEP KEEP'], ['ALWAYS 0', 'KEEP KEEP INVERT'], ['LEQUAL 200']],
    [['ALWAYS 1', 'KEEP KEEP REPLACE', 0], ['EQUAL 1'], ['EQUAL 0']],
    [['ALWAYS 7', 'KEEP KEEP REPLACE', 5], ['EQUAL 0 2', 'KEEP KEEP DECR'], ['EQUAL 4']],
  ];

  it('is that of plain WebGL, on the screen and in a pass', async () => {
    const shapes = [0, 1, 2].map((index) => triangle(index)).join('');
    for (const markup of [shapes, `<gl-pass id="p" ${GREY}>${shapes}</gl-pass>${show('#p')}`]) {
      const scene = await mountScene(markup, GREY);
      for (const steps of CASES) {
        scene.querySelectorAll('gl-mesh').forEach((mesh, index) => {
          [mesh.stencilFunc, mesh.stencilOp, mesh.stencilMask] = steps[index];
        });
        const expected = await plainTriangles((gl, draw) => {
          gl.enable(gl.STENCIL_TEST);
          steps.forEach(([test, operations = 'KEEP KEEP KEEP', writeMask = 255], index) => {
            const [func, reference, mask = 255] = test.split(' ');
            gl.stencilFunc(gl[func], reference, mask);
            gl.stencilOp(...operations.split(' ').map((name) => gl[name]));
            gl.stencilMask(writeMask);
            draw(index);
          });
        });
        expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
      }
    }
  });

  it('keeps its order under a 3D camera, with batches, picking and a lost context', async () => {
    const scene = await mountScene(
      `<gl-camera></gl-camera>
      <gl-plane unlit color="blue" scale="9" position="0 0 -2"></gl-plane>
      <gl-plane ${MARK} opacity="0.5" position="0.5 0" scale="1 9"></gl-plane>
      <gl-group stencil-func="equal 1">
        <gl-plane unlit id="glass" color="lime" opacity="0.5" position="0 1 -0.5" scale="9 1"></gl-plane>
        ${'<gl-plane unlit color="red" scale="9" position="0 0 -1"></gl-plane>'.repeat(10)}
      </gl-group>`,
    );
    const picture = await readPixels(scene);
    expectPixel(picture, 20, 40, 'blue');
    expectPixel(picture, 40, 40, 'red');
    expectPixel(picture, 40, 10, [128, 128, 0]);
    expect(scene.stats.drawCalls).to.be.at.most(4);
    expect(scene.pick(20, 40).element).to.equal(scene.children[1]);
    expect(scene.pick(40, 40).element).to.equal(scene.children[3].lastElementChild);
    await expectSurvivesLoss(scene);
  });

  describe('beside translucent lines', () => {
    const line = (attributes = '') =>
      `<gl-line vertices="-0.9 -0.9, 0.9 0.9, 0.9 -0.9, -0.9 0.9" width="9" color="white" opacity="0.5" ${attributes}></gl-line>`;
    const picture = async (markup) => readPixels(await mountScene(markup, GREY));
    const mask = (reference) => triangle(0, `stencil-func="always ${reference}" ${MARK}`);

    it('cuts a line, which still paints each pixel once', async () => {
      const [whole, inside, empty] = await Promise.all([line(), triangle(0), ''].map(picture));
      const isInside = (x, y) => pixelAt(inside, x, y)[0] > 100;
      for (const [reference, test, wanted] of [
        [1, 'equal 1', true],
        [255, 'notequal 255', false],
        [3, 'less 2', true],
      ]) {
        const scene = await mountScene(mask(reference) + line(`stencil-func="${test}"`), GREY);
        const expected = makePicture(64, 64, (x, y) =>
          pixelAt(isInside(x, y) === wanted ? whole : empty, x, y),
        );
        expectSamePicture(await readPixels(scene), expected);
        expect(!!scene.pick(32, 32)).to.equal(wanted);
      }
    });

    it("leaves the author's values as they were", async () => {
      const masked = triangle(1, 'stencil-func="equal 1" opacity="0.5"');
      const [lines, shape, empty] = await Promise.all([line() + line(), mask(1) + masked, ''].map(picture));
      const all = await picture(mask(1) + line() + line() + masked);
      const differs = (a, b) => (_, x, y) => `${pixelAt(a, x, y)}` !== `${pixelAt(b, x, y)}`;
      const [isShape, isChanged] = [differs(shape, empty), differs(all, lines)];
      expect(countPixels(all, isShape)).to.be.above(300);
      expect(countPixels(all, (...at) => isShape(...at) !== isChanged(...at))).to.equal(0);
    });

    it('lets a line write to it', async () => {
      const cover = '<gl-plane scale="2" color="red" stencil-func="equal 2"></gl-plane>';
      const result = await picture(line('stencil-func="always 2" stencil-op="keep keep replace"') + cover);
      expectPixel(result, 32, 32, 'red');
      expectPixel(result, 32, 8, [51, 51, 51]);
    });
  });
});
