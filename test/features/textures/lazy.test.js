import {
  afterTest,
  crossOrigin,
  expect,
  expectPixel,
  expectSamePicture,
  frames,
  insert,
  missingUrl,
  quadrants,
  readPixels,
  requestCount,
  serve,
  solid,
  toPng,
  until,
} from '../../support/index.js';
import { show } from '../shaders/helpers.js';
import { serveVideo } from './picture-files.js';

const servePng = async (picture = quadrants(64)) => serve('picture.png', await toPng(picture));
const sceneOf = (src, attributes = '') =>
  `<gl-scene width="64" height="64" pixel-ratio="1" ${attributes}>${show(src)}</gl-scene>`;

/** Returns the container of markup that is 20,000 pixels down the page. */
function insertFar(markup) {
  afterTest(() => scrollTo(0, 0));
  return insert(`<div style="margin-top: 20000px">${markup}</div>`).firstChild;
}

/** Leaves the element 800 pixels below the screen. */
const scrollNear = (element) => scrollBy(0, element.getBoundingClientRect().top - innerHeight - 800);

async function expectNoRequest(url) {
  await frames(3);
  // Under another URL, since asking drops the file from the browser's cache.
  expect(await requestCount(`${url}?count`)).to.equal(0);
}

describe('a scene far down the page', () => {
  const files = {
    picture: servePng,
    video: () => serveVideo('quadrants'),
  };
  for (const [kind, serveFile] of Object.entries(files)) {
    it(`asks for a ${kind} only once it is near, and before it is in view`, async () => {
      const url = await serveFile();
      const scene = insertFar(sceneOf(url)).firstChild;
      await expectNoRequest(url);
      scrollNear(scene);
      await until(() => requestCount(url));
      expect(scene.stats.frames).to.equal(0);
      expectPixel(await readPixels(scene), 8, 8, 'red', 40);
    });
  }

  it('loads when it is awaited, at once or later', async () => {
    const urls = [await servePng(), await servePng()];
    const [first, second] = insertFar(urls.map((url) => sceneOf(url)).join('')).children;
    expectSamePicture(await readPixels(first), quadrants(64));
    await expectNoRequest(urls[1]);
    expectSamePicture(await readPixels(await second.toBlob()), quadrants(64));
  });

  it('asks only for the last of the pictures that it was given', async () => {
    const [dropped, kept] = [await servePng(solid('red')), await servePng()];
    const scene = insertFar(sceneOf(dropped)).firstChild;
    await frames();
    scene.querySelector('gl-texture').src = kept;
    await expectNoRequest(kept);
    expectSamePicture(await readPixels(scene), quadrants(64));
    await expectNoRequest(dropped);
  });

  it('loads when a scene that shows it comes near', async () => {
    const url = await servePng();
    const viewer = insertFar(sceneOf(url, 'id="source" hidden') + sceneOf('#source')).lastChild;
    await expectNoRequest(url);
    scrollNear(viewer);
    await until(() => requestCount(url));
    expectSamePicture(await readPixels(viewer), quadrants(64));
  });
});

describe('a lazy <img> far down the page', () => {
  const images = {
    'that is shown': (url) => `<img id="source" loading="lazy" width="9" height="9" src="${url}">`,
    'that is hidden': (url) => `<img id="source" loading="lazy" hidden src="${url}">`,
    'with crossorigin': (url) => `<img id="source" loading="lazy" crossorigin src="${url}">`,
    'with a srcset': (url) =>
      `<img id="source" loading="lazy" hidden src="${missingUrl('a.png')}" srcset="${url} 1x">`,
    'in a <picture>': (url) =>
      `<picture><source srcset="${url}"><img id="source" loading="lazy" hidden src="${missingUrl('a.png')}"></picture>`,
  };
  for (const [kind, imageOf] of Object.entries(images)) {
    it(`${kind} is asked for once, when the scene is near, and is left as written`, async () => {
      const url = await servePng();
      const container = insertFar(imageOf(url) + sceneOf('#source'));
      const scene = container.lastChild;
      const written = container.firstChild.outerHTML;
      let loads = 0;
      scene.addEventListener('gl-load', () => loads++);
      await expectNoRequest(url);
      scrollNear(scene);
      const image = container.querySelector('img');
      await until(() => loads);
      scene.scrollIntoView();
      await until(() => image.hidden || image.complete);
      expectSamePicture(await readPixels(scene), quadrants(64));
      expect(container.firstChild.outerHTML).to.equal(written);
      expect([await requestCount(url), loads]).to.eql([1, 1]);
    });
  }
});

describe('a lazy <img> that the browser does not load is a texture all the same,', () => {
  const places = {
    'far from its scene': 'position: absolute; top: 20000px',
    'where it is clipped': 'height: 0; overflow: clip; text-indent: 100px; width: 9px',
  };
  for (const [place, style] of Object.entries(places)) {
    it(place, async () => {
      const image = `<img id="source" loading="lazy" width="9" height="9" src="${await servePng()}">`;
      const scene = insert(`<div style="${style}">${image}</div>${sceneOf('#source')}`).lastChild;
      await new Promise((resolve) => scene.addEventListener('gl-load', resolve));
      expectSamePicture(await readPixels(scene), quadrants(64));
    });
  }
});

describe('an <img> that the page loads', () => {
  it('is not asked for again', async () => {
    const url = await servePng();
    const image = insert(`<img id="source" width="9" src="${url}">`).firstChild;
    await image.decode();
    expectSamePicture(await readPixels(insert(sceneOf('#source')).firstChild), quadrants(64));
    expect(await requestCount(url)).to.equal(1);
  });

  it('is asked for with CORS if it redirects to another origin', async () => {
    const location = crossOrigin(await serve('picture.png', await toPng(quadrants(64)), { cors: true }));
    insert(`<img id="source" src="${await serve('moved.png', '', { status: 302, location })}">`);
    expectSamePicture(await readPixels(insert(sceneOf('#source')).firstChild), quadrants(64));
  });
});

describe('a scene in view', () => {
  it('asks for its picture without waiting for a frame', async () => {
    const url = await servePng();
    const { Image } = window;
    const made = [];
    window.Image = new Proxy(Image, { construct: () => made[made.push(new Image()) - 1] });
    afterTest(() => (window.Image = Image));
    insert(sceneOf(url));
    await Promise.resolve();
    expect(made.map(({ src }) => src)).to.eql([url]);
  });

  it('that is not displayed asks once it is', async () => {
    const url = await servePng();
    const scene = insert(sceneOf(url, 'hidden')).firstChild;
    await expectNoRequest(url);
    scene.hidden = false;
    await until(() => requestCount(url));
  });
});
