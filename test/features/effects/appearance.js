// An effect that swaps red and blue is compared with plain HTML in which they are swapped already.
import { expectSamePicture, makePicture, setViewport, toUrl } from '../../support/index.js';
import { drawn, FONT, GLYPH_TOLERANCE, insertBox, look, SWAP } from './support.js';

const photo = (swapped) =>
  toUrl(
    makePicture(120, 80, (x, y) => {
      const color = [2 * x, 128 + 100 * Math.sin(x / 9) * Math.cos(y / 7), 255 - 3 * y];
      return swapped ? color.toReversed() : color;
    }),
  );

/** Each takes a function that wraps the child, the image, and the colour of the text. */
const IMAGES = {
  'its own size': (fx, src) => fx(`<img src="${src}">`),
  'cover, with a border and padding': (fx, src) =>
    fx(`<img src="${src}" style="width: 150px; height: 60px; object-fit: cover; object-position: right 10px top 20%;
      border-radius: 30px 4px / 20px; border: 3px solid green; padding: 2px">`),
  'a circle with room around it': (fx, src) =>
    fx(
      `<img src="${src}" style="display: block; margin: 10px auto; width: 70px; height: 70px; object-fit: none; border-radius: 50%">`,
      'overflow="10"',
    ),
  'contain, translucent and moved': (fx, src) =>
    fx(
      `<img src="${src}" style="width: 160px; height: 80px; object-fit: contain; opacity: .6; translate: 9px 4px">`,
    ),
  'absolutely positioned': (fx, src) =>
    `<div style="position: relative; height: 70px">${fx(`<img src="${src}" style="position: absolute; inset: 0; width: 100%; height: 100%; object-fit: none">`)}</div>`,
  'in a <picture>': (fx, src) => fx(`<picture><source srcset="${src} 2x"><img alt=""></picture>`),
};

const TEXTS = {
  'a wrapped heading in a web font': (fx) =>
    fx('<h1 style="font: 700 30px/.9 Test; margin: 5px">Liquid matter flows <i>down</i> gjy</h1>'),
  'inline tags': (fx) =>
    fx(
      '<div><b style="color: green">Some</b> <b>bo<i>ld</i></b> H<sub>2</sub>O <code>x=&gt;y</code> words that wrap over lines</div>',
    ),
  'spaced, justified capitals': (fx) =>
    fx(
      '<p style="letter-spacing: 3px; text-transform: uppercase; text-align: justify; margin: 0">Wide spaced words that wrap</p>',
    ),
  'a gradient': (fx, _src, ink) =>
    fx(
      `<div style="font: 800 36px Test; background: linear-gradient(100deg, ${ink}, green); background-clip: text; color: transparent">Gradient text</div>`,
    ),
  'a shadow': (fx, _src, ink) =>
    fx(
      `<div style="font: 800 40px Test; margin: 9px; color: green; text-shadow: 3px 3px ${ink}">Shade</div>`,
    ),
  'right to left': (fx) =>
    `<p dir="rtl" style="margin: 0; font-size: 22px">${fx('שלום עולם (abc) 123!')}</p>`,
};

const turned = (style, text) => `<span style="display: inline-block; ${style}">${text}</span>`;
const heading = (...words) => `<div style="font: 700 26px Test; margin: 25px 20px">${words.join(' ')}</div>`;

const TRANSFORMS = {
  'a rotated word': (fx) => fx(heading('Big', turned('rotate: -20deg', 'sale'))),
  'scaled letters': (fx) =>
    fx(
      heading(
        turned('scale: 1.5', 'A'),
        turned('scale: .6 1.4; translate: 20% 5px', 'b'),
        turned('scale: 0', 'c'),
      ),
    ),
  'a transform about a corner': (fx) =>
    fx(
      heading(
        turned('transform: translateY(9px) skewX(-25deg) rotate(8deg); transform-origin: 0 0', 'Skewed'),
      ),
    ),
  'one inside another, with a shadow': (fx) =>
    fx(heading(turned('rotate: 15deg', `In ${turned('rotate: 75deg; text-shadow: 4px 0 green', 'out')}`))),
  'a word that is turned in 3D': (fx) =>
    fx(heading(turned('rotate: y 50deg', 'Door'), turned('rotate: 1 1 0 40deg', 'lid'))),
  'a word that is clipped by its line': (fx) =>
    fx(heading(turned('overflow: hidden', turned('transform: translateY(40%) rotate(10deg)', 'Reveal')))),
};

async function compare(cases, options) {
  const page = (...settings) =>
    Object.values(cases)
      .map(
        (markup) =>
          `<div style="float: left; width: 200px; height: 100px; color: ${settings[2]}">${markup(...settings)}</div>`,
      )
      .join('');
  const plain = insertBox(
    page((child) => child, photo(true), 'blue'),
    600,
    200,
  );
  await Promise.all([...plain.querySelectorAll('img')].map((image) => image.decode()));
  const expected = await look(plain);
  plain.remove();
  const effect = (child, attributes = '') => `<gl-effect src="${SWAP}" ${attributes}>${child}</gl-effect>`;
  const box = insertBox(page(effect, photo(false), 'red'), 600, 200);
  await drawn(box);
  const actual = await look(box);
  const scale = actual.width / 3;
  Object.keys(cases).forEach((name, at) => {
    const cell = (picture) =>
      makePicture(scale, scale / 2, (x, y) => {
        const start = ((Math.floor(at / 3) * (scale / 2) + y) * picture.width + (at % 3) * scale + x) * 4;
        return picture.data.subarray(start, start + 4);
      });
    try {
      expectSamePicture(cell(actual), cell(expected), options);
    } catch (error) {
      throw new Error(`${name}: ${error.message}`, { cause: error });
    }
  });
}

/**
 * Each ratio has a test file, and so a document, of its own. When the ratio is emulated, Chromium on Linux rounds a
 * font's ascent anew for the page, but keeps the old one for a canvas.
 */
export function describeAppearance(pixelRatio) {
  describe(`<gl-effect> shows its child as the page does, at a pixel ratio of ${pixelRatio}`, () => {
    const font = new FontFace('Test', `url(${FONT})`, { weight: '200 800' });
    before(async () => document.fonts.add(await font.load()));
    after(() => document.fonts.delete(font));
    beforeEach(() => setViewport({ pixelRatio }));

    // Rounded corners are smoothed a little differently.
    it('for images', () => compare(IMAGES, { tolerance: 8, outliers: 250 * pixelRatio }));

    // WebKit rounds the positions of words to whole pixels, so a few glyphs are off by a fraction.
    it('for text', () => compare(TEXTS, { tolerance: GLYPH_TOLERANCE, outliers: 50 * pixelRatio ** 2 }));

    // Browsers round a box to pixels before they transform it, which moves its glyphs by a fraction.
    it('for text with transforms inside', () =>
      compare(TRANSFORMS, { tolerance: GLYPH_TOLERANCE, outliers: 200 * pixelRatio ** 2 }));
  });
}
