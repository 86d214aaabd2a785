import { expectPixel, mountScene, plainWebGl, screenshot } from '../support/index.js';
import { expectDrawing } from './lesson.js';

const expectCleared = (scene, clearColor) =>
  expectDrawing(
    scene,
    plainWebGl(() => {}, { clearColor }),
    { blank: true },
  );

describe('lesson 1: a clear colour', () => {
  for (const [text, color] of [
    ['0 0 0 1', [0, 0, 0, 1]],
    ['0.2 0.4 0.8', [0.2, 0.4, 0.8, 1]],
    ['#336699', [0.2, 0.4, 0.6, 1]],
    ['0 0 0 0.6', [0, 0, 0, 0.6]],
  ]) {
    it(`fills the scene with ${text}`, async () => {
      await expectCleared(await mountScene('', `clear-color="${text}"`), color);
    });
  }

  it('lets the page show through a translucent colour, as CSS would', async () => {
    const scene = await mountScene('', 'clear-color="0 0 0 0.6" style="background: rgb(250 200 100)"');
    expectPixel(await screenshot(scene), 32, 32, [100, 80, 40]);
    scene.clearColor = '1 0 0 0.6';
    await scene.renderComplete;
    expectPixel(await screenshot(scene), 32, 32, [253, 80, 40]);
  });

  it('follows the attribute, and is transparent without it', async () => {
    const scene = await mountScene('', 'clear-color="red"');
    scene.setAttribute('clear-color', 'lime');
    await expectCleared(scene, [0, 1, 0, 1]);
    scene.removeAttribute('clear-color');
    await expectCleared(scene, [0, 0, 0, 0]);
  });
});
