import '../../../src/entries/index.js';
import {
  emulateMedia,
  expect,
  expectError,
  expectSamePicture,
  frames,
  itWith,
  keyboard,
  mountScene,
  readPixels,
  until,
  watchFrameRequests,
} from '../../support/index.js';
import { expectNear } from '../camera/arithmetic.js';

const SHAPES = `<gl-box id="a" position="-2 0" color="red"></gl-box>
  <gl-group id="b" position="2 0"><gl-box scale=".5" color="lime"></gl-box></gl-group>`;

async function mountCamera(attributes, sceneAttributes = '') {
  const scene = await mountScene(
    `<gl-camera ${attributes}></gl-camera>${SHAPES}`,
    `width="64" height="64" ${sceneAttributes}`,
  );
  return { scene, camera: scene.firstElementChild };
}

/** What `read` gives in each frame, until the camera has arrived. */
async function watch({ scene, camera }, move, read) {
  const seen = [];
  const listener = () => seen.push(read());
  scene.addEventListener('gl-frame', listener);
  move();
  await frames(1);
  await new Promise((resolve) => camera.addEventListener('gl-change', resolve, { once: true }));
  await scene.renderComplete;
  scene.removeEventListener('gl-frame', listener);
  return seen;
}

/** Holds the camera at one share of the way for as long as a test takes. */
const heldAt = (share) => `transition="1000s linear(${share}, ${share})"`;

