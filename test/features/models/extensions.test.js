import '../../../src/entries/index.js';
import { reflected, toByte, unit } from '../lighting/reference.js';
import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  expectWarning,
  frames,
  quadrants,
  readPixels,
  watchFrameRequests,
} from '../../support/index.js';
import { drawModel, drawTags, Gltf, mountModel } from './fixtures.js';

const MATT = { color: [255, 255, 255], roughness: 1, metalness: 0 };
/** A light that turns the studio off, and gives nothing. */
const DARK = { beside: '<gl-light intensity="0"></gl-light>', scene: 'tone-mapping="none" paused' };
const at = (time) => ({ attributes: 'animation', scene: `paused time="${time}"` });
const plane = (attributes) => drawTags(`<gl-plane color="red" unlit ${attributes}></gl-plane>`);

function red(options) {
  const file = new Gltf();
  return file.square(file.unlit(), typeof options === 'function' ? options(file) : options);
}

/** A matt square, and a light on a node of its own. */
function lit(light, node) {
  const file = new Gltf().square({ pbrMetallicRoughness: { metallicFactor: 0 } });
  file.use('KHR_lights_punctual');
  file.json.extensions = { KHR_lights_punctual: { lights: [light] } };
  file.json.scenes[0].nodes.push(
    file.add('nodes', { ...node, extensions: { KHR_lights_punctual: { light: 0 }, ...node?.extensions } }),
  );
  return file;
}

/** The square's colour under some illuminance in lux, for each channel. */
const underLux = (lux, direction = [0, 0, 1]) =>
  reflected(MATT, [0, 0, 1], unit(direction)).map((part, i) => toByte((part * (lux[i] ?? lux)) / Math.PI));

/** Adds an animation of two keyframes, two seconds apart. */
function point(file, pointer, values, interpolation) {
  const output = file.accessor(values, values.length / 2);
  file.use('KHR_animation_pointer');
  file.add('animations', {
    samplers: [{ input: file.accessor([0, 2], 1), output, interpolation }],
    channels: [
      { sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } } },
    ],
  });
  return file;
}

describe('KHR_lights_punctual', () => {
  it("shines a directional light along its node's -z, in lux, and turns with the tag", async () => {
    const rotation = [0, Math.sin(Math.PI / 6), 0, Math.cos(Math.PI / 6)];
    const file = lit({ type: 'directional', intensity: 2, color: [1, 0.5, 0] }, { rotation });
    const picture = await drawModel(file, { ...DARK, attributes: 'rotation="90"' });
    expectPixel(picture, 32, 32, underLux([2, 1, 0], [0, Math.sqrt(3), 1]));
  });

  it('dims a point light by the square of the distance, and by its range', async () => {
    const file = lit({ type: 'point', intensity: 8, range: 2.5 }, { translation: [0, 0, 2] });
    expectPixel(await drawModel(file, DARK), 32, 32, underLux(2 * (1 - 0.8 ** 4)));
  });

  it('keeps a spot inside its cone', async () => {
    const spot = { innerConeAngle: 0.1, outerConeAngle: 0.15 };
    const picture = await drawModel(
      lit({ type: 'spot', intensity: 8, spot }, { translation: [0, 0, 2] }),
      DARK,
    );
    expectPixel(picture, 32, 32, underLux(2));
    expectPixel(picture, 43, 32, 'black');
  });

  it('adds to the default studio', async () => {
    const none = await drawModel(new Gltf().square({ pbrMetallicRoughness: { metallicFactor: 0 } }));
    expectSamePicture(
      await drawModel(lit({ type: 'point', intensity: 0 }, { translation: [0, 0, 1] })),
      none,
    );
  });
});

describe('KHR_node_visibility', () => {
  const extensions = { KHR_node_visibility: { visible: false } };

  it('hides meshes and lights, with all that is under them', async () => {
    const file = red();
    file.use('KHR_node_visibility');
    file.json.scenes[0].nodes = [file.add('nodes', { extensions, children: [0] })];
    expect(countPixels(await drawModel(file))).to.equal(0);
    expectPixel(await drawModel(lit({ type: 'directional' }, { extensions }), DARK), 32, 32, 'black');
  });

  it('is animated, for picking too', async () => {
    const file = point(red(), '/nodes/0/extensions/KHR_node_visibility/visible', [1, 0], 'STEP');
    file.json.animations[0].samplers[0] = {
      input: file.accessor([0, 1, 2], 1),
      output: file.accessor(Uint8Array.of(1, 0, 0), 1),
      interpolation: 'STEP',
    };
    const scene = await mountModel(file, at(0));
    for (const time of [0.5, 1.5, 2.5]) {
      scene.time = time;
      expect(countPixels(await readPixels(scene))).to.equal(time === 1.5 ? 0 : 32 * 32);
      expect(!scene.pick(32, 32)).to.equal(time === 1.5);
    }
  });
});

