import '../../../src/entries/index.js';
import { drawAtWidth } from '../../../src/features/capture/draw-at.js';
import { counter } from '../../core/scenes.js';
import {
  expect,
  expectPixel,
  expectSamePicture,
  mountScene,
  readPixels,
  screenshot,
} from '../../support/index.js';

const SHAPES = `<gl-pass id="inner"><gl-triangle colors="red, lime, blue"></gl-triangle></gl-pass>
  <gl-texture-quad src="#inner" scale="2"></gl-texture-quad>
  <gl-line vertices="-1 .8, 1 .7" width="3" color="gold"></gl-line>`;

function pictureAt(scene, width) {
  let picture;
  expect(drawAtWidth(scene, width, (canvas) => (picture = readPixels(canvas)))).to.equal(true);
  return picture;
}

describe('drawing a scene at another size', () => {
  it('gives the picture of that pixel ratio, and leaves the screen as it was', async () => {
    const scene = await mountScene(SHAPES, 'clear-color="black"');
    const before = await screenshot(scene);
    const large = await pictureAt(scene, 192);
    expect(scene.shadowRoot.querySelector('canvas').width).to.equal(64);
    expectSamePicture(await screenshot(scene), before);
    scene.pixelRatio = 3;
    expectSamePicture(large, await readPixels(scene));
  });

  it('keeps the size and contents of feedback that is under way', async () => {
    const scene = await mountScene(counter('n'), 'paused');
    expect((await pictureAt(scene, 128)).width).to.equal(128);
    await scene.step(9);
    const picture = await pictureAt(scene, 128);
    expect(picture.width).to.equal(64);
    expectPixel(picture, 60, 2, [9, 0, 0], 0);
    await scene.step(1);
    expectPixel(await readPixels(scene), 60, 2, [10, 0, 0], 0);
  });
});
