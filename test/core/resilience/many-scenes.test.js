import '../../../src/entries/index.js';
import { counter, cover, expectCenter } from '../scenes.js';
import {
  afterTest,
  expect,
  expectPixel,
  frames,
  insert,
  liveContexts,
  screenshot,
  until,
} from '../../support/index.js';

const CONTEXT_BUDGET = 8;
const colorOf = (i) => [(i * 37) % 256, (i * 91) % 256, 255 - (i % 200)];
const sceneOf = (i, { side = 20, moving = false, attributes = '' } = {}) => `
  <gl-scene width="${side}" height="${side}" ${attributes}>
    <gl-rotator speed="${moving ? 90 : 0}"><gl-triangle scale="1.8" color="rgb(${colorOf(i).join(' ')})"></gl-triangle></gl-rotator>
  </gl-scene>`;

const grid = (scenes) =>
  insert(`<div style="display: flex; flex-wrap: wrap; width: 200px">${scenes.join('')}</div>`)
    .firstElementChild;
const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));

describe('many scenes on a page', function () {
  this.timeout(180_000);

  for (const moving of [false, true]) {
    it(`draws 100 ${moving ? 'moving' : 'still'} ones at once, and spares another library's canvas`, async () => {
      const foreign = document.createElement('canvas').getContext('webgl2');
      afterTest(() => foreign.getExtension('WEBGL_lose_context').loseContext());
      const page = grid(
        list(100, (i) => sceneOf(i, { moving, attributes: i % 7 ? '' : 'antialias="false"' })),
      );
      await until(() => [...page.children].every((scene) => scene.stats.frames >= (moving ? 3 : 1)));
      const picture = await screenshot(page);
      for (let i = 0; i < 100; i++)
        expectPixel(picture, (i % 10) * 20 + 10, Math.floor(i / 10) * 20 + 10, colorOf(i));
      expect(foreign.isContextLost()).to.equal(false);
      expect(liveContexts().length).to.be.at.most(CONTEXT_BUDGET + 1);
    });
  }

  it('copies the right pixels for borrowers of different sizes', async () => {
    const half = '<gl-mesh color="red" vertices="-3 0, 3 0, 0 9"></gl-mesh>';
    const page = grid(
      list(
        12,
        (i) =>
          `<gl-scene width="${10 + ((i * 7) % 30)}" height="${40 - 2 * i}" clear-color="blue" style="align-self: start">${half}</gl-scene>`,
      ),
    );
    await until(() => [...page.children].every((scene) => scene.stats.frames));
    for (const scene of [...page.children].slice(-5)) {
      const picture = await screenshot(scene);
      expectPixel(picture, picture.width - 1, picture.height / 2 - 1, 'red');
      expectPixel(picture, 0, picture.height / 2, 'blue');
    }
  });

  it('draws 500 down a long page as they scroll in', async () => {
    const page = insert(
      list(500, (i) => sceneOf(i, { side: 40, attributes: 'style="display: block"' })).join(''),
    );
    afterTest(() => scrollTo(0, 0));
    await frames(3);
    expect([...page.children].filter((scene) => scene.stats.frames).length).to.be.within(10, 25);
    for (const first of [...list(36, (screen) => Math.min(486, screen * 14)), 250, 0]) {
      const scenes = [...page.children].slice(first, first + 14);
      scenes[0].scrollIntoView();
      await frames(3);
      const { top } = scenes[0].getBoundingClientRect();
      const picture = await screenshot({
        getBoundingClientRect: () => ({ left: 0, top, width: 40, height: 560 }),
      });
      scenes.forEach((_, i) => expectPixel(picture, 20, i * 40 + 20, colorOf(first + i)));
      expect(liveContexts().length).to.be.at.most(CONTEXT_BUDGET);
    }
  });

  it('keeps the contents of feedback through losing its context to others, and borrowing', async () => {
    const page = insert(`<gl-scene width="20" height="20" paused>${counter('kept', 5)}</gl-scene>
      <div style="height: 2000px"></div>${list(12, (i) => sceneOf(i)).join('')}`);
    afterTest(() => scrollTo(0, 0));
    const scene = page.firstElementChild;
    await scene.step(20);
    await frames(2);
    const canvas = scene.shadowRoot.querySelector('canvas');
    page.lastElementChild.scrollIntoView();
    await until(() => !canvas.isConnected);
    await scene.step(5);
    await expectCenter(scene, [30, 0, 0], 0);
    scrollTo(0, 0);
    await frames(3);
    scene.antialias = false;
    await scene.step(5);
    expectPixel(await screenshot(scene), 10, 10, [35, 0, 0], 0);
  });

  it('completes and reads any number of scenes that are off screen', async () => {
    const page = insert(
      `<div style="margin-top: 3000px">${list(30, (i) => `<gl-scene width="8" height="8">${cover(`color="rgb(${colorOf(i).join(' ')})"`)}</gl-scene>`).join('')}</div>`,
    );
    await Promise.all(
      [...page.querySelectorAll('gl-scene')].map((scene, i) => expectCenter(scene, colorOf(i))),
    );
    expect(liveContexts().length).to.be.at.most(CONTEXT_BUDGET);
  });
});
