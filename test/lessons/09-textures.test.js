import {
  expectPixel,
  mountScene,
  plainWebGl,
  quadrants,
  readPixels,
  serve,
  shaderTags,
  speckles,
  toCanvas,
  toPng,
  toUrl,
} from '../support/index.js';
import { expectDrawing } from './lesson.js';

const CORNERS = [-0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5, -0.5];
const UPRIGHT = [0, 1, 0, 0, 1, 1, 1, 0];
const OUTSIDE = [-0.3, 1.7, -0.3, -0.2, 1.7, 1.7, 1.7, -0.2];

const vertex = `
  attribute vec4 a_Position;
  attribute vec2 a_TexCoord;
  varying vec2 v_TexCoord;
  void main() { gl_Position = a_Position; v_TexCoord = a_TexCoord; }`;

const sampling = (samplers, color) => `
  precision mediump float;
  ${samplers.map((name) => `uniform sampler2D ${name};`).join('\n')}
  varying vec2 v_TexCoord;
  void main() { gl_FragColor = ${color}; }`;

const sample = (name) => `texture2D(${name}, v_TexCoord)`;
const ONE_TEXTURE = sampling(['u_Sampler'], sample('u_Sampler'));
const PICTURE = speckles(8, 4);
const CLAMPED = { wrapS: 'CLAMP_TO_EDGE', wrapT: 'CLAMP_TO_EDGE' };

/** `textures` maps each sampler to its picture. */
function plainQuad(textures, { fragment = ONE_TEXTURE, uv = UPRIGHT, ...options } = {}) {
  return plainWebGl((gl, { program, buffer, texture }) => {
    // The library's samplers are highp. Where lowp is really 16 bits, it rounds some colours otherwise.
    program(vertex, `precision highp sampler2D;${fragment}`);
    buffer(CORNERS, { a_Position: 2 });
    buffer(uv, { a_TexCoord: 2 });
    Object.entries(textures).forEach(([name, picture], unit) =>
      texture(name, toCanvas(picture), { unit, ...options }),
    );
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  });
}

const plainPicture = (options) => plainQuad({ u_Sampler: PICTURE }, options);

