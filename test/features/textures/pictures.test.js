import {
  crossOrigin,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  insert,
  liveContexts,
  makePicture,
  missingUrl,
  mountScene,
  paintCanvas,
  pixelAt,
  quadrants,
  readPixels,
  release,
  requestCount,
  serve,
  solid,
  toPng,
  until,
} from '../../support/index.js';
import { expectIdle, flat, middleOf, pictureOf, shader, show } from '../shaders/helpers.js';
import { LINEAR, serveVideo, turnedJpeg, unusualPng } from './picture-files.js';

const servePng = async (picture, options) => serve('picture.png', await toPng(picture), options);
const quad = (src) => `<gl-texture-quad scale="2" src="${src}"></gl-texture-quad>`;

/** The picture as an `<img>` shows it on white, and the attributes of a scene to match. */
async function asImage(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const { width, height } = image;
  const canvas = paintCanvas(width, height, (context) => {
    Object.assign(context, { fillStyle: 'white' }).fillRect(0, 0, width, height);
    context.drawImage(image, 0, 0);
  });
  return [await readPixels(canvas), `width="${width}" height="${height}" clear-color="white"`];
}

describe('a picture looks as an <img> shows it', () => {
  for (let orientation = 1; orientation <= 8; orientation++) {
    it(`with EXIF orientation ${orientation}`, async () => {
      const url = await serve('photo.jpg', await turnedJpeg(quadrants(32, 16), orientation));
      const [expected, attributes] = await asImage(url);
      expect(expected.width).to.equal(orientation > 4 ? 16 : 32);
      for (const markup of [quad(url), show(url, 'color-space="none"')]) {
        expectSamePicture(await pictureOf(markup, attributes), expected, { tolerance: 3 });
      }
    });
  }

  const kinds = {
    '1-bit grey': { depth: 1, colorType: 0 },
    '16-bit grey with alpha': { depth: 16, colorType: 4 },
    '16-bit colour with alpha': { depth: 16, colorType: 6 },
    'a palette with alpha': { depth: 1, colorType: 3, chunks: { PLTE: [255, 0, 0, 0, 0, 255], tRNS: [100] } },
    'a gamma of its own': { depth: 8, colorType: 2, chunks: LINEAR },
  };
  for (const [name, kind] of Object.entries(kinds)) {
    it(`as a PNG with ${name}`, async () => {
      const url = await serve('picture.png', await unusualPng(kind));
      const [expected, attributes] = await asImage(url);
      expectSamePicture(await pictureOf(quad(url), attributes), expected, { tolerance: 2 });
    });
  }

  it("unless color-space is none, which keeps the file's numbers", async () => {
    const url = await serve('picture.png', await unusualPng(kinds['a gamma of its own']));
    const picture = await pictureOf(show(url, 'color-space="none"'), 'width="8" height="8"');
    expect(pixelAt(picture, 0, 0)).to.eql([29, 58, 87, 255]);
  });

  for (const name of ['drawing.svg', 'drawing']) {
    it(`as an SVG with only a viewBox, named ${name}`, async () => {
      const svg =
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h1v1H0z" fill="red"/></svg>';
      const picture = await pictureOf(quad(await serve(name, svg, { type: 'image/svg+xml' })));
      expectPixel(picture, 2, 2, 'red');
      expectPixel(picture, 29, 29, 'red');
      expectPixel(picture, 35, 29, [0, 0, 0, 0]);
    });
  }

  it('as a small bitmap whose URL does not tell its type, at its own size', async () => {
    const color = 'vec4(mapResolution / 255., 0, 1) + texture2D(map, uv) * 1e-6';
    const source = flat(color, 'uniform sampler2D map; uniform vec2 mapResolution;');
    for (const picture of [quadrants(2), solid('red'), makePicture(200, 1, (x) => [x, x, x])]) {
      const url = await serve('picture', await toPng(picture));
      const scene = await mountScene(shader(source, '', `<gl-texture src="${url}"></gl-texture>`));
      expect(await middleOf(scene)).to.eql([picture.width, picture.height, 0]);
    }
  });

  it('when the <img> chooses from a srcset', async () => {
    const [unused, chosen] = [await servePng(solid('red')), await servePng(quadrants(64))];
    insert(`<img id="source" width="10" srcset="${unused} 0.1x, ${chosen} 2x">`);
    expectSamePicture(await pictureOf(show('#source')), quadrants(64));
  });

  it('when the <img> is lazy and hidden', async () => {
    insert(`<img id="source" loading="lazy" hidden src="${await servePng(quadrants(64))}">`);
    expectSamePicture(await pictureOf(show('#source')), quadrants(64));
  });

  it('at an odd size, repeated and with mipmaps', async () => {
    const texture = `<gl-texture src="${await servePng(solid('teal', 37, 5))}" min-filter="linear-mipmap-linear"></gl-texture>`;
    expectPixel(
      await pictureOf(shader(flat('texture2D(map, uv * 50.)', 'uniform sampler2D map;'), '', texture)),
      40,
      40,
      'teal',
    );
  });

  it("when it is larger than the GPU's limit", async () => {
    const scene = await mountScene(quad(await servePng(solid('black'))));
    const gl = liveContexts().at(-1);
    const width = gl.getParameter(gl.MAX_TEXTURE_SIZE) + 100;
    scene.firstElementChild.src = await servePng(
      makePicture(width, 4, (x) => (x < width / 2 ? [255, 0, 0] : [0, 0, 255])),
    );
    const picture = await readPixels(scene);
    expectPixel(picture, 5, 5, 'red');
    expectPixel(picture, 60, 5, 'blue');
  });
});

