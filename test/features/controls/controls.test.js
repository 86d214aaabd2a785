import '../../../src/entries/index.js';
import {
  countPixels,
  emulateMedia,
  expect,
  expectPixel,
  frames,
  insert,
  afterTest,
  itWith,
  keyboard,
  mountScene,
  mouse,
  readPixels,
  screenshot,
  touch,
  until,
  watchFrameRequests,
} from '../../support/index.js';
import { expectNear, minus, radians, square } from '../camera/arithmetic.js';

/** A scene 180 pixels high, so that a pixel's drag is a degree. */
async function mountCamera(attributes, sceneAttributes = '') {
  const scene = await mountScene(
    `<gl-camera ${attributes}></gl-camera>${square('color="red"')}`,
    `${sceneAttributes} width="200" height="180"`,
  );
  const changes = [];
  scene.addEventListener('gl-change', (event) => changes.push(event));
  return { scene, camera: scene.firstElementChild, changes };
}

const rest = () => new Promise((resolve) => setTimeout(resolve, 100));

/** A drag that comes to rest before its release, and so does not glide. */
async function drag(scene, from, to, button) {
  await mouse.move(scene, ...from);
  await mouse.down(button);
  await mouse.move(scene, ...to, 2);
  await rest();
  await mouse.up(button);
}

/** Real input comes too unevenly on a busy machine to be sure of a speed. */
function fling(scene) {
  const canvas = scene.shadowRoot.querySelector('canvas');
  const steps = [
    ['down', 100],
    ['move', 90],
    ['up', 90],
  ];
  const events = steps.map(
    ([type, clientX]) =>
      new PointerEvent(`pointer${type}`, {
        clientX,
        clientY: 20,
        buttons: 1,
        isPrimary: true,
        bubbles: true,
        composed: true,
      }),
  );
  for (const event of events) canvas.dispatchEvent(event);
}

const onSphere = (yaw, pitch, distance = 3) =>
  [
    Math.sin(radians(yaw)) * Math.cos(radians(pitch)),
    Math.sin(radians(pitch)),
    Math.cos(radians(yaw)) * Math.cos(radians(pitch)),
  ].map((part) => part * distance);

function makePageScroll() {
  insert('<div style="height: 3000px"></div>');
  afterTest(() => scrollTo(0, 0));
}

