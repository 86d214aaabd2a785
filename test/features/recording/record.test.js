import '../../../src/entries/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import { counter } from '../../core/scenes.js';
import {
  emulateMedia,
  expect,
  expectPixel,
  expectSamePicture,
  insert,
  itWith,
  mount,
  mountScene,
  pixelAt,
  quadrants,
  readPixels,
  screenshot,
  toUrl,
  until,
} from '../../support/index.js';
import { decode } from './decode.js';

/** What compression may do to a flat colour. */
const LOSS = 12;

/** Black, with a white bar whose place tells the time: one eighth of the width for each tenth of a second. */
const BAR = `<gl-shader>void mainImage(out vec4 color, vec2 pixel) {
  color = vec4(floor(8. * pixel.x / iResolution.x) == mod(floor(iTime * 10. + .01), 8.));
}</gl-shader>`;

const barIn = (picture) =>
  [0, 1, 2, 3, 4, 5, 6, 7]
    .filter((i) => pixelAt(picture, ((i + 0.5) * picture.width) / 8, 8)[0] > 128)
    .join();

async function barsOf(blob, fps, count) {
  const video = await decode(blob, fps);
  const bars = [];
  for (let i = 0; i < count; i++) bars.push(barIn(await video.frame(i)));
  return bars.join(' ');
}

const failureOf = (promise) => promise.then(() => 'it resolved', String);

