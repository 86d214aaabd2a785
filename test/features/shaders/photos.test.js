import {
  expectPixel,
  expectSamePicture,
  insert,
  makePicture,
  pixelAt,
  quadrants,
  solid,
  speckles,
  toCanvas,
  toUrl,
} from '../../support/index.js';
import { flat, pictureOf, plainShader, shader, toy } from './helpers.js';

/** One column in four is white: a quarter on average, and nothing or half to a filter that skips texels. */
const stripes = (width, height = width) => makePicture(width, height, (x) => Array(3).fill(x % 4 ? 0 : 255));
const GREY = solid([64, 64, 64], 64);
const expectGrey = (picture) => expectSamePicture(picture, GREY, { tolerance: 2, blank: true });

const reading = (place) => flat(`texture2D(photo, ${place})`, 'uniform sampler2D photo;');

/** Draws a shader whose `texture` is an `<img>` in the page. */
function withPhoto(picture, source, children) {
  const id = `photo-${crypto.randomUUID()}`;
  insert(`<img id="${id}" src="${toUrl(picture)}" hidden>`);
  return pictureOf(shader(source, `texture="#${id}"`, children));
}

const plainly = (picture, source, options) =>
  plainShader(`precision highp float; ${source}`, (_, { texture }) =>
    texture('photo', toCanvas(picture), options),
  );

describe("a shrunk picture in a <gl-shader>'s `texture`", () => {
  const sources = {
    'a plain shader': reading('uv'),
    'a Shadertoy shader': toy('texture(iChannel0, p / iResolution.xy)'),
    'a function': flat(
      'read(photo)',
      'uniform sampler2D photo; vec4 read(sampler2D map) { return texture2D(map, uv); }',
    ),
    macros: `#define PHOTO iChannel0\n#define T(u) texture2D(PHOTO, u)\n${toy('T(p / 64.)')}`,
  };
  for (const [name, source] of Object.entries(sources))
    it(`is averaged, when read by ${name}`, async () =>
      expectGrey(await withPhoto(stripes(512, 384), source)));

  it("is averaged as a transition's `from` or `to`", async () => {
    const url = toUrl(stripes(512, 384));
    const fade = 'vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }';
    expectGrey(await pictureOf(shader(fade, `from="${url}" to="${url}" progress=".5"`)));
  });

  it('takes nothing from the opposite edge', async () => {
    for (const source of [reading('uv'), reading('uv * 1.1 - .05'), sources['a Shadertoy shader']]) {
      const picture = await withPhoto(quadrants(400), source);
      expectPixel(picture, 0, 0, 'red');
      expectPixel(picture, 63, 63, 'yellow');
    }
  });

  it('keeps its detail where the shader enlarges it', async () => {
    const source = reading('uv / 16. + .5');
    expectSamePicture(await withPhoto(speckles(512), source), await plainly(speckles(512), source), {
      tolerance: 1,
    });
  });

  it('has no seam where the coordinates jump', async () => {
    // Jumps between pixels 30 and 31, which the GPU compares.
    const shifted = await withPhoto(quadrants(512), reading('fract(uv + 33. / 64.)'));
    expectPixel(shifted, 30, 10, 'yellow');
    expectPixel(shifted, 31, 10, 'blue');
    expectPixel(shifted, 30, 32, pixelAt(shifted, 28, 32));
    const mosaic = reading('(floor(gl_FragCoord.xy / 5.) * 32. + .5) / 512.');
    expectSamePicture(await withPhoto(speckles(512), mosaic), await plainly(speckles(512), mosaic), {
      tolerance: 1,
    });
  });
});

describe('a picture that a <gl-shader> tiles', () => {
  const TILING = reading('uv * 3.');
  const tile = speckles(32);

  it('has the pixels of plain WebGL as a file whose sides are one power of two, or in a Shadertoy shader', async () => {
    const expected = await plainly(tile, TILING);
    expectSamePicture(await pictureOf(shader(TILING, `texture="${toUrl(tile)}"`)), expected, {
      tolerance: 1,
    });
    expectSamePicture(await withPhoto(tile, toy('texture(iChannel0, p / 64. * 3.)')), expected, {
      tolerance: 1,
    });
  });

  it('has them as a <gl-texture> of any size, also beside a photo', async () => {
    const large = speckles(256, 128);
    const child = `<gl-texture name="tile" src="${toUrl(large)}"></gl-texture>`;
    const source = flat('texture2D(tile, uv * 3.) + texture2D(photo, uv)', 'uniform sampler2D photo, tile;');
    const picture = await withPhoto(solid('black', 200), source, child);
    expectSamePicture(picture, await plainly(large, TILING), { tolerance: 1 });
  });
});