describe('orbit', () => {
  it('turns with a drag, also outside the scene, and says so', async () => {
    const { scene, camera, changes } = await mountCamera('orbit');
    await drag(scene, [190, 90], [220, 110]);
    expectNear(camera.position, onSphere(-30, 20));
    expect(changes[0].target).to.equal(camera);
  });

  it('keeps within its limits', async () => {
    const { scene, camera } = await mountCamera('orbit max-pitch="25" min-distance="2.9" wheel="always"');
    await drag(scene, [100, 20], [100, 170]);
    await mouse.wheel(scene, 100, 90, -120);
    expectNear(camera.position, onSphere(0, 25, 2.9));
  });

  it('never goes over the pole', async () => {
    const { scene, camera } = await mountCamera('orbit');
    await drag(scene, [100, 20], [100, 170]);
    expectNear(camera.position, onSphere(0, 89.9));
  });

  itWith('otherButtons')(
    'pans with the right button, so that the target keeps under the pointer',
    async () => {
      const { scene, camera } = await mountCamera('orbit');
      await drag(scene, [100, 90], [140, 60], 'right');
      expectNear(scene.project([0, 0, 0]), [140, 60]);
      expectNear(minus(camera.position, camera.target), [0, 0, 3]);
    },
  );

  itWith('wheelWithKeys')('leaves the wheel to the page, unless Ctrl is held', async () => {
    const { scene, camera } = await mountCamera('orbit orthographic size="2"');
    makePageScroll();
    await keyboard.down('Control');
    await mouse.wheel(scene, 100, 90, 120);
    await keyboard.up('Control');
    expect([camera.size, scrollY]).to.deep.equal([2.5, 0]);
    await mouse.wheel(scene, 100, 90, 50);
    await until(() => scrollY === 50);
    expect(camera.size).to.equal(2.5);
  });

  it('is reached by Tab, shows its focus, has a name and follows keys', async () => {
    const before = insert('<button style="position: absolute; top: 300px">before</button>').firstChild;
    const { scene, camera } = await mountCamera('orbit', 'alt="A red square"');
    const plain = await screenshot(scene);
    before.focus();
    await keyboard.press('Tab');
    const focused = scene.shadowRoot.activeElement;
    expect([focused.role, focused.ariaLabel]).to.deep.equal(['application', 'A red square']);
    const dark = (pixel) => pixel[0] < 128;
    expect(countPixels(await screenshot(scene), dark) - countPixels(plain, dark)).to.be.above(600);
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowUp', '-']) await keyboard.press(key);
    expectNear(camera.position, onSphere(20, 10, 3.75));
    await keyboard.press('Home');
    expectNear(camera.position, [0, 0, 3]);
    camera.orbit = false;
    await scene.renderComplete;
    expect([focused.role, focused.tabIndex]).to.deep.equal(['img', -1]);
  });

  itWith('touch')('turns with one finger, and zooms with two', async () => {
    const { scene, camera } = await mountCamera('orbit');
    await touch.start(scene, 100, 90);
    await touch.move(scene, 60, 90);
    await rest();
    expectNear(camera.position, onSphere(40, 0));
    await touch.start(scene, 100, 90, 1);
    await touch.move(scene, 140, 90, 1);
    await rest();
    await touch.end(1);
    await touch.end();
    expect(Math.hypot(...minus(camera.position, camera.target))).to.be.closeTo(1.5, 1e-6);
  });

  itWith('touchScrolling')('lets a swipe upwards scroll the page', async () => {
    const { scene, camera } = await mountCamera('orbit');
    makePageScroll();
    await touch.start(scene, 100, 170);
    await touch.move(scene, 100, 120);
    await touch.move(scene, 100, 100);
    await rest();
    await touch.end();
    await until(() => scrollY > 0);
    expectNear(camera.position, [0, 0, 3]);
  });

  it('glides on after a fling, even while paused, and then rests', async () => {
    const { scene, camera, changes } = await mountCamera('orbit', 'paused');
    fling(scene);
    expectNear(camera.position, onSphere(10, 0));
    for (let count; count !== changes.length; await frames(3)) count = changes.length;
    // 10° in the last 80 ms, fading over 150 ms.
    expectNear(camera.position, onSphere(10 + (10 / 80) * 150, 0), 0.02);
    const requests = watchFrameRequests();
    await frames(3);
    expect(requests.count).to.equal(0);
  });

  itWith('emulateMedia')('does not glide under reduced motion', async () => {
    await emulateMedia({ reducedMotion: 'reduce' });
    const { scene, camera } = await mountCamera('orbit');
    fling(scene);
    await frames(3);
    expectNear(camera.position, onSphere(10, 0));
  });

  it('keeps the view when the same value is assigned again', async () => {
    const { scene, camera } = await mountCamera('orbit position="0 0 3"');
    await drag(scene, [100, 90], [70, 90]);
    camera.position = [0, 0, 3];
    camera.setAttribute('position', '0 0 3');
    camera.fov = 50;
    await scene.renderComplete;
    expectNear(camera.position, onSphere(30, 0));
    camera.position = '0 0 4';
    expectNear(camera.position, [0, 0, 4]);
  });

  it("keeps the visitor's view under auto-frame, until the contents are replaced", async () => {
    const { scene, camera } = await mountCamera('orbit auto-frame');
    await drag(scene, [100, 90], [70, 90]);
    const { position } = camera;
    scene.insertAdjacentHTML('beforeend', square('position="9 0"'));
    await scene.renderComplete;
    expectNear(camera.position, position);
    for (const shape of scene.querySelectorAll('gl-mesh')) shape.remove();
    scene.insertAdjacentHTML('beforeend', square('position="9 0"'));
    await scene.renderComplete;
    expectNear(camera.target, [9, 0, 0]);
  });

  it('makes no click of a drag, but keeps a plain one', async () => {
    const { scene } = await mountCamera('orbit');
    const clicks = [];
    scene.addEventListener('click', ({ target }) => clicks.push(target.localName));
    await drag(scene, [100, 90], [110, 90]);
    expect(clicks).to.deep.equal([]);
    await drag(scene, [100, 90], [102, 90]);
    expect(clicks).to.deep.equal(['gl-mesh']);
  });

  for (const [how, keep] of Object.entries({
    'cancels the press': (event) => event.preventDefault(),
    'captures the pointer': (event) => event.target.setPointerCapture(event.pointerId),
  })) {
    it(`leaves a drag to a shape that ${how}`, async () => {
      const { scene, changes } = await mountCamera('orbit');
      scene.lastElementChild.addEventListener('pointerdown', keep);
      await drag(scene, [100, 90], [150, 90]);
      expect(changes).to.have.length(0);
    });
  }
});