describe('the latest src wins', () => {
  it('when a slow one is replaced by a fast one', async () => {
    const [slow, fast] = [await servePng(solid('red'), { held: true }), await servePng(solid('blue'))];
    const scene = insert(
      `<gl-scene width="64" height="64" pixel-ratio="1">${quad(slow)}</gl-scene>`,
    ).firstChild;
    await until(() => requestCount(slow));
    scene.firstElementChild.src = fast;
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
    await release(slow);
    await asImage(slow);
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
  });

  it('when it goes from A to B and back before B arrives', async () => {
    const [a, b] = [await servePng(solid('red')), await servePng(solid('blue'), { held: true })];
    const scene = await mountScene(quad(a));
    scene.firstElementChild.src = b;
    await until(() => requestCount(b));
    scene.firstElementChild.src = a;
    await scene.renderComplete;
    await release(b);
    await asImage(b);
    expect(await middleOf(scene)).to.eql([255, 0, 0]);
  });
});

describe('a source that fails gives one error with its URL and the cause, and the rest draws', () => {
  const failures = {
    'a missing picture': [() => missingUrl('gone.png'), /404.*path/],
    'a missing video': [() => missingUrl('gone.webm'), /404.*path/],
    'another origin without CORS': [
      async () => crossOrigin(await servePng(solid('red'))),
      /Access-Control-Allow-Origin/,
    ],
    'a damaged picture': [() => serve('damaged.png', 'not a picture'), /not a picture/],
    'a local file': [() => 'file:///picture.png', /serve the page/],
  };
  for (const [name, [makeUrl, cause]] of Object.entries(failures)) {
    it(name, async () => {
      const url = await makeUrl();
      const scene = await mountScene(`${quad(url)}<gl-triangle color="blue"></gl-triangle>`);
      expectError(url, cause);
      expect(await middleOf(scene)).to.eql([0, 0, 255]);
    });
  }

  it('while another origin with CORS works', async () => {
    const url = crossOrigin(await servePng(quadrants(64), { cors: true }));
    insert(`<img id="source" src="${url}">`);
    expectSamePicture(await pictureOf(show('#source')), quadrants(64));
  });
});

describe('a video file', () => {
  const serveFilm = () => serveVideo('quadrants');

  it('plays from a URL, upright', async () => {
    const scene = await mountScene(show(await serveFilm()));
    const picture = await readPixels(scene);
    expectPixel(picture, 8, 8, 'red', 40);
    expectPixel(picture, 56, 56, 'yellow', 40);
    const before = scene.stats.frames;
    await until(() => scene.stats.frames > before + 1);
  });

  it('is muted and inline, and pauses while its scene is off screen', async () => {
    const video = insert(
      `<video id="source" autoplay loop hidden src="${await serveFilm()}"></video>`,
    ).firstChild;
    const scene = await mountScene(show('#source'));
    await until(() => !video.paused);
    expect(video).to.include({ muted: true, playsInline: true });
    scene.style.cssText = 'position: absolute; top: -5000px';
    await until(() => video.paused);
    await expectIdle(scene);
    scene.style.cssText = '';
    await until(() => !video.paused);
  });
});
