import '../../../src/entries/index.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  makePicture,
  missingUrl,
  mountScene,
  pixelAt,
  readPixels,
  screenshot,
  serve,
  toCanvas,
  toUrl,
  watchGl,
} from '../../support/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import { ballOf, CAMERA, dot, toByte, unit, withoutRim } from '../lighting/reference.js';
import { directionAt, hdrFile, serveSky, slopes } from './skies.js';

const CHROME = '<gl-sphere radius="1" segments="96" color="white" metalness="1" roughness="0"></gl-sphere>';
const mirrored = ([x, y, z]) => [2 * z * x, 2 * z * y, 2 * z * z - 1];
const CLOSE = { tolerance: 4, outliers: 40 };
const VIEW = '<gl-camera position="0 0 1" fov="90"></gl-camera>';
const viewOf = (lightFrom) =>
  makePicture(64, 64, (x, y) => lightFrom(unit([(x - 31.5) / 32, (31.5 - y) / 32, -1])).map(toByte));
const draw = async (markup, attributes) => readPixels(await mountScene(markup, attributes));

describe('<gl-environment>', () => {
  it('lights mirrors and matt surfaces, turns, scales, adds to lights, rests, and survives a lost context', async () => {
    const scene = await mountScene(
      `${CAMERA + CHROME}<gl-environment src="${await serveSky(slopes)}"></gl-environment>`,
    );
    const [, ball, environment] = scene.children;
    expectSamePicture(withoutRim(await readPixels(scene)), withoutRim(ballOf((n) => slopes(mirrored(n)))), {
      tolerance: 4,
    });

    const calls = watchGl();
    Object.assign(ball, { metalness: 0, roughness: 1 });
    expectSamePicture(
      await readPixels(scene),
      ballOf((n) => slopes(n, 2 / 3)),
      CLOSE,
    );
    // A quarter turn about y brings what was towards z to x.
    Object.assign(environment, { rotation: 90, intensity: 0.5 });
    const turned = ([x, y, z]) => slopes([-z, y, x], 2 / 3).map((part) => part / 2);
    expectSamePicture(await readPixels(scene), ballOf(turned), CLOSE);
    expect(calls.count(/linkProgram|texStorage/)).to.equal(0);

    scene.insertAdjacentHTML('beforeend', '<gl-light type="ambient" intensity="0.25"></gl-light>');
    const both = await readPixels(scene);
    expectSamePicture(
      both,
      ballOf((n) => turned(n).map((part) => part + 0.25)),
      CLOSE,
    );
    const later = watchGl();
    await frames(3);
    expect(later.count(/./)).to.equal(0);

    (await loseScene(scene))();
    expectSamePicture(await readPixels(scene), both);
    environment.remove();
    await scene.renderComplete;
    expect(scene.stats).to.include({ targets: 0, textures: 0 });
  });

  it("clips a small sun where half floats end, keeps all the rest, and spreads it by GGX's lobe", async () => {
    const sun = directionAt(176.5 / 256, 50.5 / 128);
    const solidAngle = (Math.PI / 128) ** 2 * Math.hypot(sun[0], sun[2]);
    const url = await serveSky((d) => Array(3).fill(dot(d, sun) > 0.99999 ? 2 ** 18 : 0), { width: 256 });
    const scene =
      await mountScene(`${CAMERA}<gl-sphere radius="1" segments="96" color="white" roughness="1"></gl-sphere>
      <gl-environment src="${url}" intensity="${(0.8 * Math.PI) / solidAngle / 65_408}"></gl-environment>`);
    const picture = await readPixels(scene);
    for (const [x, y] of [
      [32, 32],
      [42, 22],
      [48, 40],
      [24, 16],
      [32, 44],
    ]) {
      // prettier-ignore
      const [across, up] = [(x - 31.5) / 32, (31.5 - y) / 32];
      const light = 0.8 * dot(sun, [across, up, Math.sqrt(1 - across ** 2 - up ** 2)]);
      expectPixel(picture, x, y, Array(3).fill(toByte(light)), 6);
    }
    // Facing the sun, a metal shows the mean of the lobe, which is D(1) / 4 over the lobe's integral.
    Object.assign(scene.firstElementChild, { position: sun });
    Object.assign(scene.children[1], { metalness: 1, roughness: 0.53 });
    scene.exposure = 0.2;
    const a2 = 0.53 ** 4;
    let integral = 0;
    for (let nl = 0.0005; nl < 1; nl += 0.001)
      integral += (0.002 * nl * a2) / (((1 + nl) / 2) * (a2 - 1) + 1) ** 2;
    expectPixel(await readPixels(scene), 32, 32, Array(3).fill(toByte(0.16 / a2 / integral)), 16);
  });

  it('shows a background behind everything, from files of each kind, and is neither picked nor framed', async () => {
    const flipped = ([x, y, z]) => slopes([x, -y, z]);
    const picture = makePicture(64, 32, (x, y) =>
      slopes(directionAt((x + 0.5) / 64, (y + 0.5) / 32)).map(toByte),
    );
    const scene = await mountScene(`${VIEW}<gl-environment background></gl-environment>`);
    for (const src of [
      await serveSky(slopes),
      await serveSky(slopes, { runs: false }),
      await serveSky(flipped, { head: '#?RGBE\r\n# a comment\r\nEXPOSURE=1\r\n\r\n+Y 32 +X 64\r\n' }),
      await serveSky(slopes, { width: 4100, height: 160 }),
      toUrl(picture),
      toCanvas(picture),
    ]) {
      scene.lastElementChild.src = src;
      expectSamePicture(await readPixels(scene), viewOf(slopes), { tolerance: 3 });
    }
    scene.insertAdjacentHTML(
      'afterbegin',
      '<gl-plane scale="0.5" unlit color="red" depth-test="false"></gl-plane>',
    );
    expectPixel(await readPixels(scene), 32, 32, 'red');
    expect(scene.pick(2, 2)).to.equal(null);
    scene.firstElementChild.remove();
    scene.lastElementChild.blur = 1;
    expectSamePicture(
      await readPixels(scene),
      viewOf((d) => slopes(d, 2 / 3)),
      { tolerance: 4 },
    );
  });

  it('is right in the very frame in which it is filtered', async () => {
    const scene = await mountScene(CAMERA + CHROME, 'clear-color="black"');
    scene.insertAdjacentHTML(
      'beforeend',
      `<gl-environment src="${await serveSky(slopes)}"></gl-environment>`,
    );
    await scene.renderComplete;
    // Unlike readPixels, a screenshot draws no further frame.
    const shown = withoutRim(await screenshot(scene));
    expectSamePicture(shown, withoutRim(ballOf((n) => slopes(mirrored(n)))), { tolerance: 4 });
  });

  it('follows a canvas as it changes, and compiles nothing for that', async () => {
    const scene = await mountScene(`${CAMERA + CHROME}<gl-environment></gl-environment>`);
    const canvas = toCanvas(makePicture(8, 4, () => [200, 40, 90]));
    scene.lastElementChild.src = canvas;
    expectPixel(await readPixels(scene), 32, 32, [200, 40, 90]);
    const calls = watchGl();
    Object.assign(canvas.getContext('2d'), { fillStyle: 'teal' }).fillRect(0, 0, 8, 4);
    await frames(3);
    expectPixel(await readPixels(scene), 32, 32, 'teal');
    expect(calls.count(/linkProgram/)).to.equal(0);
  });

  it('is the default studio when it has no src, which then stays beside lights', async () => {
    const studio = await draw(CAMERA + CHROME);
    const dark = '<gl-light intensity="0"></gl-light>';
    expectSamePicture(await draw(`${CAMERA + CHROME + dark}<gl-environment></gl-environment>`), studio, {
      tolerance: 1,
      outliers: 4,
    });
    const turned = await draw(`${CAMERA + CHROME}<gl-environment rotation="0.25turn"></gl-environment>`);
    expectSamePicture(await draw(`${CAMERA.replace('>', ' position="-3 0 0">') + CHROME}`), turned, {
      tolerance: 8,
      outliers: 30,
    });
    expect(pixelAt(turned, 32, 32)).not.to.eql(pixelAt(studio, 32, 32));
  });

  it('gives one error for a bad file, and keeps the default light', async () => {
    const studio = await draw(CAMERA + CHROME);
    const good = hdrFile(slopes);
    const scene = await mountScene(`${CAMERA + CHROME}<gl-environment background></gl-environment>`);
    for (const [src, message] of [
      [await serve('cut.hdr', good.slice(0, good.size - 1)), 'damaged'],
      [await serve('empty.hdr', '#?RADIANCE\n'), 'damaged'],
      [await serveSky(slopes, { head: '#?RADIANCE\n\n-Y 32 +X 60\n' }), 'damaged'],
      [await serve('huge.hdr', '#?RADIANCE\n\n-Y 60000 +X 120000\n'), 'limit of 8192×4096'],
      [await serve('sky.exr', 'v/1\u0001'), 'neither an .hdr file nor a picture'],
      [missingUrl('sky.hdr'), '404'],
    ]) {
      scene.lastElementChild.src = src;
      expectSamePicture(await readPixels(scene), studio);
      expectError('<gl-environment>', 'src', message);
    }
  });
});
