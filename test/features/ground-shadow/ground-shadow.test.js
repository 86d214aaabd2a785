import '../../../src/entries/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import {
  countPixels,
  expect,
  expectSamePicture,
  frames,
  mountScene,
  pixelAt,
  readPixels,
  watchGl,
} from '../../support/index.js';
import { Gltf } from '../models/fixtures.js';

/** From above, four units across, with x to the right and z downwards. */
const CAMERA = '<gl-camera orthographic size="4" position="0 5 0.0001"></gl-camera>';
const SHADOW = '<gl-ground-shadow></gl-ground-shadow>';
/** The same view from the height of a box's inside. Its far faces are culled, so all of its shadow shows. */
const INSIDE = '<gl-camera orthographic size="4" position="0 0.2 0.00001" target="0 -1 0"></gl-camera>';
const alphaAt = (picture, x, z) => pixelAt(picture, Math.floor(32 + 16 * x), Math.floor(32 + 16 * z))[3];

describe('<gl-ground-shadow>', () => {
  it('is darkest under a shape, fades around it, and follows it and its own attributes', async () => {
    const scene = await mountScene(`${INSIDE}<gl-box position="0.5 0 -0.5" cull="back"></gl-box>${SHADOW}`);
    const [, shape, shadow] = scene.children;
    let picture = await readPixels(scene);
    const [middle, edge, beside] = [0.5, 1, 1.1].map((x) => alphaAt(picture, x, -0.5));
    expect(middle).to.be.closeTo(0.7 * 255, 12);
    expect(edge).to.be.within(beside + 10, middle - 30);
    expect(beside).to.be.above(5);
    expect(
      countPixels(
        picture,
        ([red], x, y) => red || (picture.data[4 * (64 * y + x) + 3] && (x < 24 || y > 40)),
      ),
    ).to.equal(0);

    shape.position = [-1, 0, 1];
    Object.assign(shadow, { opacity: 1, softness: 0 });
    picture = await readPixels(scene);
    expect(alphaAt(picture, -1, 1)).to.be.above(240);
    expect(countPixels(picture, ([, , , alpha]) => alpha > 128)).to.equal(256);

    shape.opacity = 0.5;
    expect(alphaAt(await readPixels(scene), -1, 1)).to.be.within(128, 190);
    shape.opacity = 1;
    shadow.position = [0, -1, 0];
    expect(alphaAt(await readPixels(scene), -1, 1)).to.be.within(30, 130);
    shadow.position = null;
    (await loseScene(scene))();
    expectSamePicture(await readPixels(scene), picture);
    shadow.remove();
    await scene.renderComplete;
    expect(scene.stats.targets).to.equal(0);
  });

  it('falls under a one-sided sheet, and follows a skin, which moves no node', async () => {
    const file = new Gltf();
    const attributes = {
      JOINTS_0: file.accessor(new Uint8Array(16), 4),
      WEIGHTS_0: file.accessor(Array(4).fill([1, 0, 0, 0]).flat(), 4),
    };
    file.square({}, { attributes, node: { skin: 0 } });
    file.json.scenes[0].nodes.push(file.add('nodes', { rotation: [-0.6, 0, 0, 0.8] }));
    file.add('skins', { joints: [1] });
    file.animate('walk', 1, 'translation', [0, 4], [-1, 0, 0, 3, 0, 0]);
    const model = `<gl-model src="${await file.serve()}" animation></gl-model>`;
    const scene = await mountScene(CAMERA + model + SHADOW, 'paused time="0"');
    const before = alphaAt(await readPixels(scene), -1, 0.5);
    expect(before).to.be.within(10, 200);
    scene.time = 2;
    const picture = await readPixels(scene);
    expect(alphaAt(picture, 1, 0.5)).to.be.closeTo(before, 2);
    expect(alphaAt(picture, -1, 0.5)).to.equal(0);
  });

  it('lies on a floor, is not picked or framed, and is not made again for a camera that moves', async () => {
    const floor = '<gl-plane scale="4" rotation="-90 0 0" position="0 -0.5 0" color="white"></gl-plane>';
    const ball = '<gl-sphere></gl-sphere>';
    const plain = await readPixels(await mountScene(CAMERA + floor + ball));
    const scene = await mountScene(CAMERA + floor + ball + SHADOW);
    const picture = await readPixels(scene);
    const darker = (x, y) => pixelAt(plain, x, y)[0] - pixelAt(picture, x, y)[0];
    expect([darker(32, 32), darker(4, 4), darker(20, 20)]).to.eql([0, 0, 0]);
    expect(darker(40, 32)).to.be.above(5);
    expect(scene.pick(41, 32).element).to.equal(scene.children[1]);

    const calls = watchGl();
    scene.firstElementChild.position = [0, 5, 1];
    await scene.renderComplete;
    await frames(2);
    expect(calls.count(/^draw/)).to.equal(3);
  });
});