describe('KHR_animation_pointer', () => {
  it('moves a node, and one morph weight', async () => {
    const moved = point(red(), '/nodes/0/translation', [0, 0, 0, 1, 0, 0]);
    expectSamePicture(await drawModel(moved, at(0.5)), await plane('position=".25 0"'));
    const shift = (file, ...by) => ({ POSITION: file.accessor(Array(4).fill(by).flat(), 3) });
    const morphed = red((file) => ({
      node: { weights: [0.25, 1] },
      primitive: { targets: [shift(file, 1, 0, 0), shift(file, 0, 1, 0)] },
    }));
    point(morphed, '/nodes/0/weights/1', [0, 1]);
    expectSamePicture(await drawModel(morphed, at(1)), await plane('position=".25 .5"'));
  });

  it("changes a material's colour without a new program, and puts it back", async () => {
    const file = point(red(), '/materials/0/pbrMetallicRoughness/baseColorFactor', [0, 1, 0, 1, 0, 0, 1, 1]);
    const scene = await mountModel(file, at(0));
    expectPixel(await readPixels(scene), 32, 32, 'lime');
    const { programs } = scene.stats;
    scene.time = 0.5;
    expectPixel(await readPixels(scene), 32, 32, [0, 0.75, 0.25].map(toByte));
    expect(scene.stats.programs).to.equal(programs);
    scene.lastElementChild.animation = null;
    expectPixel(await readPixels(scene), 32, 32, 'red');
  });

  it('changes values that the file leaves at their defaults', async () => {
    const file = new Gltf();
    file.square(file.unlit({ baseColorTexture: file.texture(quadrants()) }));
    point(
      file,
      '/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset',
      [0, 0, 1, 0],
    );
    const scene = await mountModel(file, at(0));
    expectPixel(await readPixels(scene), 24, 24, 'red');
    scene.time = 1;
    expectPixel(await readPixels(scene), 24, 24, 'lime');
  });

  it('changes a light, and passes over a camera', async () => {
    const file = point(
      lit({ type: 'directional' }),
      '/extensions/KHR_lights_punctual/lights/0/intensity',
      [0, 4],
    );
    point(file, '/cameras/0/perspective/yfov', [1, 2]);
    const options = { ...DARK, attributes: 'animation="*"', scene: `${DARK.scene} time="1"` };
    expectPixel(await drawModel(file, options), 32, 32, underLux(2));
  });
});

describe('an extension that is not supported', () => {
  it('gets one warning if it changes the look', async () => {
    const file = red();
    file.json.extensionsUsed.push('KHR_xmp_json_ld', 'KHR_materials_subsurface', 'ACME_fur');
    const scene = await mountModel(file);
    scene.lastElementChild.roughness = 1;
    expectPixel(await readPixels(scene), 32, 32, 'red');
    expect(expectWarning('KHR_materials_subsurface, ACME_fur')).not.to.include('xmp');
  });
});

describe('a cross-fade', () => {
  const posed = () =>
    red().animate('left', 0, 'translation', [0], [-0.5, 0, 0]).animate('tall', 0, 'scale', [0], [1, 2, 1]);

  /** Starts a fade on the running clock, and pauses in the frame in which it begins. */
  async function begin(scene, animation) {
    scene.paused = false;
    await scene.renderComplete;
    scene.querySelector('gl-model').animation = animation;
    await new Promise((resolve) => scene.addEventListener('gl-frame', resolve, { once: true }));
    scene.paused = true;
    await scene.renderComplete;
  }

  it('blends two animations, through the rest pose for what only one moves, also when interrupted', async () => {
    const scene = await mountModel(posed(), { attributes: 'animation="left" transition="1000s"' });
    await begin(scene, 'tall');
    scene.time += 500;
    expectSamePicture(await readPixels(scene), await plane('position="-.25 0" height="1.5"'));
    await begin(scene, 'none');
    expectSamePicture(await readPixels(scene), await plane('position="-.25 0" height="1.5"'));
    scene.time += 500;
    expectSamePicture(await readPixels(scene), await plane('height="1.5"'));
  });

  it('is on by default, and then asks for no more frames', async () => {
    const scene = await mountModel(posed(), { attributes: 'animation="left"' });
    const requests = watchFrameRequests();
    const covered = new Set();
    scene.addEventListener('gl-frame', () => covered.add(!!scene.pick(4, 32)));
    scene.lastElementChild.animation = 'tall';
    for (let before; before !== requests.count; await frames(3)) before = requests.count;
    expect([...covered]).to.eql([true, false]);
    expectSamePicture(await readPixels(scene), await plane('height="2"'));
  });
});