describe('lesson 9: textures', () => {
  // With its default uv and shaders a quad clamps, so that its edges do not show the opposite side.
  for (const [how, inside, defaultWrap, tolerance] of [
    ["the lesson's shaders", shaderTags({ vertex, fragment: ONE_TEXTURE }), {}, 0],
    ['no shader', '', CLAMPED, 1],
  ]) {
    const quad = (attributes, src = toUrl(PICTURE)) =>
      `<gl-texture-quad src="${src}" ${attributes}>${inside}</gl-texture-quad>`;
    const expectQuad = (attributes, options) =>
      expectDrawing(quad(attributes), plainPicture(options), { tolerance });

    describe(`with ${how}`, () => {
      it('shows a picture from a server upright', async () => {
        const picture = await readPixels(
          await mountScene(quad('', await serve('a.png', await toPng(quadrants())))),
        );
        expectPixel(picture, 24, 24, 'red');
        expectPixel(picture, 40, 24, 'lime');
        expectPixel(picture, 24, 40, 'blue');
      });

      it('filters linearly by default', () => expectQuad('', defaultWrap));
      it('turns flip-y off', () => expectQuad('flip-y="false"', { ...defaultWrap, flipY: false }));
      it('magnifies to the nearest pixel', () => expectQuad('filter="nearest"', { magFilter: 'NEAREST' }));
      it('repeats uv outside 0 to 1 by default', () => expectQuad(`uv="${OUTSIDE}"`, { uv: OUTSIDE }));

      const WRAPS = Object.entries({ repeat: 'REPEAT', clamp: 'CLAMP_TO_EDGE', mirror: 'MIRRORED_REPEAT' });
      for (const [s, wrapS] of WRAPS) {
        for (const [t, wrapT] of WRAPS) {
          const wrap = s === t ? `wrap="${s}"` : `wrap-s="${s}" wrap-t="${t}"`;
          it(`draws ${wrap}`, () => expectQuad(`uv="${OUTSIDE}" ${wrap}`, { uv: OUTSIDE, wrapS, wrapT }));
        }
      }

      for (const minFilter of ['NEAREST', 'LINEAR', 'NEAREST_MIPMAP_NEAREST', 'LINEAR_MIPMAP_LINEAR']) {
        it(`shrinks a picture by ${minFilter}`, async () => {
          const large = speckles(128);
          const uv = UPRIGHT.map((value) => value * 0.83 + 0.011);
          const markup = quad(
            `uv="${uv}" min-filter="${minFilter.toLowerCase().replaceAll('_', '-')}"`,
            toUrl(large),
          );
          await expectDrawing(markup, plainQuad({ u_Sampler: large }, { uv, minFilter }), { tolerance });
        });
      }

      for (const [format, type] of [
        ['rgba', 'unsigned-byte'],
        ['rgb', 'unsigned-byte'],
        ['luminance', 'unsigned-byte'],
        ['luminance-alpha', 'unsigned-byte'],
        ['alpha', 'unsigned-byte'],
        ['rgb', 'unsigned-short-5-6-5'],
        ['rgba', 'unsigned-short-4-4-4-4'],
        ['rgba', 'unsigned-short-5-5-5-1'],
      ]) {
        const constant = (keyword) => keyword.toUpperCase().replaceAll('-', '_');
        it(`stores ${format} as ${type}`, () =>
          expectQuad(`format="${format}" type="${type}"`, {
            ...defaultWrap,
            format: constant(format),
            type: constant(type),
          }));
      }

      it('follows its picture and its sampling', async () => {
        const scene = await mountScene(quad(`uv="${OUTSIDE}"`, toUrl(quadrants())));
        const element = scene.firstElementChild;
        element.src = toUrl(PICTURE);
        await expectDrawing(scene, plainPicture({ uv: OUTSIDE }), { tolerance });
        Object.assign(element, { wrapS: 'mirror', flipY: false, format: 'luminance' });
        const expected = plainPicture({
          uv: OUTSIDE,
          wrapS: 'MIRRORED_REPEAT',
          flipY: false,
          format: 'LUMINANCE',
        });
        await expectDrawing(scene, expected, { tolerance });
      });
    });
  }

  for (const format of ['RGBA', 'RGB', 'ALPHA', 'LUMINANCE', 'LUMINANCE_ALPHA']) {
    it(`gives a shader the straight channels of a translucent picture as ${format}`, async () => {
      const picture = quadrants(4);
      [51, 102, 153, 204].forEach((alpha, i) => (picture.data[i * 20 + 3] = alpha));
      const fragment = sampling(['u_Sampler'], `vec4(${sample('u_Sampler')}.rga, 1.0)`);
      const markup = `<gl-texture-quad src="${toUrl(picture)}" format="${format}">${shaderTags({ vertex, fragment })}</gl-texture-quad>`;
      await expectDrawing(markup, plainQuad({ u_Sampler: picture }, { fragment, format }), { tolerance: 1 });
    });
  }

  const textureTags = (textures, named) =>
    Object.entries(textures)
      .map(
        ([name, picture]) =>
          `<gl-texture ${named ? `name="${name}"` : ''} src="${toUrl(picture)}"></gl-texture>`,
      )
      .join('');

  it('multiplies two textures on an interleaved mesh', async () => {
    const textures = { u_Sampler1: quadrants(), u_Sampler0: PICTURE };
    const fragment = sampling(
      ['u_Sampler0', 'u_Sampler1'],
      `${sample('u_Sampler0')} * ${sample('u_Sampler1')}.bgra`,
    );
    const markup = `
      <gl-mesh mode="triangle-strip" layout="a_Position:2 a_TexCoord:2"
          vertices="-0.5 0.5 0 1, -0.5 -0.5 0 0, 0.5 0.5 1 1, 0.5 -0.5 1 0">
        ${textureTags(textures, true)}${shaderTags({ vertex, fragment })}
      </gl-mesh>`;
    await expectDrawing(markup, plainQuad(textures, { fragment }));
  });

  for (const named of [true, false]) {
    it(`samples eight textures at once, ${named ? 'by name' : 'in the order declared'}`, async () => {
      const names = [...'HCAFBGED'].map((letter) => `u_Sampler${letter}`);
      const textures = Object.fromEntries(names.map((name, i) => [name, speckles(4, 4, i + 1)]));
      const stripes = names.map((name, i) => `${sample(name)} * float(int(v_TexCoord.x * 8.0) == ${i})`);
      const fragment = sampling(names, stripes.join(' + '));
      const markup = `<gl-texture-quad>${textureTags(textures, named)}${shaderTags({ vertex, fragment })}</gl-texture-quad>`;
      await expectDrawing(markup, plainQuad(textures, { fragment }));
    });
  }
});
