import {
  expect,
  expectError,
  expectPixel,
  frames,
  insert,
  makePicture,
  missingUrl,
  mountScene,
  readPixels,
  requestCount,
  serve,
  solid,
  toCanvas,
  toPng,
} from '../../support/index.js';
import { flat, middleOf, pictureOf, shader, show } from '../shaders/helpers.js';

const quad = (src) => `<gl-texture-quad scale="2" src="${src}"></gl-texture-quad>`;

describe('quads that share a missing picture', () => {
  it('give one error, which stands until the last has gone', async () => {
    const scene = await mountScene(quad(missingUrl('gone.png')).repeat(3));
    expectError('gone.png');
    while (scene.firstChild) {
      expect(scene.errors.map(({ element }) => element)).to.eql([scene.firstChild]);
      scene.firstChild.remove();
      await scene.renderComplete;
    }
    expect(scene.errors).to.eql([]);
  });

  it('give no other when one more is added', async () => {
    const markup = quad(missingUrl('gone.png'));
    const scene = await mountScene(markup);
    expectError('gone.png');
    scene.insertAdjacentHTML('beforeend', markup);
    await scene.renderComplete;
    expect(scene.errors).to.have.length(1);
  });
});

describe('a picture that got a 503 is tried again', () => {
  const serveBusy = () => serve('picture.png', 'Busy', { status: 503 });
  const recover = async (url) => fetch(url, { method: 'PUT', body: await toPng(solid('blue')) });

  it('when src is set to the same value, and then shows wherever it failed', async () => {
    const url = await serveBusy();
    const scene = await mountScene(quad(url).repeat(2));
    expectError('503');
    await recover(url);
    scene.lastChild.setAttribute('src', url);
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
    expect(scene.errors).to.eql([]);
    scene.lastChild.remove();
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
  });

  it('when another tag asks for it', async () => {
    const url = await serveBusy();
    await mountScene(quad(url));
    expectError('503');
    await recover(url);
    expect(await middleOf(await mountScene(quad(url)))).to.eql([0, 0, 255]);
  });

  it('when a sampler is set again as a uniform', async () => {
    const url = await serveBusy();
    const source = flat('texture2D(u_map, uv)', 'uniform sampler2D u_map;');
    const scene = await mountScene(shader(source, `u_map="${url}"`));
    expectError('503');
    await recover(url);
    scene.firstChild.uniforms.u_map = url;
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
  });

  it('when the src of its <img> is set again', async () => {
    const url = await serveBusy();
    const image = insert(`<img id="source" src="${url}">`).firstChild;
    const scene = await mountScene(quad('#source'));
    expectError('503');
    await recover(url);
    image.src = url;
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
  });

  it('but not when something else changes', async () => {
    const url = await serveBusy();
    const scene = await mountScene(quad(url));
    expectError('503');
    const before = await requestCount(url);
    scene.firstChild.fit = 'cover';
    await scene.renderComplete;
    await frames(2);
    expect(await requestCount(url)).to.equal(before);
  });
});

describe('a picture that is cut short shows the part that is there', () => {
  const noisy = toCanvas(makePicture(256, 256, (x, y) => [255, (x * y * 77) % 20, 0]));
  for (const type of ['image/jpeg', 'image/png']) {
    it(type, async () => {
      const whole = await new Promise((resolve) => noisy.toBlob(resolve, type, 1));
      const url = await serve(type.replace('/', '.'), whole.slice(0, whole.size * 0.7, type));
      for (const markup of [quad(url), show(url), show(url, 'color-space="none"')])
        expectPixel(await pictureOf(markup), 8, 8, 'red', 25);
    });
  }
});

describe('in 3D, the background shows through', () => {
  async function cornerOf(texels) {
    const url = await serve('picture.png', await toPng(texels));
    // Only the picture's top right 8 texels are on the plane.
    const uv = [0, 1, 0, 0, 1, 1, 1, 0].map((part) => 1 - ((1 - part) * 8) / texels.width).join(' ');
    const scene = await mountScene(
      `<gl-camera type="perspective" position="0 0 1"></gl-camera><gl-texture-quad scale="4" uv="${uv}" src="${url}"></gl-texture-quad>`,
      'clear-color="blue"',
    );
    return readPixels(scene);
  }
  const withCorner = (alpha) =>
    makePicture(1024, 1024, (x, y) => [
      255,
      0,
      0,
      Math.abs(x - 1019.5) < 2 && Math.abs(y - 3.5) < 2 ? alpha : 255,
    ]);

  it('a few transparent texels of a large picture', async () => {
    expectPixel(await cornerOf(withCorner(0)), 32, 32, 'blue');
  });

  it('texels that are all but opaque', async () => {
    expectPixel(await cornerOf(withCorner(251)), 32, 32, [251, 0, 4]);
  });
});
