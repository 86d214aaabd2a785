import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  mountScene,
  pixelAt,
  readPixels,
  shaderTags,
  solid,
  toUrl,
  watchGl,
} from '../../support/index.js';
import { ballOf, CAMERA, dot, linear, minus, pictureOf, reflected, toByte, unit } from './reference.js';

const draw = async (markup) => readPixels(await mountScene(markup));
const CLAY = { color: [200, 120, 60], roughness: 0.6 };
const attributesOf = ({ color, roughness, metalness = 0 }) =>
  `color="rgb(${color})" roughness="${roughness}" metalness="${metalness}"`;
const WALL = `<gl-plane scale="2" ${attributesOf(CLAY)}></gl-plane>`;
const SUN = '<gl-light position="1 2 2"></gl-light>';
const ball = (material) => ballOf((normal) => reflected(material, normal, unit([1, 2, 2])));
const sphere = (material, more = '') =>
  `<gl-sphere radius="1" segments="256" ${attributesOf(material)} ${more}></gl-sphere>`;
const CLOSE = { tolerance: 2, outliers: 30 };

function lampOnWall(x, y, place, share = () => 1) {
  const away = minus(place, [x, y, 0]);
  return reflected(CLAY, [0, 0, 1], unit(away)).map((part) => (part * share(unit(away))) / dot(away, away));
}

