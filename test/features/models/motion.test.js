import '../../../src/entries/index.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  readPixels,
  watchFrameRequests,
} from '../../support/index.js';
import { drawModel, drawTags, Gltf, mountModel } from './fixtures.js';

const red = (options) => {
  const file = new Gltf();
  return file.square(file.unlit(), typeof options === 'function' ? options(file) : options);
};
const plane = (attributes) => `<gl-plane color="red" unlit ${attributes}></gl-plane>`;
const strip = (vertices) =>
  drawTags(`<gl-mesh mode="triangle-strip" color="red" vertices="${vertices}"></gl-mesh>`);
const at = (time, attributes = 'animation') => ({ attributes, scene: `paused time="${time}"` });
const aboutZ = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
const sliding = () => red().animate('slide', 0, 'translation', [0, 2], [0, 0, 0, 0.5, 0, 0]);

describe('glTF nodes', () => {
  it('compose with their parents and the tag', async () => {
    const file = red({ node: { translation: [0.5, 0, 0], scale: [1, 0.5, 1] } });
    file.json.scenes[0].nodes = [file.add('nodes', { rotation: aboutZ(90), children: [0] })];
    const picture = await drawModel(file, { attributes: 'position="0.25 0"' });
    expectSamePicture(picture, await drawTags(plane('position="0.25 0.5" width="0.5"')));
  });

  it('take a matrix that turns, stretches and mirrors', async () => {
    const file = red({ node: { matrix: [0, 0.5, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0.25, 0, 0, 1] } });
    expectSamePicture(await drawModel(file), await drawTags(plane('position="0.25 0" height="0.5"')));
  });

  it('are picked as their tag, or as the <gl-use> that repeats them', async () => {
    const scene = await mountModel(red(), {
      attributes: 'id="m" position="-0.5 0"',
      beside: '<gl-use href="#m" position="1 0"></gl-use>',
    });
    expect([16, 48].map((x) => scene.pick(x, 32).element.localName)).to.eql(['gl-model', 'gl-use']);
  });

  it('may be 20,000 deep', async () => {
    const file = red();
    for (let i = 0; i < 20_000; i++) file.json.scenes[0].nodes = [file.add('nodes', { children: [i] })];
    expectPixel(await drawModel(file), 32, 32, 'red');
  });

  it('repeat a mesh by EXT_mesh_gpu_instancing', async () => {
    const file = red((file) => {
      file.use('EXT_mesh_gpu_instancing');
      const attributes = { TRANSLATION: file.accessor([-0.5, 0.5, 0, 0.5, -0.5, 0], 3) };
      return { node: { extensions: { EXT_mesh_gpu_instancing: { attributes } } } };
    });
    expectSamePicture(
      await drawModel(file),
      await drawTags(plane('position="-0.5 0.5"') + plane('position="0.5 -0.5"')),
    );
  });
});

describe('glTF animation', () => {
  const cases = [
    ['LINEAR', 'translation', [0, 0, 0, 0.5, 1, 0], 'position="0.125 0.25"'],
    ['STEP', 'scale', [0.5, 1, 1, 2, 2, 2], 'width="0.5"'],
    ['LINEAR', 'rotation', [...aboutZ(0), ...aboutZ(160).map((part) => -part)], 'rotation="40"'],
    // A quarter of the way: x is 0.8 * (3/16 - 2/64), and y is 2 * (1 * 9/64 + 1 * 3/64).
    [
      'CUBICSPLINE',
      'translation',
      [9, 9, 9, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0.8, 0, 0, 9, 9, 9],
      'position="0.125 0.375"',
    ],
  ];
  for (const [interpolation, path, values, attributes] of cases) {
    it(`interpolates ${path} by ${interpolation}, and loops`, async () => {
      const file = red().animate('a', 0, path, [1, 3], values, interpolation);
      expectSamePicture(await drawModel(file, at(4.5)), await drawTags(plane(attributes)), { outliers: 2 });
    });
  }

  it('is chosen by name or number, live, and rests without one', async () => {
    const file = sliding().animate('Grow', 0, 'scale', [0, 2], [1, 1, 1, 1, 2, 1]);
    const scene = await mountModel(file, at(1, ''));
    const model = scene.querySelector('gl-model');
    expect(model.animations).to.eql(['slide', 'Grow']);
    const poses = [
      ['Grow', 'height="1.5"'],
      [0, 'position="0.25 0"'],
      ['*', 'position="0.25 0" height="1.5"'],
      [null, ''],
    ];
    for (const [animation, attributes] of poses) {
      model.animation = animation;
      expectSamePicture(await readPixels(scene), await drawTags(plane(attributes)));
    }
    model.animation = 'run';
    await scene.renderComplete;
    expectError('no animation "run"', 'slide, Grow');
  });

  it('runs on the clock, and asks for no frames when hidden or stopped', async () => {
    const scene = await mountModel(sliding(), { attributes: 'animation' });
    const model = scene.querySelector('gl-model');
    const requests = watchFrameRequests();
    for (const [change, moves] of [
      [{}, true],
      [{ hidden: true }, false],
      [{ hidden: false }, true],
      [{ animation: null }, false],
    ]) {
      Object.assign(model, change);
      await scene.renderComplete;
      await frames(3);
      const before = requests.count;
      await frames(3);
      expect(requests.count > before, JSON.stringify(change)).to.equal(moves);
    }
  });

  it('shows through <gl-use>, from a model that is hidden', async () => {
    const beside = '<gl-use href="#m" position="0 0.5"></gl-use>';
    const scene = await mountModel(sliding(), { ...at(0, 'id="m" animation hidden'), beside });
    await scene.step(60);
    expectSamePicture(await readPixels(scene), await drawTags(plane('position="0.25 0.5"')));
  });

  it('blends morph targets, by default weights and by keyframes', async () => {
    const file = red((file) => ({
      node: { weights: [0.5, 0] },
      primitive: {
        targets: [
          { POSITION: file.accessor([0, 0.5, 0, ...Array(9).fill(0)], 3) },
          { POSITION: file.accessor([...Array(9).fill(0), 0.5, 0, 0], 3) },
        ],
      },
    })).animate('a', 0, 'weights', [0, 2], [1, 0, 1, 1]);
    expectSamePicture(await drawModel(file), await strip('-.5 .75, -.5 -.5, .5 .5, .5 -.5'));
    expectSamePicture(await drawModel(file, at(1)), await strip('-.5 1, -.5 -.5, .5 .5, .75 -.5'));
  });

  it('bends a skin by its joints, ignoring the place of its node, and is not culled by its rest pose', async () => {
    const file = red((file) => ({
      node: { skin: 0, translation: [9, 0, 0] },
      attributes: {
        JOINTS_0: file.accessor(new Uint8Array(Array(4).fill([0, 1, 0, 0]).flat()), 4),
        WEIGHTS_0: file.accessor([0, 1, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0], 4),
      },
    }));
    const tip = file.add('nodes', { translation: [0, 0.5, 0] });
    const base = file.add('nodes', { translation: [5, 0, 0], children: [tip] });
    const shifted = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];
    file.json.scenes[0].nodes.push(base);
    file.add('skins', {
      joints: [base, tip],
      inverseBindMatrices: file.accessor([...shifted(0), ...shifted(-0.5)], 16),
    });
    file.animate('a', tip, 'translation', [0, 2], [0, 0.5, 0, 0, 1.5, 0]);
    const scene = await mountModel(file, at(0, 'animation position="-5 0"'));
    scene.time = 1;
    expectSamePicture(await readPixels(scene), await strip('-.5 1, -.5 -.5, .5 .75, .5 -.5'));
  });
});
