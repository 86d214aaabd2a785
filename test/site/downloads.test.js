import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  insert,
  makePicture,
  pixelAt,
  readPixels,
  screenshot,
  serve,
  setViewport,
  solid,
  until,
} from '../support/index.js';
import { decode } from '../features/recording/decode.js';
import { modelFiles, png } from './sample-files.js';
import { openMarkup, openTab, scene, triangle, useEmptyStorage } from './tab.js';

const SHADED = scene(`<gl-shader><script type="x-shader/x-fragment">
  void main() { gl_FragColor = vec4(1, 0, 0, 1); }
</script></gl-shader>`);

describe('Download PNG', () => {
  useEmptyStorage();

  it('is as large as the picture on screen, however few pixels the scene draws', async () => {
    const tab = await openTab('course/03-pixels.html');
    const playground = await openMarkup(tab.markup);
    const saved = await readPixels(await playground.download('#png'));
    const { clientWidth, clientHeight } = playground.$('.result');
    expect([saved.width, saved.height]).to.eql([clientWidth, clientHeight]);
    // At the centres of the large pixels, since WebKitGTK blurs them on screen.
    const [across, down] = [clientWidth, clientHeight].map((size) => Math.round(size * 0.06));
    const centres = (picture) =>
      makePicture(across, down, (x, y) =>
        pixelAt(picture, ((x + 0.5) * clientWidth) / across, ((y + 0.5) * clientHeight) / down),
      );
    expectSamePicture(centres(saved), centres(await playground.picture()), { tolerance: 20 });
    expect(new Set(new Uint32Array(saved.data.buffer)).size).to.be.below(across * down);
  });

  it('has the labels, and the page behind a transparent scene', async () => {
    const tab =
      await openMarkup(`<style>body { background: linear-gradient(90deg, gold 100px, teal 0) }</style>
      <p style="height: 20px; margin: 0">Not in the picture</p>
      <gl-scene width="200" height="100">
        <gl-triangle color="red" position="-0.5 0" scale="0.5"></gl-triangle>
        <gl-label position="0.5 0" style="color: blue; font: bold 50px sans-serif">H</gl-label>
      </gl-scene>`);
    const saved = await readPixels(await tab.download('#png'));
    expect([saved.width, saved.height]).to.eql([200, 100]);
    for (const [x, y, color] of [[1, 1, 'gold'], [198, 98, 'teal'], [50, 50, 'red']]) expectPixel(saved, x, y, color); // prettier-ignore
    const isBlue = ([r, g, b]) => r + g < 20 && b > 235;
    const onScreen = countPixels(await tab.picture(), isBlue);
    expect(onScreen).to.be.above(200);
    expect(
      countPixels(saved, (pixel, x, y) => isBlue(pixel) && Math.hypot(x - 150, y - 50) < 30),
    ).to.be.closeTo(onScreen, onScreen / 5);
  });

  it('has the picture of an effect, which needs no scene', async () => {
    const tab = await openMarkup(`<gl-effect preset="dither" u_colors="lime, lime">
      <img src="peaks.svg" width="80" height="60" alt=""></gl-effect>`);
    expect(tab.$('.problems').textContent).to.equal('');
    const saved = await readPixels(await tab.download('#png'));
    expect([saved.width, saved.height]).to.eql([80, 60]);
    expectPixel(saved, 40, 30, 'lime');
  });

  for (const owner of ['html', 'body']) {
    it(`has a scene that lies behind the text, over the background of <${owner}>`, async () => {
      const tab = await openMarkup(`<html><style>${owner} { background: teal }</style>
        <body><div style="width: 20px; height: 120px; background: gold"></div>
        <gl-scene style="position: fixed; inset: 0; z-index: -1; width: 100%; height: 100%">
          <gl-triangle color="red" vertices="-1 -1, 1 -1, 1 1"></gl-triangle>
        </gl-scene>`);
      const saved = await readPixels(await tab.download('#png'));
      const { width, height } = saved;
      expectPixel(saved, 15, 15, 'gold');
      expectPixel(saved, 1, height - 10, 'teal');
      expectPixel(saved, width - 1, 10, 'red');
      expectPixel(saved, width - 1, height - 1, 'red');
    });
  }

  it('has the screen’s pixel ratio', async () => {
    await setViewport({ pixelRatio: 2 });
    const tab = await openMarkup('<gl-scene width="30" height="20" clear-color="red"></gl-scene>');
    const saved = await readPixels(await tab.download('#png'));
    expectSamePicture(saved, solid('red', 60, 40), { blank: true });
  });

  it('has every scene, over the page’s own colour', async () => {
    const tab = await openMarkup(
      `${triangle('red')}<gl-scene><gl-triangle color="blue"></gl-triangle></gl-scene>`,
    );
    // The two scenes then meet on a whole pixel.
    tab.$('.result').style = 'flex: none; height: 140px';

    const saved = await readPixels(await tab.download('#png'));
    expectSamePicture(saved, await tab.picture(), { tolerance: 2, outliers: saved.width * 4 });
  });
});

