import {
  afterTest,
  expect,
  expectError,
  expectPixel,
  frames,
  insert,
  missingUrl,
  mountScene,
  mouse,
  emulateMedia,
  itWith,
  readPixels,
  release,
  requestCount,
  solid,
  toCanvas,
  toUrl,
  until,
} from '../../support/index.js';
import { expectIdle, middleOf, show } from '../shaders/helpers.js';
import { serveVideo } from './picture-files.js';

const [RED, BLUE] = [solid('red', 64), solid('blue', 64)];

const insertVideo = (attributes = '', children = '') =>
  insert(`<video id="source" muted loop hidden ${attributes}>${children}</video>`).firstChild;

const expectColor = async (scene, color) => expectPixel(await readPixels(scene), 32, 32, color, 40);

async function expectPlaying(scene) {
  const before = scene.stats.frames;
  await until(() => scene.stats.frames > before + 3, 'the video to play');
}

/** A stream that keeps sending frames, as a camera does. */
function streamOf(picture) {
  const canvas = toCanvas(picture);
  const stream = canvas.captureStream();
  const timer = setInterval(() => canvas.getContext('2d').putImageData(picture, 0, 0), 30);
  afterTest(() => {
    clearInterval(timer);
    stream.getTracks()[0].stop();
  });
  return stream;
}

describe('a hidden <video autoplay> plays', () => {
  it('after its src changes', async () => {
    const video = insertVideo(`autoplay src="${await serveVideo('red')}"`);
    const scene = await mountScene(show('#source'));
    await expectPlaying(scene);
    video.src = await serveVideo('blue');
    await expectColor(scene, 'blue');
    await expectPlaying(scene);
  });

  it('after its srcObject changes', async () => {
    const video = Object.assign(insertVideo('autoplay'), { srcObject: streamOf(RED) });
    const scene = await mountScene(show('#source'));
    await expectPlaying(scene);
    video.srcObject = streamOf(BLUE);
    await expectColor(scene, 'blue');
    await expectPlaying(scene);
  });

  it('after a missing file is replaced', async () => {
    const url = await serveVideo('red');
    const video = insertVideo(`autoplay src="${url}"`);
    const scene = await mountScene(show('#source'));
    video.src = missingUrl('gone.webm');
    await scene.renderComplete;
    expectError('404');
    video.src = url;
    await expectColor(scene, 'red');
    expect(scene.errors).to.eql([]);
  });

  it('while any of its scenes does', async () => {
    const video = insertVideo(`autoplay src="${await serveVideo('red')}"`);
    const [first, second] = [await mountScene(show('#source')), await mountScene(show('#source'))];
    first.paused = true;
    await first.renderComplete;
    await expectPlaying(second);
    second.remove();
    await until(() => video.paused);
    first.remove();
    await expectPlaying(await mountScene(show('#source')));
  });

  it('unless the page has paused it', async () => {
    const video = insertVideo(`autoplay src="${await serveVideo('red')}"`);
    const scene = await mountScene(show('#source'));
    await expectPlaying(scene);
    video.pause();
    for (const paused of [true, false]) await Object.assign(scene, { paused }).renderComplete;
    await expectIdle(scene);
    expect(video.paused).to.equal(true);
  });
});

describe('a <video> with <source> children', () => {
  it('gives one error when all are missing, even if that was before', async () => {
    const url = missingUrl('last.webm');
    insertVideo('', `<source src="${missingUrl('first.webm')}"><source src="${url}">`);
    for (let i = 0; i < 2; i++) {
      await mountScene(show('#source'));
      expectError(url, '404');
    }
  });

  it('gives one error when none is of a type that the browser plays', async () => {
    insertVideo('', `<source src="${await serveVideo('red')}" type="video/x-unknown">`);
    await mountScene(show('#source'));
    expectError('not a video');
  });

  it('is awaited, through a missing one to a slow one', async () => {
    const url = await serveVideo('red', { held: true });
    insertVideo('', `<source src="${missingUrl('first.webm')}"><source src="${url}">`);
    let complete = false;
    const mounting = mountScene(show('#source')).finally(() => (complete = true));
    await until(() => requestCount(url));
    await frames(10);
    expect(complete).to.equal(false);
    await release(url);
    await expectColor(await mounting, 'red');
  });
});

describe('a video shows its first frame', () => {
  const sources = {
    'from a URL': (url) => url,
    'from a <video autoplay>': (url) => insertVideo(`autoplay src="${url}"`) && '#source',
    'from a <video autoplay> that the page seeks as it loads': (url) => {
      const video = insertVideo(`autoplay src="${url}"`);
      // It has no frame again by the time that the scene hears of its first.
      video.addEventListener('loadeddata', () => (video.currentTime = 0.25), { once: true });
      return '#source';
    },
    'from a <video preload="none">': (url) => insertVideo(`preload="none" src="${url}"`) && '#source',
    'from a <video> with a poster that has loaded only its metadata': async (url) => {
      const video = insertVideo(`preload="metadata" poster="${toUrl(BLUE)}" src="${url}"`);
      await until(() => video.readyState);
      await frames(5);
      return '#source';
    },
  };
  for (const [kind, sourceOf] of Object.entries(sources)) {
    it(`${kind}, in a paused scene`, async () => {
      const scene = await mountScene(show(await sourceOf(await serveVideo('red'))), 'paused');
      await expectColor(scene, 'red');
      await expectIdle(scene);
      await expectColor(scene, 'red');
    });
  }

  itWith('emulateMedia')('under reduced motion', async () => {
    await emulateMedia({ reducedMotion: 'reduce' });
    const scene = await mountScene(show(await serveVideo('red')));
    await expectColor(scene, 'red');
    await expectIdle(scene);
  });

  it('where autoplay is refused, and plays after a click', async () => {
    // As in iOS's Low Power Mode: nothing plays but from a gesture's listener.
    const { prototype } = HTMLMediaElement;
    const { play } = prototype;
    prototype.play = function () {
      if (window.event?.isTrusted && window.event instanceof UIEvent) return play.call(this);
      this.removeAttribute('autoplay');
      Object.defineProperty(this, 'autoplay', { value: true });
      return Promise.reject(new DOMException('Refused', 'NotAllowedError'));
    };
    afterTest(() => (prototype.play = play));
    const scene = await mountScene(show(await serveVideo('red')));
    await expectColor(scene, 'red');
    await expectIdle(scene);
    await mouse.click(scene, 200, 200);
    await expectPlaying(scene);
  });
});

describe('a video that is emptied', () => {
  it('holds nothing back', async () => {
    const video = insertVideo(`autoplay src="${await serveVideo('red')}"`);
    const scene = await mountScene(show('#source'));
    video.removeAttribute('src');
    video.load();
    await until(async () => (await middleOf(scene)).join() === '0,0,0');
  });
});