describe('camera transitions', () => {
  it('eases to a new position in a paused scene, ends on its picture, and then rests', async () => {
    const mounted = await mountCamera('position="0 0 8" transition="300ms"', 'paused');
    const { scene, camera } = mounted;
    const seen = await watch(
      mounted,
      () => camera.setAttribute('position', '8 0 0'),
      () => camera.position,
    );
    expect(seen[0][0]).to.be.closeTo(0, 1e-9);
    expect(seen.map(([x]) => x)).to.eql(seen.map(([x]) => x).sort((a, b) => a - b));
    for (const position of seen) expect(Math.hypot(...position)).to.be.closeTo(8, 1e-6);
    expect(camera.position).to.eql([8, 0, 0]);
    expectSamePicture(
      await readPixels(scene),
      await readPixels((await mountCamera('position="8 0 0"')).scene),
    );
    await frames(2);
    const requests = watchFrameRequests();
    await frames(3);
    expect(requests.count).to.equal(0);
  });

  for (const [name, from, to, expected] of [
    [
      'goes round the target',
      'position="0 0 4"',
      { position: '4 0 0' },
      { position: [8 ** 0.5, 0, 8 ** 0.5] },
    ],
    ['goes the short way', 'position="1 0 -1"', { position: '-1 0 -1' }, { position: [0, 0, -(2 ** 0.5)] }],
    [
      'rises to a view from above',
      'position="0 0 2"',
      { position: '0 2 0' },
      { position: [0, 2 ** 0.5, 2 ** 0.5] },
    ],
    ['zooms by equal factors', 'position="0 0 1"', { position: '0 0 100' }, { position: [0, 0, 10] }],
    [
      'takes two values as one move',
      '',
      { position: '2 0 3', target: '2 0 0' },
      { position: [1, 0, 3], target: [1, 0, 0] },
    ],
    [
      'zooms a 2D view about a fixed point',
      'bounds="0 0 100 100"',
      { bounds: '0 99 1 100' },
      { bounds: [0, 90, 10, 100] },
    ],
    ['zooms an orthographic view', 'orthographic size="2"', { size: 8 }, { size: [4] }],
  ]) {
    it(name, async () => {
      const { camera } = await mountCamera(`${from} ${heldAt(0.5)}`);
      Object.assign(camera, to);
      await frames(2);
      for (const key in expected) expectNear([camera[key]].flat(), expected[key]);
    });
  }

  it('eases the field of view', async () => {
    const { camera } = await mountCamera(`fov="30" ${heldAt(0.5)}`);
    camera.fov = 150;
    await frames(2);
    expect(camera.projectionMatrix.elements[5]).to.be.closeTo(1, 1e-5);
  });

  it('turns back to the old view, and is not disturbed by a framework that renders again', async () => {
    const { camera } = await mountCamera(`position="0 0 1" ${heldAt(0.5)}`);
    camera.position = '0 0 100';
    camera.position = '0 0 1';
    await frames(2);
    expect(camera.position).to.eql([0, 0, 1]);
    camera.position = '0 0 100';
    await frames(2);
    Object.assign(camera, { position: '0 0 100', wheel: 'always' });
    await frames(2);
    expectNear(camera.position, [0, 0, 10]);
  });

  it('eases from one framed tag to another', async () => {
    const mounted = await mountCamera('auto-frame="#a" transition="300ms"');
    const { scene, camera } = mounted;
    expectNear(camera.target, [-2, 0, 0]);
    const seen = [];
    scene.addEventListener('gl-frame', () => seen.push(camera.target[0]));
    camera.setAttribute('auto-frame', '#b');
    await until(() => camera.target[0] === 2);
    expect(seen[0]).to.be.closeTo(-2, 1e-6);
    expect(seen).to.eql(seen.toSorted((a, b) => a - b));
  });

  it('flies to the front view every time, also after the visitor has moved the camera', async () => {
    const { scene, camera } = await mountCamera('position="0 0 8" orbit auto-frame');
    scene.shadowRoot.querySelector('[part=picture]').focus();
    for (let round = 0; round < 2; round++) {
      await keyboard.press('ArrowLeft');
      expect(camera.position[0]).not.to.be.closeTo(0, 0.3);
      expect(await camera.flyTo({ position: '0 0 8', target: [0, 0, 0], transition: '50ms' })).to.equal(true);
      await scene.renderComplete;
      expect(camera.position).to.eql([0, 0, 8]);
    }
  });

  it('gives way to the visitor and to another move', async () => {
    const { scene, camera } = await mountCamera(`position="0 0 1" orbit ${heldAt(0.5)}`);
    const first = camera.flyTo({ position: [0, 0, 4] });
    const second = camera.flyTo({ position: [0, 0, 100] });
    expect(await first).to.equal(false);
    await frames(2);
    scene.shadowRoot.querySelector('[part=picture]').focus();
    await keyboard.press('-');
    expect(await second).to.equal(false);
    await frames(2);
    expectNear(camera.position, [0, 0, 12.5]);
  });

  for (const [name, hide] of [
    ['is hidden', (scene) => (scene.hidden = true)],
    ['is removed', (scene) => scene.remove()],
  ]) {
    it(`arrives at once when the scene ${name}`, async () => {
      const { scene, camera } = await mountCamera(heldAt(0.5));
      const flight = camera.flyTo({ position: [1, 2, 3] });
      hide(scene);
      expect(await flight).to.equal(true);
      expect(camera.position).to.eql([1, 2, 3]);
    });
  }

  itWith('emulateMedia')('arrives at once under reduced motion', async () => {
    await emulateMedia({ reducedMotion: 'reduce' });
    const { camera } = await mountCamera(heldAt(0.5));
    camera.position = [1, 2, 3];
    expect(camera.position).to.eql([1, 2, 3]);
  });

  it('names a bad transition, and rejects a bad view', async () => {
    const { scene, camera } = await mountCamera('');
    camera.transition = 'slowly';
    await scene.renderComplete;
    expectError(/<gl-camera> transition: .*slowly.* is not a duration/);
    camera.position = [1, 2, 3];
    expect(camera.position).to.eql([1, 2, 3]);
    const reason = (view) => camera.flyTo(view).catch(({ message }) => message);
    expect(await reason({ postion: [0, 0, 1] })).to.include('not postion');
    expect(await reason({ target: 'left' })).to.include('left');
  });
});