describe('scene.record()', () => {
  it('makes an MP4 of every frame at its time, however long each takes', async () => {
    const scene = await mountScene(BAR);
    const [times, progress] = [[], []];
    scene.addEventListener('gl-progress', ({ detail }) => progress.push(`${detail.loaded}/${detail.total}`));
    scene.addEventListener('gl-frame', ({ detail }) => {
      if (!progress.length) return;
      times.push([detail.time, detail.delta].map((seconds) => +seconds.toFixed(6)));
      for (const end = performance.now() + 120; performance.now() < end;);
    });
    scene.time = 0.2;
    const blob = await scene.record({ duration: 0.4, fps: 10 });
    scene.remove();
    expect(blob.type).to.equal('video/mp4');
    expect(progress).to.eql(['1/4', '2/4', '3/4', '4/4']);
    expect(times).to.eql([0.3, 0.4, 0.5].map((time) => [time, 0.1]));
    expect((await decode(blob, 10)).duration).to.be.closeTo(0.4, 0.01);
    expect(await barsOf(blob, 10, 4)).to.equal('2 3 4 5');
  });

  it('makes a WebM when asked, and leaves a paused scene as it was', async () => {
    const scene = await mountScene(BAR, 'paused time="0.1"');
    await scene.step(6);
    const before = await screenshot(scene);
    const blob = await scene.record({ duration: '600ms', fps: 5, type: 'video/webm;codecs=vp9', width: 128 });
    expect(blob.type).to.equal('video/webm');
    expect(await barsOf(blob, 5, 3)).to.equal('2 4 6');
    expect(scene.time).to.be.closeTo(0.2, 1e-9);
    expectSamePicture(await screenshot(scene), before);
    expect((await readPixels(scene)).width).to.equal(64);
  });

  it('draws at the width asked for, with even sides, the right way up and in the right colours', async () => {
    const scene = await mount(`<gl-scene width="40" height="25">
      <gl-texture-quad src="${toUrl(quadrants(2))}" filter="nearest" scale="2"></gl-texture-quad></gl-scene>`);
    const video = await decode(await scene.record({ duration: 0.1, fps: 20, width: 201 }), 20);
    expect([video.width, video.height]).to.eql([200, 124]);
    const picture = await video.frame(1);
    // These are too near the middle for a small picture that had been enlarged.
    const corners = { red: [97, 58], lime: [102, 58], blue: [97, 67], yellow: [102, 67] };
    for (const [color, place] of Object.entries(corners)) expectPixel(picture, ...place, color, 30);
    expect(scene.clientWidth).to.equal(40);
  });

  it("puts the page's background, or the one given, behind what is transparent", async () => {
    const scene = await mountScene('<gl-triangle color="white"></gl-triangle>');
    const cornerOf = async (options) =>
      (await decode(await scene.record({ duration: 0.1, fps: 20, ...options }), 20)).frame(0);
    scene.parentNode.style.background = 'rgb(0 0 0 / 50%)';
    expectPixel(await cornerOf(), 2, 2, [127, 127, 127], LOSS);
    expectPixel(await cornerOf({ background: 'navy' }), 2, 2, 'navy', LOSS);
  });

  it('advances feedback once a frame, at the full width if it starts with the video', async () => {
    const scene = await mountScene(counter('n', 100), 'paused');
    const blob = await scene.record({ duration: 0.5, width: 128 });
    const video = await decode(blob, 60);
    expectPixel(await video.frame(29), 120, 4, [129, 0, 0], 6);
    expectPixel(await readPixels(scene), 60, 2, [100, 0, 0], 0);
    await scene.step(10);
    await scene.record({ duration: 0.1, width: 128 });
    expectPixel(await readPixels(scene), 60, 2, [115, 0, 0], 0);
  });

  it('steps a video texture, and a scene that it shows, with its own clock', async () => {
    const source = await mountScene(BAR, 'id="bar" paused');
    const url = URL.createObjectURL(await source.record({ duration: 0.8, fps: 10 }));
    insert(`<video id="film" src="${url}" autoplay muted loop hidden></video>`);
    const scene = await mountScene('<gl-texture-quad src="#film" scale="2"></gl-texture-quad>', 'paused');
    expect(await barsOf(await scene.record({ duration: 1, fps: 5 }), 5, 5)).to.equal('0 2 4 6 0');
    scene.firstElementChild.src = '#bar';
    expect(await barsOf(await scene.record({ duration: 0.3, fps: 10 }), 10, 3)).to.equal('0 1 2');
  });

  itWith('emulateMedia')('moves under reduced motion, in a scene that is not displayed', async () => {
    await emulateMedia({ reducedMotion: 'reduce' });
    const scene = await mountScene(
      `<gl-plane position="-.875 0" scale=".25 2" color="white">
        <gl-animate attribute="position" values="-.875 0; 1.125 0" duration=".8" iterations="1"></gl-animate>
      </gl-plane>`,
      'hidden clear-color="black"',
    );
    expect(await barsOf(await scene.record({ duration: 0.3, fps: 10 }), 10, 3)).to.equal('0 1 2');
  });

  it('carries on through a lost context', async () => {
    const scene = await mountScene(BAR, 'paused');
    scene.addEventListener(
      'gl-progress',
      ({ detail }) => detail.loaded === 2 && loseScene(scene).then((restore) => restore()),
    );
    expect(await barsOf(await scene.record({ duration: 0.4, fps: 10 }), 10, 4)).to.equal('0 1 2 3');
  });

  it('stops when aborted or removed, and the scene runs again at its own size', async () => {
    const scene = await mountScene(BAR);
    const controller = new AbortController();
    const long = failureOf(scene.record({ duration: 600, width: 128, signal: controller.signal }));
    await new Promise((resolve) => scene.addEventListener('gl-progress', resolve));
    expect(await failureOf(scene.record())).to.match(/already being recorded/);
    controller.abort();
    expect(await long).to.match(/^AbortError/);
    const { time } = scene;
    await until(() => scene.time > time + 0.05);
    expect((await readPixels(scene)).width).to.equal(64);
    expect(await failureOf(scene.record({ signal: controller.signal }))).to.match(/^AbortError/);
    scene.addEventListener('gl-progress', () => scene.remove());
    expect(await failureOf(scene.record())).to.match(/in no page/);
  });

  it('shows labels where they are in each frame', async () => {
    const label = '<gl-label position="0.5 0" style="width: 16px; height: 16px; background: red"></gl-label>';
    const scene = await mountScene(`<gl-rotator speed="900">${label}</gl-rotator>`, 'paused');
    const video = await decode(await scene.record({ duration: 0.4, fps: 5, background: 'white' }), 5);
    for (const [frame, x] of [48, 16].entries()) {
      const picture = await video.frame(frame);
      expectPixel(picture, x, 32, 'red', 3 * LOSS);
      expectPixel(picture, 64 - x, 32, 'white', LOSS);
    }
  });

  it('names an option that it cannot use', async () => {
    const scene = await mountScene('');
    const BAD = [
      [{ duration: 5000 }, /duration.*more than 600/],
      [{ duration: 'long' }, /duration/],
      [{ fps: 0 }, /fps.*less than 1/],
      [{ width: 1e5 }, /width.*more than 8192/],
      [{ type: 'gif' }, /type.*mp4, webm/],
      [{ background: 'blurple' }, /background/],
      [5, /takes an object/],
    ];
    for (const [options, message] of BAD) expect(await failureOf(scene.record(options))).to.match(message);
  });
});
