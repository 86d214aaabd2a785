import {
  expect,
  expectPixel,
  expectSamePicture,
  frames,
  makePicture,
  mountScene,
  readPixels,
} from '../../support/index.js';
import { flat, middleOf, mountPaused, pictureOf, shader, show, toy } from '../shaders/helpers.js';

const TRIANGLE = '<gl-triangle color="red" rotation="17" scale="1.5"></gl-triangle>';
const inPass = (children, attributes = '') =>
  `<gl-pass id="p" clear-color="navy" ${attributes}>${children}</gl-pass>${show('#p')}`;

describe('the edges of shapes in a pass', () => {
  const direct = (antialias) => pictureOf(TRIANGLE, `clear-color="navy" antialias="${antialias}"`);
  const edgePixels = ({ data }) => data.filter((red, i) => i % 4 === 0 && red > 0 && red < 255).length;

  it('are smooth in an antialiased scene', async () => {
    const picture = await pictureOf(inPass(TRIANGLE), 'antialias');
    expect(edgePixels(picture)).to.be.above(60);
    // A canvas and a framebuffer may place their samples upside down to each other.
    expectSamePicture(picture, await direct(true), { tolerance: 66 });
  });

  it('follow the scene as it changes, and the pass where it says', async () => {
    const scene = await mountPaused(inPass(TRIANGLE));
    expectSamePicture(await readPixels(scene), await direct(false));
    scene.antialias = true;
    expect(edgePixels(await readPixels(scene))).to.be.above(60);
    scene.querySelector('gl-pass').antialias = false;
    expect(edgePixels(await readPixels(scene))).to.equal(0);
  });

  it('are left sharp in a pass of float data', async () => {
    expect(edgePixels(await pictureOf(inPass(TRIANGLE, 'type="float"'), 'antialias'))).to.equal(0);
  });

  it('stay smooth under a depth test and in feedback', async () => {
    const trail = shader(flat('texture2D(map, uv)', 'uniform sampler2D map;'), 'texture="#p"');
    const scene = await mountPaused(
      inPass(`<gl-camera position="0 0 2"></gl-camera>${trail}${TRIANGLE}`),
      'antialias clear-color="black"',
    );
    scene.querySelector('gl-triangle').position = [0.6, 0];
    await scene.step(1);
    scene.querySelector('gl-triangle').hidden = true;
    await scene.step(1);
    expect(edgePixels(await readPixels(scene))).to.be.above(30);
  });
});

describe('a float pass, on any GPU', () => {
  it('blends a shape', async () => {
    const scene = await mountPaused(
      inPass('<gl-triangle color="red" opacity=".5"></gl-triangle>', 'type="float"'),
    );
    expectPixel(await readPixels(scene), 32, 32, [128, 0, 64]);
  });

  /** Two texels, of 1000 and 1001, which half floats could not tell from their mean. */
  const RAMP = `<gl-pass id="a" width="2" height="1">${shader(toy('vec4(1000. + floor(p.x) + .125)'))}</gl-pass>`;
  const ramp = makePicture(64, 64, (x) => {
    const level = 255 * Math.min(1, Math.max(0, (x + 0.5) / 32 - 0.5));
    return [level, level, level];
  });
  const reading = (code, attributes = '') =>
    pictureOf(RAMP + shader(code, '', `<gl-texture src="#a" ${attributes}></gl-texture>`));

  for (const [how, code] of Object.entries({
    'by name': toy('texture(iChannel0, p / 64.) - 1000.125'),
    'through a function': `vec4 at(sampler2D s, vec2 p) { return textureLod(s, p / 64., 0.); }
      ${toy('at(iChannel0, p) - 1000.125')}`,
    'through a macro': `#define AT(s) texture(s, p / 64.)\n${toy('AT(iChannel0) - 1000.125')}`,
    'in GLSL 1.00': flat('vec4(texture2D(map, uv).rgb - 1000.125, 1)', 'uniform sampler2D map;'),
  })) {
    it(`is filtered at full precision when read ${how}`, async () => {
      expectSamePicture(await reading(code), ramp, { tolerance: 2 });
    });
  }

  it('is not filtered where the texture says nearest', async () => {
    const picture = await reading(toy('texture(iChannel0, p / 64.) - 1000.125'), 'filter="nearest"');
    expectPixel(picture, 31, 32, 'black');
    expectPixel(picture, 32, 32, 'white');
  });

  it('has mipmaps', async () => {
    const stripes = `<gl-pass id="a">${shader(toy('vec4(mod(floor(p.x), 2.))'))}</gl-pass>`;
    const reader = shader(
      toy('textureLod(iChannel0, p / 64., 3.)'),
      '',
      '<gl-texture src="#a" min-filter="linear-mipmap-linear"></gl-texture>',
    );
    expectPixel(await pictureOf(stripes + reader), 20, 20, [128, 128, 128]);
  });
});

describe('feedback in a scene that shrinks and grows again', () => {
  const resize = async (scene, side) => {
    scene.width = scene.height = side;
    await frames(2);
    await scene.renderComplete;
  };

  it('keeps the texels that were out of view', async () => {
    const keeper = toy(
      'iFrame == 0 ? vec4(p / 64., 0, 1) : texelFetch(iChannel0, ivec2(p), 0) + vec4(0, 0, .25, 0)',
    );
    const scene = await mountPaused(
      `<gl-pass id="a">${shader(keeper, 'texture="#a"')}</gl-pass>${show('#a')}`,
    );
    await scene.step(1);
    await resize(scene, 16);
    await scene.step(1);
    await resize(scene, 64);
    const expected = makePicture(64, 64, (x, y) => [
      ((x + 0.5) / 64) * 255,
      ((63.5 - y) / 64) * 255,
      x < 16 && y >= 48 ? 128 : 64,
    ]);
    expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
  });

  it('keeps its detail while it is paused', async () => {
    const keeper = flat(
      'frame == 0 ? vec4(mod(floor(gl_FragCoord.xy), 2.), 0, 1) : texture2D(map, uv)',
      'uniform sampler2D map; uniform int frame;',
    );
    const scene = await mountPaused(
      `<gl-pass id="a">${shader(keeper, 'texture="#a"')}</gl-pass>${show('#a')}`,
    );
    await scene.step(1);
    const before = await readPixels(scene);
    await resize(scene, 16);
    await resize(scene, 64);
    expectSamePicture(await readPixels(scene), before);
  });
});

describe('feedback that joins other feedback', () => {
  const counter = (id, source = id) =>
    `<gl-pass id="${id}" type="float">${shader(
      flat('frame == 0 ? vec4(100) : texture2D(map, uv) + 1.', 'uniform sampler2D map; uniform int frame;'),
      `texture="#${source}"`,
    )}</gl-pass>`;
  const display = (id) =>
    shader(
      flat(
        'vec4(texture2D(map, uv).r / 255., float(frame) / 255., 0, 1)',
        'uniform sampler2D map; uniform int frame;',
      ),
      `texture="#${id}"`,
    );

  it('is seeded in every pass of a ring, and shown with its own frame number', async () => {
    const scene = await mountScene(counter('old') + display('old'), 'paused');
    await scene.step(5);
    scene.insertAdjacentHTML('beforeend', counter('a', 'b') + counter('b', 'a') + display('b'));
    expect(await middleOf(scene)).to.eql([100, 0, 0]);
    await scene.step(3);
    expect(await middleOf(scene)).to.eql([106, 3, 0]);
    scene.lastElementChild.remove();
    expect(await middleOf(scene)).to.eql([108, 8, 0]);
  });
});
