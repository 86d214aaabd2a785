import '../../../src/entries/index.js';
import {
  afterTest,
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  mountScene,
  pixelAt,
  readPixels,
  solid,
  toUrl,
} from '../../support/index.js';
import { watch } from '../../support/observe.js';
import { serveSky } from '../environment/skies.js';
import { ballOf, CAMERA, dot, linear, reflected, toByte, unit, withoutRim } from '../lighting/reference.js';

const L = unit([1, 2, 2]);
const V = [0, 0, 1];
const H = unit(L.map((part, i) => part + V[i]));
const SUN = `<gl-light position="${L}"></gl-light>`;
const CLAY = { color: [200, 120, 60], roughness: 0.6 };
const CLAY_TAG = `color="rgb(${CLAY.color})" roughness="0.6"`;
const sphere = (attributes) => `<gl-sphere radius="1" segments="128" ${attributes}></gl-sphere>`;
const draw = async (markup, attributes) => readPixels(await mountScene(CAMERA + markup, attributes));
const CLOSE = { tolerance: 3, outliers: 40 };

describe('the terms of a material', () => {
  it('gain no energy in a white furnace, and lose little', async () => {
    const sky = await serveSky(() => [0.5, 0.5, 0.5]);
    const scene = await mountScene(`${CAMERA}<gl-environment src="${sky}" background></gl-environment>`);
    const rows = [0, 0.3, 0.6, 1].flatMap((roughness, y) =>
      [0, 0.5, 1].map((metalness, x) => ({
        roughness,
        metalness,
        position: `${0.6 * x - 0.6} ${0.5 * y - 0.75}`,
      })),
    );
    for (const [terms, most] of [
      ['', 1],
      ['clearcoat="1" clearcoat-roughness="0.3" sheen="1" anisotropy="0.8" ior="2.4"', 2],
      ['transmission="1" thickness="0.4" dispersion="5"', 2],
      // As in glTF, the diffuse colour gets only what the film lets in of the channel that it reflects most.
      ['iridescence="1"', 25],
    ]) {
      for (const ball of scene.querySelectorAll('gl-sphere')) ball.remove();
      const balls = rows.map(
        (row) =>
          `<gl-sphere radius="0.24" color="white" ${Object.entries(row)
            .map(([name, value]) => `${name}="${value}"`)
            .join(' ')} ${terms}></gl-sphere>`,
      );
      scene.insertAdjacentHTML('beforeend', balls.join(''));
      const levels = (await readPixels(scene)).data.filter((_, i) => i % 4 < 3);
      expect(Math.max(...levels), terms).to.be.at.most(toByte(0.5) + 1);
      expect(Math.min(...levels), terms).to.be.at.least(toByte(0.5) - most - 1);
    }
  });

  it('clearcoat adds a second lobe, and takes what it reflects from the base', async () => {
    const wanted = ballOf((n) => {
      const coat = reflected({ color: [0, 0, 0], roughness: 0.3 }, n, L);
      const fresnel = 0.04 + 0.96 * (1 - n[2]) ** 5;
      return reflected(CLAY, n, L).map((part, i) => part * (1 - fresnel) + coat[i]);
    });
    expectSamePicture(
      withoutRim(await draw(SUN + sphere(`${CLAY_TAG} clearcoat="1" clearcoat-roughness="0.3"`))),
      withoutRim(wanted),
      { tolerance: 4 },
    );
  });

  it("sheen follows glTF's distribution", async () => {
    const wanted = ballOf((n) => {
      const [nl, nv] = [Math.max(dot(n, L), 0), n[2]];
      const distribution = (6 * (1 - dot(n, H) ** 2) ** 2) / (2 * Math.PI);
      return [0, Math.PI * nl * distribution * Math.min(1, 1 / (4 * (nl + nv - nl * nv))), 0];
    });
    expectSamePicture(
      await draw(SUN + sphere('color="black" metalness="1" sheen="1" sheen-color="lime"')),
      wanted,
      CLOSE,
    );
  });

  it('anisotropy stretches the highlight along u', async () => {
    const [along, across] = [0.16 + 0.84 * 0.49, 0.16];
    const wanted = ballOf((n) => {
      const t = unit([n[2], 0, -n[0]]);
      const b = [n[1] * t[2], n[2] * t[0] - n[0] * t[2], -n[1] * t[0]];
      const [nl, nv] = [dot(n, L), n[2]];
      const peak = (dot(t, H) / along) ** 2 + (dot(b, H) / across) ** 2 + dot(n, H) ** 2;
      const masking = (w) => Math.hypot(along * dot(t, w), across * dot(b, w), dot(n, w));
      const light = (0.5 * nl) / (along * across * peak ** 2 * (nl * masking(V) + nv * masking(L)));
      return Array(3).fill(Math.max(light, 0) * linear(128));
    });
    const picture = await draw(
      SUN + sphere('color="rgb(128 128 128)" metalness="1" roughness="0.4" anisotropy="0.7"'),
    );
    expectSamePicture(withoutRim(picture), withoutRim(wanted), { tolerance: 5 });
  });

  it('ior sets the reflectance, and a film colours it as interference does', async () => {
    const wall = '<gl-light type="ambient"></gl-light><gl-plane color="black" ior="2"';
    expectPixel(await draw(`${wall}></gl-plane>`), 32, 32, Array(3).fill(toByte(0.92 / 9)), 3);
    // 400 nm at an index of 1.3 is a path of 1,040 nm, which reflects green, at 520 nm, most.
    const [red, green, blue] = pixelAt(await draw(`${wall} iridescence="1"></gl-plane>`), 32, 32);
    expect(green).to.be.above(Math.max(red, blue) + 25);
    expect(green).to.be.closeTo(toByte(0.92 / 9), 12);
  });

  it('a normal map bends the normal, with green up, on both sides and mirrored', async () => {
    const scene = await mountScene(
      `${CAMERA + SUN}<gl-plane ${CLAY_TAG} normal-map="${toUrl(solid([180, 200, 220]))}"></gl-plane>`,
    );
    const [x, y, z] = [180, 200, 220].map((part) => part / 127.5 - 1);
    for (const [change, normal] of [
      [{}, [x, y, z]],
      [{ scale: [-1, 1, 1] }, [-x, y, z]],
      [{ scale: 1, rotation: [0, 180, 0] }, [x, -y, z]],
      [{ normalMap: null }, V],
    ]) {
      Object.assign(scene.lastElementChild, change);
      expectPixel(await readPixels(scene), 32, 32, reflected(CLAY, unit(normal), L).map(toByte));
    }
  });

  it('are in a shader only where they are used, and shapes that agree on them share a draw call', async () => {
    const sources = [];
    afterTest(watch(WebGL2RenderingContext.prototype, 'shaderSource', (_, [, code]) => sources.push(code)));
    const box = (x, coat) =>
      `<gl-box position="${x} 0" scale="0.4" ${CLAY_TAG} clearcoat="${coat}" sheen="0" clearcoat-roughness="0.6"></gl-box>`;
    const scene = await mountScene(CAMERA + SUN + box(-0.5, 1) + box(0, 0.2) + box(0.5, 1));
    expect(sources.join())
      .to.match(/clearcoat/)
      .and.not.match(/sheen|iridescence|transmission|anisotropy/);
    expect(scene.stats.drawCalls).to.equal(2);
    const picture = await readPixels(scene);
    expect(pixelAt(picture, 16, 32))
      .to.eql(pixelAt(picture, 48, 32))
      .and.not.eql(pixelAt(picture, 32, 32));
    expect(countPixels(picture)).to.be.above(400);
  });
});