describe('pan-zoom', () => {
  it('keeps the data under the pointer, through a drag and the wheel', async () => {
    const { scene, camera } = await mountCamera('pan-zoom bounds="-1 -9 1 9" wheel="always"');
    await drag(scene, [100, 90], [150, 70]);
    expectNear(camera.bounds, [-1.5, -11, 0.5, 7]);
    await mouse.wheel(scene, 150, 70, -120);
    expectNear(camera.bounds, [-1.2, -8.8, 0.4, 5.6]);
    expectPixel(await readPixels(scene), 150, 70, 'red');
    camera.reset();
    expect(camera.bounds).to.deep.equal([-1, -9, 1, 9]);
  });

  itWith('touch')('keeps the data under both fingers of a pinch', async () => {
    const { scene } = await mountCamera('pan-zoom');
    const held = [scene.unproject(60, 60), scene.unproject(100, 60)];
    await touch.start(scene, 60, 60);
    await touch.start(scene, 100, 60, 1);
    await touch.move(scene, 150, 60, 1);
    await touch.move(scene, 30, 60);
    await frames(2);
    await touch.end(1);
    await touch.end();
    expectNear(
      held.flatMap((point) => scene.project(point)),
      [30, 60, 150, 60],
    );
  });

  it('follows a drag in a scene that CSS has turned and scaled', async () => {
    const { scene, camera } = await mountCamera('pan-zoom', 'style="transform: rotate(90deg) scale(.5)"');
    await drag(scene, [40, 30], [40, 55]);
    expectNear(camera.bounds, [-1.5, -1, 0.5, 1], 1e-3);
  });
});

describe('a camera in a pass', () => {
  const view = (id, camera, x) => `
    <gl-pass id="${id}" width="100" height="180"><gl-camera ${camera}></gl-camera>${square()}</gl-pass>
    <gl-texture-quad src="#${id}" position="${x} 0" scale="1 2"></gl-texture-quad>`;

  it('is steered from where its pass is shown, as a scene of that size would be', async () => {
    const scene = await mountScene(
      view('left', 'orbit', -0.5) + view('right', 'bounds="0 0 100 180" pan-zoom wheel="always"', 0.5),
      'width="200" height="180"',
    );
    const [deep, flat] = scene.querySelectorAll('gl-camera');
    await drag(scene, [70, 90], [40, 90]);
    expectNear(deep.position, onSphere(30, 0));
    expect(flat.bounds).to.eql([0, 0, 100, 180]);

    await drag(scene, [150, 90], [130, 100]);
    expectNear(flat.bounds, [20, 10, 120, 190]);
    await mouse.wheel(scene, 125, 45, -100);
    await until(() => flat.bounds[0] > 20.5);
    expectNear(scene.querySelector('#right').unproject(125, 45), [45, 145, 0]);
    expectNear(deep.position, onSphere(30, 0));
  });
});
