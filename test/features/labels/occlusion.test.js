import '../../../src/entries/index.js';
import { hasBox, label } from '../pointer/support.js';
import { expect, frames, mountScene, until, watchFrameRequests } from '../../support/index.js';

describe('<gl-label occlude>', () => {
  const shown = (scene) => [...scene.querySelectorAll('gl-label')].map(hasBox);

  it('hides behind opaque shapes, but not on them, beside them or behind glass', async () => {
    const places = ['0 0 .5', '.4 0 .3', '0 0 -.5', '.8 0 -.5', '0 .9 -.5'];
    const scene = await mountScene(`<gl-camera position="0 0 3"></gl-camera><gl-sphere></gl-sphere>
      <gl-plane position="0 .8 0" scale=".5" opacity=".5"></gl-plane>
      ${places.map((place) => label(`occlude position="${place}"`)).join('')}${label('position="0 0 -.5"')}`);
    expect(shown(scene)).to.eql([true, true, false, true, true, true]);
    scene.querySelectorAll('gl-label')[2].occlude = false;
    await scene.renderComplete;
    expect(shown(scene)[2]).to.equal(true);
  });

  it('is settled at renderComplete, also just after a frame that nobody awaited', async () => {
    const scene = await mountScene(
      `<gl-camera position="0 0 3"></gl-camera><gl-box></gl-box>${label('occlude position="0 0 .5"')}`,
    );
    scene.firstElementChild.position = [0, 0, -3];
    await new Promise((resolve) => scene.addEventListener('gl-frame', resolve, { once: true }));
    await scene.renderComplete;
    expect(shown(scene)).to.eql([false]);
  });

  it('follows the camera while nobody awaits the scene, and then rests', async () => {
    const scene = await mountScene(
      `<gl-camera position="0 0 3"></gl-camera><gl-box></gl-box>${label('occlude position="0 0 .5"')}`,
      'width="600" height="200"',
    );
    for (const [z, visible] of [
      [-3, false],
      [3, true],
    ]) {
      scene.firstElementChild.position = [0.5, 0.5, z];
      await until(() => shown(scene)[0] === visible);
    }
    await frames(3);
    const requests = watchFrameRequests();
    await frames(3);
    expect(requests.count).to.equal(0);
  });
});