describe('lights', () => {
  for (const material of [
    CLAY,
    { ...CLAY, roughness: 0.25 },
    { ...CLAY, roughness: 0.4, metalness: 1 },
    { ...CLAY, metalness: 0.5 },
  ]) {
    it(`a directional light follows glTF's model for ${JSON.stringify(material)}`, async () => {
      expectSamePicture(await draw(CAMERA + SUN + sphere(material)), ball(material), CLOSE);
    });
  }

  it('a point light falls off with the square of the distance', async () => {
    const picture = await draw(`${CAMERA}<gl-light type="point" position="0.3 0.2 0.9"></gl-light>${WALL}`);
    expectSamePicture(
      picture,
      pictureOf((x, y) => lampOnWall(x, y, [0.3, 0.2, 0.9])),
      { tolerance: 1 },
    );
  });

  it('a point light fades to nothing at its range', async () => {
    const place = [0.3, 0.2, 0.5];
    const picture = await draw(
      `${CAMERA}<gl-light type="point" position="${place}" range="1"></gl-light>${WALL}`,
    );
    const fade = (x, y) => Math.max(0, 1 - Math.hypot(...minus(place, [x, y, 0])) ** 4);
    expectSamePicture(
      picture,
      pictureOf((x, y) => lampOnWall(x, y, place, () => fade(x, y))),
      { tolerance: 1 },
    );
  });

  it('an ambient light gives chrome the studio to reflect, at its own strength', async () => {
    const chrome = sphere({ color: [255, 255, 255], roughness: 0, metalness: 1 });
    const studio = await draw(CAMERA + chrome);
    const scene = await mountScene(
      `${CAMERA + chrome}<gl-light type="ambient" intensity="0.665"></gl-light>`,
    );
    expectSamePicture(await readPixels(scene), studio, { tolerance: 1 });
    expect(new Set(studio.data).size).to.be.above(150);
    scene.lastElementChild.intensity /= 2;
    const half = (await readPixels(scene)).data.findIndex(
      (level, i) =>
        studio.data[i] < 255 && i % 4 < 3 && Math.abs(level - toByte(linear(studio.data[i]) / 2)) > 1.5,
    );
    expect(half).to.equal(-1);
  });

  it('a spot lights a cone round its target, in the space of its parent', async () => {
    const picture = await draw(`${CAMERA}${WALL}<gl-group rotation="90">
      <gl-light type="spot" position="0.5 0 1" target="0.2 0 0" angle="25" penumbra="0"></gl-light></gl-group>`);
    const inCone = (l) => +(dot(l, unit([0, 0.3, 1])) > Math.cos((25 * Math.PI) / 180));
    expectSamePicture(
      picture,
      pictureOf((x, y) => lampOnWall(x, y, [0, 0.5, 1], inCone)),
      { tolerance: 1, outliers: 4 },
    );
  });

  it('adds lights and the emissive colour in linear light', async () => {
    const picture = await draw(`${CAMERA}<gl-plane color="white" emissive="rgb(0 100 100)"></gl-plane>
      <gl-light type="ambient" color="rgb(128 128 0)"></gl-light><gl-light type="ambient" color="red" intensity="0.25"></gl-light>`);
    expectPixel(picture, 32, 32, [linear(128) + 0.25, linear(128) + linear(100), linear(100)].map(toByte));
  });

  it('sees highlights from where a perspective camera is, far from the origin too', async () => {
    const reach = 2 * Math.tan(Math.PI / 8);
    const wanted = pictureOf((x, y) =>
      reflected(CLAY, [0, 0, 1], unit([1, 2, 2]), unit([-x * reach, -y * reach, 2])),
    );
    for (const x of [0, 1e7]) {
      const picture = await draw(
        `<gl-group position="${x} 0 0"><gl-camera position="0 0 2"></gl-camera>${SUN}${WALL}</gl-group>`,
      );
      expectSamePicture(picture, wanted, { tolerance: 1 });
    }
  });

  it('keeps normals right under uneven and mirroring scales, and lights the side that is seen', async () => {
    const slope = reflected(CLAY, unit([1, 0, 2]), unit([1, 2, 2])).map(toByte);
    for (const [turn, scale] of [
      [45, '2 1 1'],
      [-45, '-2 1 1'],
      [225, '2 1 1'],
    ]) {
      const markup = `<gl-group scale="${scale}"><gl-plane rotation="0 ${turn} 0" ${attributesOf(CLAY)}></gl-plane></gl-group>`;
      expectPixel(await draw(CAMERA + SUN + markup), 32, 32, slope);
    }
  });

  it('gives each shape of a batch its own surface', async () => {
    const materials = [CLAY, { color: [90, 160, 250], roughness: 0.5, metalness: 1 }];
    for (const tag of ['plane', 'plane segments="16"']) {
      const shapes = materials.map(
        (material, i) => `<gl-${tag} position="${i - 0.5} 0" ${attributesOf(material)}></gl-plane>`,
      );
      const scene = await mountScene(CAMERA + SUN + shapes.join(''));
      const picture = await readPixels(scene);
      expect(scene.stats.drawCalls).to.equal(1);
      materials.forEach((material, i) =>
        expectPixel(picture, 16 + 32 * i, 32, reflected(material, [0, 0, 1], unit([1, 2, 2])).map(toByte)),
      );
    }
  });

  it("lights a shape where an author's vertex shader puts it", async () => {
    const vertex = 'attribute vec2 position; void main() { gl_Position = vec4(position * 2., 0, 1); }';
    const picture = await draw(`${CAMERA}<gl-light type="point" position="0.3 0.2 0.9"></gl-light>
      <gl-plane ${attributesOf(CLAY)}>${shaderTags({ vertex })}</gl-plane>`);
    expectSamePicture(
      picture,
      pictureOf((x, y) => lampOnWall(x, y, [0.3, 0.2, 0.9])),
      { tolerance: 1 },
    );
  });

  it('lights a texture, and lights a pass by its own lights', async () => {
    const textured = sphere({ ...CLAY, color: [255, 255, 255] }, `texture="${toUrl(solid(CLAY.color))}"`);
    const picture =
      await draw(`<gl-light color="blue"></gl-light><gl-pass id="p">${CAMERA + SUN + textured}</gl-pass>
      <gl-texture-quad src="#p" scale="2"></gl-texture-quad>`);
    expectSamePicture(picture, ball(CLAY), CLOSE);
  });

  it('shows the exact colour when unlit, without normals, or without a 3D camera', async () => {
    for (const markup of [`${CAMERA}<gl-box unlit`, `${CAMERA}<gl-triangle`, '<gl-box'])
      expectPixel(await draw(`${SUN}${markup} color="#3a7bd5">`), 32, 32, '#3a7bd5', 0);
  });

  it('has a default lighting that shows form, in which metals are not black', async () => {
    for (const [roughness, metalness] of [
      [0.5, 0],
      [0, 1],
      [1, 1],
    ]) {
      const picture = await draw(CAMERA + sphere({ color: [200, 200, 200], roughness, metalness }));
      expect(countPixels(picture, ([red, , , alpha]) => alpha && red < 70)).to.equal(0);
      expect(pixelAt(picture, 24, 14)[0] - pixelAt(picture, 38, 54)[0]).to.be.above(40);
    }
  });

  it('follows lights as they come, change and go, and compiles nothing for a change of value', async () => {
    const scene = await mountScene(CAMERA + sphere({ ...CLAY, roughness: 1 }));
    const studio = await readPixels(scene);
    const shape = scene.lastElementChild;
    scene.insertAdjacentHTML('beforeend', '<gl-light position="0 0 1" color="red"></gl-light>');
    await scene.renderComplete;
    const calls = watchGl();
    const light = Object.assign(scene.lastElementChild, { position: [1, 2, 2], color: null });
    shape.roughness = CLAY.roughness;
    expectSamePicture(await readPixels(scene), ball(CLAY), CLOSE);
    expect(calls.count(/linkProgram/)).to.equal(0);
    light.hidden = true;
    shape.roughness = 1;
    expectSamePicture(await readPixels(scene), studio);
  });

  it('uses 32 lights, and names the limit for one more', async () => {
    const lights = `<gl-light position="1 2 2" intensity="${1 / 32}"></gl-light>`.repeat(33);
    const picture = await draw(CAMERA + lights + WALL);
    expectError('<gl-light>', '32 lights');
    expectPixel(picture, 32, 32, reflected(CLAY, [0, 0, 1], unit([1, 2, 2])).map(toByte));
  });
});
