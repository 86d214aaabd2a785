import {
  afterTest,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  insert,
  makePicture,
  missingUrl,
  mount,
  mountScene,
  quadrants,
  readPixels,
  solid,
  toCanvas,
  toUrl,
  until,
  watchGl,
} from '../../support/index.js';
import { expectIdle, flat, middleOf, mountPaused, pictureOf, shader, show, toy } from '../shaders/helpers.js';

const UPLOAD = /^tex(Sub)?Image2D$/;
const fill = (canvas, color) =>
  Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 64, 64);
const isNear = (a, b) => a.every((part, i) => Math.abs(part - b[i]) < 12);

function insertCanvas(picture) {
  return insert('').appendChild(Object.assign(toCanvas(picture), { id: 'source', hidden: true }));
}

describe('a texture from', () => {
  it('an <img> is upright, and follows its src', async () => {
    const image = insert(`<img id="source" hidden loading="lazy" src="${toUrl(quadrants(64))}">`).firstChild;
    const scene = await mountScene(show('#source'));
    expectSamePicture(await readPixels(scene), quadrants(64));
    image.src = toUrl(solid('blue'));
    await until(async () => isNear(await middleOf(scene), [0, 0, 255]));
    await expectIdle(scene);
  });

  it('an <img> that fails gives one error', async () => {
    insert(`<img id="source" src="${missingUrl('gone.png')}">`);
    await mountScene(show('#source'));
    expectError('gone.png');
  });

  it('a <canvas> is upright, and follows what is drawn on it', async () => {
    const canvas = insertCanvas(quadrants(64));
    const scene = await mountScene(show('#source'));
    expectSamePicture(await readPixels(scene), quadrants(64));
    await expectIdle(scene);
    const before = scene.stats.frames;
    fill(canvas, 'blue');
    await until(() => scene.stats.frames > before);
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
  });

  it('another <gl-scene> is upright, follows it, and lets both idle', async () => {
    const source = await mount(
      `<gl-scene id="source" width="64" height="64" pixel-ratio="1" clear-color="navy"><gl-triangle color="red"></gl-triangle></gl-scene>`,
    );
    await frames(2);
    const scene = await mountScene(show('#source'));
    expectSamePicture(await readPixels(scene), await readPixels(source), { tolerance: 1 });
    source.firstElementChild.color = 'lime';
    await until(async () => isNear(await middleOf(scene), [0, 255, 0]));
    await expectIdle(scene);
  });

  it('a hidden <gl-scene> draws too', async () => {
    insert('<gl-scene id="source" hidden width="8" height="8" clear-color="blue"></gl-scene>');
    expect(await middleOf(await mountScene(show('#source')))).to.eql([0, 0, 255]);
  });
});

describe('a texture from a <video> with a stream', () => {
  async function mountVideo(children) {
    const canvas = toCanvas(quadrants(64));
    const video = insert('<video id="source" muted autoplay playsinline hidden></video>').firstChild;
    video.srcObject = canvas.captureStream();
    afterTest(() => video.srcObject.getTracks()[0].stop());
    // A stream carries a frame only when its canvas is drawn on.
    await until(() => canvas.getContext('2d').drawImage(canvas, 0, 0) ?? video.readyState > 1);
    return { canvas, video, scene: await mountScene(children) };
  }

  it('is upright, and follows its frames', async () => {
    const { canvas, scene } = await mountVideo(show('#source'));
    const picture = await readPixels(scene);
    expectPixel(picture, 8, 8, 'red', 12);
    expectPixel(picture, 56, 56, 'yellow', 12);
    await until(async () => fill(canvas, 'blue') ?? isNear(await middleOf(scene), [0, 0, 255]));
  });

  it('shows a frame in a scene whose clock never runs', async () => {
    const canvas = toCanvas(quadrants(64));
    const video = insert('<video id="source" muted autoplay playsinline hidden></video>').firstChild;
    video.srcObject = canvas.captureStream();
    afterTest(() => video.srcObject.getTracks()[0].stop());
    // It goes on sending, as a camera does.
    const timer = setInterval(() => fill(canvas, 'blue'), 30);
    afterTest(() => clearInterval(timer));
    fill(canvas, 'blue');
    const scene = await mountScene(show('#source'), 'paused');
    await until(async () => isNear(await middleOf(scene), [0, 0, 255]));
    await until(() => video.paused);
  });

  it('is not uploaded again between its frames, and idles when paused', async () => {
    const { video, scene } = await mountVideo(show('#source'));
    video.pause();
    await expectIdle(scene);
    const gl = watchGl();
    scene.clearColor = 'red';
    await scene.renderComplete;
    expect(gl.count(UPLOAD)).to.equal(0);
  });

  it('tells Shadertoy its size and time', async () => {
    const source = toy(
      'vec4(iChannelResolution[0].x / 255., iChannelTime[0] > 0., 0, 1) + texture(iChannel0, p) * 1e-6',
    );
    const { canvas, scene } = await mountVideo(shader(source, '', '<gl-texture src="#source"></gl-texture>'));
    await until(async () => fill(canvas, 'blue') ?? isNear(await middleOf(scene), [64, 255, 0]));
  });
});

