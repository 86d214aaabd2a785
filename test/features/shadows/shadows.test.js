import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectSamePicture,
  frames,
  mountScene,
  pixelAt,
  readPixels,
  shaderTags,
  watchGl,
} from '../../support/index.js';
import { CAMERA } from '../lighting/reference.js';

const draw = async (markup) => readPixels(await mountScene(CAMERA + markup));
const wall = (size = 2) => `<gl-plane scale="${size}" color="white"></gl-plane>`;
const CARD = '<gl-plane position="0.5 0.5 0.5" scale="0.5" color="white"></gl-plane>';
const sun = (more = 'shadow') => `<gl-light position="1 1 1" ${more}></gl-light>`;

/** Asserts that a square is black and all else is lit, to within a pixel of its edge. */
function expectShadow(picture, [centerX, centerY], half) {
  const wrong = countPixels(picture, ([red], x, y) => {
    const outside = Math.max(Math.abs((x - 31.5) / 32 - centerX), Math.abs((31.5 - y) / 32 - centerY)) - half;
    return Math.abs(outside) > 1 / 32 && red > 0 !== outside > 0;
  });
  expect(wrong, 'wrong pixels').to.equal(0);
}

describe('shadows', () => {
  for (const size of [2, 2000]) {
    it(`a directional light casts one where arithmetic puts it, on a floor ${size} across`, async () => {
      expectShadow(await draw(sun() + wall(size) + CARD), [0, 0], 0.25);
    });
  }

  it('a spot casts one that spreads', async () => {
    const spot =
      '<gl-light type="spot" shadow position="1.25 1.25 1" angle="60" intensity="4" shadow-size="2048"></gl-light>';
    expectShadow(await draw(spot + wall() + CARD), [-0.25, -0.25], 0.5);
  });

  it('leaves no acne on flat, steep or round surfaces, at any scale', async () => {
    for (const scale of [0.001, 1, 1000]) {
      for (const type of ['directional', 'spot', 'point']) {
        const [shaded, plain] = await Promise.all(
          ['shadow', ''].map(async (shadow) =>
            readPixels(
              await mountScene(`<gl-group scale="${scale}">${CAMERA}
                <gl-light type="${type}" position="0 4 0.8" ${shadow} intensity="${type === 'directional' ? 1 : 16 * scale ** 2}"></gl-light>
                <gl-plane position="-0.5 0" height="2" color="white"></gl-plane>
                <gl-sphere position="0.55 0" radius="0.4" color="white"></gl-sphere></gl-group>`),
            ),
          ),
        );
        expectSamePicture(shaded, plain, { tolerance: 2, outliers: 8 });
      }
    }
  });

  it('has soft edges, and softer ones from a smaller map', async () => {
    const partly = async (size) => {
      const picture = await draw(
        sun(`shadow shadow-size="${size}"`) + wall() + CARD + '<gl-box position="4 -4 0"></gl-box>',
      );
      return countPixels(picture, ([red]) => red > 0 && red < pixelAt(picture, 2, 2)[0] - 2);
    };
    const usual = await partly(512);
    expect(usual).to.be.above(30);
    expect(await partly(128)).to.be.above(2 * usual);
  });

  it("takes in an author's vertex shader and discard", async () => {
    const vertex = `attribute vec2 position; varying vec2 v_at;
      void main() { v_at = position; gl_Position = vec4(position * .5 + .5, .5, 1); }`;
    const fragment = `varying vec2 v_at;
      void main() { if (max(abs(v_at.x), abs(v_at.y)) > .25) discard; gl_FragColor = vec4(1); }`;
    const picture = await draw(`${sun() + wall()}<gl-plane>${shaderTags({ vertex, fragment })}</gl-plane>`);
    expectShadow(picture, [0, 0], 0.125);
  });

  it('is not cast by unlit or translucent shapes', async () => {
    for (const more of ['unlit', 'opacity="0.5"']) {
      const picture = await draw(sun() + wall() + CARD.replace('>', ` ${more}>`));
      expect(countPixels(picture, ([red]) => !red)).to.equal(0);
    }
  });

  it('works in a pass, follows a move, rests when still, and frees its map', async () => {
    const scene = await mountScene(
      `<gl-pass id="p">${CAMERA + sun() + wall() + CARD}</gl-pass><gl-texture-quad src="#p" scale="2"></gl-texture-quad>`,
    );
    scene.querySelector('gl-plane:last-child').position = [0.25, 0.5, 0.75];
    expectShadow(await readPixels(scene), [-0.5, -0.25], 0.25);
    const calls = watchGl();
    await frames(3);
    expect(calls.count(/./)).to.equal(0);
    const { targets } = scene.stats;
    scene.querySelector('gl-light').shadow = false;
    expect(countPixels(await readPixels(scene), ([red]) => !red)).to.equal(0);
    expect(scene.stats.targets).to.equal(targets - 1);
  });

  it('gives four lights a shadow each, and names the limit for a fifth', async () => {
    expectShadow(
      await draw(sun('shadow shadow-size="256" intensity="0.2"').repeat(4) + wall() + CARD),
      [0, 0],
      0.25,
    );
    await draw(sun('shadow shadow-size="16"').repeat(5) + wall());
    expectError('4 lights with shadows');
  });

  it('a point light casts one in every direction, across the seams of its faces', async () => {
    const lamp =
      '<gl-light type="point" shadow position="0.25 0.25 1" intensity="4" shadow-size="2048"></gl-light>';
    const card = '<gl-plane position="0 0 0.5" scale="0.5" color="white" cull="back"></gl-plane>';
    const scene = await mountScene(`<gl-group>${CAMERA + lamp + wall() + card}</gl-group>`);
    for (const rotation of ['0 0 0', '0 90 0', '0 180 0', '0 270 0', '90 0 0', '-90 0 0', '40 45 10']) {
      scene.firstElementChild.rotation = rotation;
      const wrong = countPixels(await readPixels(scene), ([red], x, y) => {
        const outside = (at, half) =>
          Math.max(Math.abs((x - 31.5) / 32 - at), Math.abs((31.5 - y) / 32 - at)) - half;
        const dark = Math.max(outside(-0.25, 0.5), -outside(0, 0.25));
        return Math.abs(dark) > 1 / 32 && red > 0 !== dark > 0;
      });
      expect(wrong, rotation).to.equal(0);
    }
  });

  it('says that an ambient light has none', async () => {
    await draw(sun('shadow type="ambient"') + wall());
    expectError('shadow', 'ambient');
  });
});
