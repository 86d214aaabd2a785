import '../../src/entries/index.js';
import { expect, mountScene } from '../support/index.js';
import { cover, expectCenter } from './scenes.js';

describe('style="display: none"', () => {
  it('hides a shape or a group, as `hidden` does', async () => {
    const scene = await mountScene(
      `${cover('color="red"')}<gl-group>${cover('color="blue" style="DISPLAY : none !important"')}</gl-group>`,
    );
    const group = scene.lastChild;
    await expectCenter(scene, 'red');
    group.firstChild.style.display = '';
    await expectCenter(scene, 'blue');
    group.style.display = 'none';
    await expectCenter(scene, 'red');
    expect(scene.pick(32, 32).element).to.equal(scene.firstChild);
    group.hidden = true;
    group.removeAttribute('style');
    await expectCenter(scene, 'red');
    group.hidden = false;
    await expectCenter(scene, 'blue');
  });

  it('is the only inline style that has the scene drawn again', async () => {
    const scene = await mountScene(cover('color="red"'));
    const { frames } = scene.stats;
    scene.firstChild.style.cursor = 'help';
    await scene.renderComplete;
    expect(scene.stats.frames).to.equal(frames);
  });
});
