import '../../../src/entries/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import {
  expect,
  expectPixel,
  expectSamePicture,
  mountScene,
  pixelAt,
  readPixels,
} from '../../support/index.js';
import { CAMERA, linear, toByte } from '../lighting/reference.js';

/** No light to reflect, and a wall that is white on the left and black on the right. */
const STAGE = `${CAMERA}<gl-light intensity="0"></gl-light>`;
const WALL = `<gl-plane unlit color="white" scale="2" position="-1 0 -1"></gl-plane>
  <gl-plane unlit color="black" scale="2" position="1 0 -1"></gl-plane>`;
const pane = (attributes = '') =>
  `<gl-plane ${attributes} scale="1.5" color="white" transmission="1" roughness="0"></gl-plane>`;
const edgeOf = (picture, channel) => {
  let light = 0;
  for (let x = 16; x < 48; x++)
    light += linear(pixelAt(picture, x, 32)[channel]) / linear(pixelAt(picture, 16, 32)[channel]);
  return (light - 16) / 32;
};

describe('transmission', () => {
  it('shows what is behind, tinted, less what is reflected, and frees its texture', async () => {
    const scene = await mountScene(STAGE + pane('color="rgb(255 200 100)"') + WALL, 'exposure="3"');
    const picture = await readPixels(scene);
    expectPixel(
      picture,
      20,
      32,
      [255, 200, 100].map((part) => toByte(0.96 * linear(part))),
    );
    expectPixel(picture, 44, 32, 'black');
    (await loseScene(scene))();
    expectSamePicture(await readPixels(scene), picture);
    scene.children[3].color = 'blue';
    expectPixel(await readPixels(scene), 20, 32, [0, 0, toByte(0.96 * linear(100))]);
    scene.children[2].transmission = 0;
    expectPixel(await readPixels(scene), 20, 32, 'black');
    expect(scene.stats.targets).to.equal(0);
  });

  it("bends light by Snell's law over its scaled thickness, and blue more than red", async () => {
    const scene = await mountScene(STAGE + pane('rotation="0 30 0" thickness="0.6"') + WALL);
    const shift = (ior) => 0.9 * Math.sin(Math.PI / 6 - Math.asin(0.5 / ior));
    expect(edgeOf(await readPixels(scene), 1)).to.be.closeTo(shift(1.5), 0.01);
    Object.assign(scene.children[2], { ior: 1.4, dispersion: 20 });
    const picture = await readPixels(scene);
    [1.2, 1.4, 1.6].forEach((ior, channel) =>
      expect(edgeOf(picture, channel)).to.be.closeTo(shift(ior), 0.01),
    );
  });

  it('blurs in linear light when rough', async () => {
    const picture = await readPixels(await mountScene(STAGE + pane('roughness="0.5"') + WALL));
    const [left, right] = [29, 34].map((x) => linear(pixelAt(picture, x, 32)[0]));
    expect(right).to.be.within(0.15, 0.4);
    expect(left + right).to.be.closeTo(0.96, 0.03);
  });

  it('shows the page where the scene is clear', async () => {
    const scene = await mountScene(STAGE + pane());
    expect(pixelAt(await readPixels(scene), 32, 32)[3]).to.be.closeTo(255 - toByte(0.96), 1);
    scene.lastElementChild.color = 'rgb(255 200 100)';
    const [red, green, blue, alpha] = pixelAt(await readPixels(scene), 32, 32);
    [red, green, blue].forEach((part, i) =>
      expect((part * alpha) / 255 + 255 - alpha).to.be.closeTo(toByte(0.96 * linear([255, 200, 100][i])), 2),
    );
  });
});