describe('Download Video', () => {
  useEmptyStorage();

  const FADING = scene(
    '<gl-shader>void mainImage(out vec4 c, vec2 p) { c = vec4(2. * iTime, 0, 1, 1); }</gl-shader>',
    'width="60" height="30" ',
  );

  function fillIn(tab, values) {
    tab.$('#video').click();
    for (const [name, value] of Object.entries(values)) tab.$(`[name=${name}]`).value = value;
  }

  it('has the length, width and rate that were asked for, from time 0, also after one was cancelled', async () => {
    const tab = await openMarkup(FADING);
    fillIn(tab, { duration: 600, width: 64 });
    tab.$('#record').click();
    await until(() => tab.$('progress').value > 0);
    tab.$('#cancel-video').click();
    await tab.notice(/cancelled/);

    fillIn(tab, { duration: 0.3, width: 128, fps: 10 });
    const video = await decode(await tab.download('#record'), 10);
    expect([video.width, video.height, tab.$('#video-dialog').open]).to.eql([128, 64, false]);
    expect(video.duration).to.be.closeTo(0.3, 0.01);
    for (const frame of [0, 2]) expectPixel(await video.frame(frame), 64, 32, [51 * frame, 0, 255], 12);
  });

  it('says so if there is no scene', async () => {
    const tab = await openMarkup('<p>Only text</p>');
    fillIn(tab, {});
    tab.$('#record').click();
    await tab.notice(/no <gl-scene> to record/);
  });
});

describe('Download HTML', () => {
  useEmptyStorage();

  it('holds the files that the scene uses, and no others', async () => {
    const tab = await openMarkup('');
    await tab.add(...(await modelFiles('lime')), await png('private.png', 'red'));
    const html = await (await tab.download('#html')).text();
    expect(tab.$('#notice').textContent).to.equal('Downloaded scene.html.');
    expect(html).to.not.include('private');
    tab.close();
    const frame = insert('<iframe width="200" height="200" style="border: 0"></iframe>').firstChild;
    frame.src = await serve('scene.html', html, { type: 'text/html' });
    await until(
      () =>
        frame.contentDocument.querySelector('gl-scene:defined') &&
        frame.contentDocument.readyState === 'complete',
    );
    await frame.contentDocument.querySelector('gl-scene').renderComplete;
    expectPixel(await screenshot(frame), 100, 100, 'lime');
  });

  it('names what it could not include', async () => {
    const remote = `${location.origin}/served/far.png`;
    const tab = await openMarkup(`<a href="${location.origin}/elsewhere.html">A link</a>
      ${scene(`<gl-texture-quad src="${remote}"></gl-texture-quad><gl-model src="absent.glb"></gl-model>`)}`);
    await tab.download('#html');
    await tab.notice(/has an error/);
    expect(tab.$('#notice.warning').textContent).to.include(`does not include ${remote} and absent.glb.`);
  });
});

describe('Copy link', () => {
  useEmptyStorage();

  it('warns of a broken shader, even one that has only just been broken', async () => {
    const tab = await openMarkup(SHADED);
    tab.replace('1, 0, 0', 'oops');
    tab.$('#share').click();
    await tab.notice(/Line 3 has an error/);
    tab.replace('oops', '0, 0, 1');
    tab.$('#share').click();
    expect(await tab.notice(/link/i)).to.not.match(/error/);
  });

  it('names the files that a link cannot hold', async () => {
    const tab = await openMarkup('');
    await tab.add(...(await modelFiles('lime')), await png('unused.png', 'red'));
    tab.$('#share').click();
    await tab.notice(/others will not get square\.gltf, Base-Color\.PNG and square\.bin\./);
  });
});
