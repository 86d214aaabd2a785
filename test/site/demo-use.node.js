// The demos as visitors use them: by touch, under reduced motion, after Back, and with a camera.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { PATIENCE, resultFrame, sceneColors, useSite } from './site.js';

const PHONE = { width: 360, height: 640, hasTouch: true, isMobile: true };

describe('a visitor', () => {
  const site = useSite();

  const DRAGS = [
    ['examples/reaction-diffusion.html', [6, -12]],
    ['examples/particles.html', [6, -12]],
    ['course/09-every-pixel.html', [6, -12]],
    // The cards fill a phone's screen, so a swipe upwards has to scroll.
    ['examples/cards.html', [15, 2]],
  ];
  for (const [path, [dx, dy]] of DRAGS) {
    it(`drags a finger in ${path}`, async (test) => {
      const page = await site.open(test, path, (page) => page.setViewport(PHONE));
      const scene = await (path.startsWith('course') ? await resultFrame(page) : page).$('gl-scene');
      await scene.scrollIntoView();
      await scene.evaluate(async (element) => {
        await element.renderComplete;
        window.heard = [];
        for (const type of ['pointerup', 'pointercancel'])
          addEventListener(type, () => window.heard.push(type), true);
      });
      const { x, y } = await scene.clickablePoint();
      const finger = await page.touchscreen.touchStart(x, y);
      for (let step = 1; step <= 6; step++) await finger.move(x + dx * step, y + dy * step);
      await finger.end();
      const heard = await scene.frame.waitForFunction(() => window.heard[0], PATIENCE);
      assert.equal(await heard.jsonValue(), 'pointerup');
    });
  }

  it('who prefers reduced motion can start the particles', async (test) => {
    const page = await site.open(test, 'examples/particles.html');
    assert.deepEqual(await page.$eval('#pause', (box) => box.checked), true);
    const time = await page.$eval('gl-scene', (scene) => scene.renderComplete.then(() => scene.time));
    await page.click('#pause');
    await page.waitForFunction((time) => document.querySelector('gl-scene').time > time + 1, PATIENCE, time);
  });

  it('who prefers reduced motion sees a still of the video', async (test) => {
    const page = await site.open(test, 'examples/video-filter.html');
    await page.waitForFunction(() => document.querySelector('video').readyState >= 2, PATIENCE);
    await page.$eval('#split', (slider) => (slider.value = 1));
    const [[commonest]] = await sceneColors(page);
    assert.doesNotMatch(commonest, /^0 0 0/);
  });

  it('turns the camera on and off', async (test) => {
    const page = await site.open(test, 'examples/video-filter.html');
    // The test machine has no camera, so a canvas gives the stream.
    await page.evaluate(() => {
      const canvas = document.createElement('canvas');
      canvas.getContext('2d').fillRect(0, 0, 9, 9);
      navigator.mediaDevices.getUserMedia = async () => (window.stream = canvas.captureStream());
    });
    await page.click('#camera');
    await (await page.waitForSelector('::-p-text(Turn the camera off)')).click();
    await page.waitForSelector('button::-p-text(Use my camera)');
    assert.equal(await page.evaluate(() => window.stream.getTracks()[0].readyState), 'ended');
  });

  it('finds controls that agree with the picture after Back', async (test) => {
    const page = await site.open(test, 'examples/hero.html');
    await page.click('#invert');
    await page.goto(`${site.url}demo.html`);
    await page.goBack();
    const state = () => [
      document.querySelector('#invert').checked,
      !!document.documentElement.style.colorScheme,
    ];
    const [checked, inverted] = await page.evaluate(state);
    assert.equal(checked, inverted);
  });
});
