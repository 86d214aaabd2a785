import '../../../src/entries/index.js';
import { counter, cover, expectCenter, painted } from '../scenes.js';
import {
  afterTest,
  emulateMedia,
  expect,
  frames,
  insert,
  itWith,
  mountScene,
  solid,
  toUrl,
  until,
  watchFrameRequests,
  watchGl,
} from '../../support/index.js';

const TURNING = '<gl-rotator><gl-triangle></gl-triangle></gl-rotator>';

async function expectIdle() {
  await frames(3);
  const [requests, gl] = [watchFrameRequests(), watchGl()];
  await frames(6);
  expect([requests.count, gl.calls.map(({ name }) => name)]).to.eql([0, []]);
}

async function expectMoving(scene) {
  const { frames: before } = scene.stats;
  await until(() => scene.stats.frames > before + 2);
}

/** A test cannot hide its own tab, so this tells the page what the browser would. */
function setTabHidden(hidden) {
  Object.defineProperty(document, 'hidden', { configurable: true, value: hidden });
  afterTest(() => delete document.hidden);
  document.dispatchEvent(new Event('visibilitychange'));
}

describe('a scene costs nothing', () => {
  for (const [what, children, attributes] of [
    ['still', `${cover()}<gl-texture-quad src="${toUrl(solid('red'))}"></gl-texture-quad>`],
    ['paused', TURNING + counter('count'), 'paused'],
    ['turning only what is hidden', `<gl-group hidden>${TURNING}</gl-group>`],
    ['turning at no speed', '<gl-rotator speed="0"><gl-triangle></gl-triangle></gl-rotator>'],
    ['declaring a time that it does not use', painted('uniform float time;', 'vec4(1)')],
  ]) {
    it(`while it is ${what}`, async () => {
      await mountScene(children, attributes);
      await expectIdle();
    });
  }

  for (const [where, style] of [
    ['off screen', 'margin-top: 3000px'],
    ['not displayed', 'display: none'],
  ]) {
    it(`while it is ${where}, even if it is edited`, async () => {
      const scene = await mountScene(TURNING + counter('count'));
      scene.style.cssText = style;
      await frames(3);
      const edits = setInterval(() => (scene.firstElementChild.position = [Math.random(), 0]), 5);
      afterTest(() => clearInterval(edits));
      await expectIdle();
      clearInterval(edits);
      scene.style.cssText = '';
      await expectMoving(scene);
    });
  }

  it('and takes no context if it has never been on screen', async () => {
    const scene = insert(`<gl-scene style="margin-top: 3000px">${TURNING}</gl-scene>`).firstElementChild;
    await expectIdle();
    expect(scene.shadowRoot.querySelector('canvas')).to.equal(null);
  });

  it('in a hidden tab, where it still completes', async () => {
    const scene = await mountScene(TURNING + cover('color="red"'));
    setTabHidden(true);
    await expectIdle();
    scene.lastElementChild.color = 'blue';
    await expectCenter(scene, 'blue');
    setTabHidden(false);
    await expectMoving(scene);
  });

  it('once it is removed, and leaves no one waiting', async () => {
    const scene = await mountScene(TURNING);
    const waiting = scene.renderComplete;
    scene.remove();
    await Promise.all([waiting, scene.renderComplete]);
    await expectIdle();
  });

  itWith('emulateMedia')('for a visitor who prefers reduced motion, as that changes', async () => {
    const scene = await mountScene(TURNING);
    await emulateMedia({ reducedMotion: 'reduce' });
    await expectIdle();
    scene.motion = 'always';
    await expectMoving(scene);
    scene.motion = null;
    await expectIdle();
    await emulateMedia({});
    await expectMoving(scene);
  });
});