describe('a texture from data', () => {
  async function mountData(data, color, attributes) {
    const scene = await mountPaused(
      shader(flat(color, 'uniform sampler2D map;'), '', `<gl-texture ${attributes}></gl-texture>`),
    );
    scene.querySelector('gl-texture').data = data;
    return scene;
  }

  it('has its first row at the bottom, and is uploaded again when assigned again', async () => {
    const data = Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255);
    const scene = await mountData(data, 'texture2D(map, uv)', 'width="1" height="2" filter="nearest"');
    expectPixel(await readPixels(scene), 5, 60, 'red');
    expectPixel(await readPixels(scene), 5, 5, 'blue');
    data[1] = 255;
    scene.querySelector('gl-texture').data = data;
    expectPixel(await readPixels(scene), 5, 60, 'yellow');
  });

  it('keeps floats exactly, and filters them', async () => {
    const data = Float32Array.of(-1000.5, 0, 0, 0, 1001.5, 0, 0, 0);
    const color = 'vec4(texture2D(map, vec2(.25)).r == -1000.5, texture2D(map, vec2(.5)).r, 0, 1)';
    expectPixel(await readPixels(await mountData(data, color, 'width="2" height="1"')), 5, 5, [255, 128, 0]);
  });

  it('takes rows of any length', async () => {
    const scene = await mountData(
      Uint8Array.of(0, 0, 0, 10, 20, 30),
      'texture2D(map, uv)',
      'width="3" height="2" format="luminance" filter="nearest"',
    );
    expectPixel(await readPixels(scene), 32, 5, [20, 20, 20]);
  });

  it('gives one error when its length does not fit', async () => {
    await (
      await mountData(new Uint8Array(7), 'texture2D(map, uv)', 'width="2" height="2"')
    ).renderComplete;
    expectError('7');
  });
});

describe('a cube map', () => {
  it('has its faces in WebGL order, not flipped', async () => {
    const faces = [...Array(4).fill(solid('black', 64)), quadrants(64), solid('black', 64)].map(toUrl);
    const source = flat('textureCube(sky, vec3(uv * 2. - 1., 1))', 'uniform samplerCube sky;');
    const picture = await pictureOf(
      shader(source, '', `<gl-texture src="${faces.join(' ')}" filter="nearest"></gl-texture>`),
    );
    expectSamePicture(picture, quadrants(64));
  });
});

describe('fit on a quad', () => {
  const wide = toUrl(makePicture(128, 64, (x) => (x < 32 || x >= 96 ? [255, 0, 0] : [0, 0, 255])));
  const fits = { fill: ['red', 'blue'], cover: ['blue', 'blue'], contain: ['red', [0, 0, 0, 0]] };
  for (const [fit, [left, top]] of Object.entries(fits)) {
    it(fit, async () => {
      const picture = await pictureOf(
        `<gl-texture-quad scale="2" fit="${fit}" src="${wide}"></gl-texture-quad>`,
      );
      expectPixel(picture, 4, 32, left);
      expectPixel(picture, 32, 4, top);
    });
  }
});
