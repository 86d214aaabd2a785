import '../../../src/entries/index.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  expectWarning,
  isBlank,
  keyboard,
  quadrants,
  readPixels,
  serve,
  solid,
  speckles,
  toUrl,
} from '../../support/index.js';
import { expectIdle, middleOf, mountPaused, script } from '../shaders/helpers.js';
import { exportOf, image, input, playPlainly, serveJson, tab } from './exports.js';

const mountExport = async (json, children = '') =>
  mountPaused(`<gl-shader src="${await serveJson(json)}">${children}</gl-shader>`);

const COMMON = '#define SEED(p) step(.5, fract(p / 16.))';
const A = tab(
  'Buffer A',
  image(
    'iFrame == 0 ? vec4(SEED(p), 0, .25) : texture(iChannel0, uv + vec2(3, 0) / 64.) * .5 + texture(iChannel1, uv).gbra * .5',
  ),
  [input(0, 'buffer', 'A', { wrap: 'repeat', filter: 'nearest' }), input(1, 'buffer', 'B')],
);
const B = tab('Buffer B', image('texture(iChannel2, uv + vec2(0, 2) / 64.) + vec4(iTime, 0, 0, 0)'), [
  input(2, 'buffer', 'A'),
]);
const IMAGE = tab(
  'Image',
  image(
    'uv.y < .5 ? texture(iChannel0, uv * 1.5) + texture(iChannel3, uv) : uv.x < .5 ? texture(iChannel0, uv).aaaa : textureLod(iChannel1, uv, 2.)',
  ),
  [input(0, 'buffer', 'B'), input(1, 'buffer', 'A', { filter: 'mipmap' }), input(3, 'buffer', 'D')],
);
const WHOLE = exportOf(IMAGE, B, tab('Common', COMMON), A);

describe('a Shadertoy export', () => {
  it('runs its buffers by name, with Common and their samplers, as a plain player does', async () => {
    const scene = await mountExport(WHOLE);
    await scene.step(5);
    expectSamePicture(await readPixels(scene), await playPlainly(COMMON, [A, B, IMAGE], 6), { tolerance: 2 });
  });

  it('may be wrapped, in the older form, saved untidily or written in the page', async () => {
    const expected = await playPlainly(COMMON, [A, B, IMAGE], 1);
    const old = JSON.stringify(WHOLE, null, '\t')
      .replace(/"type"(?=: "buffer",\s*"id")/g, '"ctype"')
      .replaceAll('filepath', 'src')
      .replaceAll('Buffer ', 'Buf ')
      .replace(/"id": "([A-D])"/g, (_, letter) => `"id": ${letter.charCodeAt(0) + 192}`);
    const sources = [
      await serveJson({ Shader: WHOLE }),
      await serveJson([WHOLE]),
      await serve('Old Toy.JSON', `\ufeff${old.replaceAll('\n', '\r\n')}`),
      URL.createObjectURL(new Blob([old])),
    ];
    const shaders = sources.map((src) => `<gl-shader src="${src}"></gl-shader>`);
    for (const shader of [...shaders, `<gl-shader>${script(old)}</gl-shader>`]) {
      const scene = await mountPaused(shader);
      expectSamePicture(await readPixels(scene), expected, { tolerance: 2 });
      scene.remove();
    }
  });

  it('starts afresh when src changes, and leaves nothing behind for a plain shader', async () => {
    const counting = (seed) =>
      exportOf(
        tab('Image', image('texture(iChannel0, uv) / 255.'), [input(0, 'buffer', 'A')]),
        tab('Buffer A', image(`iFrame == 0 ? vec4(${seed}) : texture(iChannel0, uv) + 1.`), [
          input(0, 'buffer', 'A'),
        ]),
      );
    const scene = await mountExport(counting(10));
    await scene.step(3);
    expect(await middleOf(scene)).to.eql([13, 13, 13]);
    scene.firstElementChild.src = await serveJson(counting(100));
    await scene.renderComplete;
    await scene.step(2);
    expect(await middleOf(scene)).to.eql([102, 102, 102]);
    scene.firstElementChild.src = image('vec4(1, 0, 0, 1)');
    expect(await middleOf(scene)).to.eql([255, 0, 0]);
    expect(scene.stats.targets).to.equal(0);
  });

  it("takes the author's pictures for its media, sampled as the export says", async () => {
    const pictures = { 'a.png': speckles(), 'b.jpg': quadrants() };
    const buffer = tab('Buffer A', image('texture(iChannel0, uv * 2.)'), [
      input(0, 'texture', 'a.png', { filter: 'nearest', wrap: 'repeat', vflip: 'false' }),
    ]);
    const last = tab('Image', image('uv.x < .5 ? texture(iChannel1, uv) : texture(iChannel0, uv * 1.2)'), [
      input(0, 'texture', 'b.jpg'),
      input(1, 'buffer', 'A'),
    ]);
    const expected = await playPlainly('', [buffer, last], 1, pictures);
    const child = (name, id) => `<gl-texture name="${name}" src="${toUrl(pictures[id])}"></gl-texture>`;
    for (const children of [
      child('iChannel0', 'b.jpg') + child('Buffer A iChannel0', 'a.png'),
      child('', 'b.jpg') + child('', 'a.png'),
    ])
      expectSamePicture(await readPixels(await mountExport(exportOf(last, buffer), children)), expected, {
        tolerance: 1,
      });
  });

  it('has stand-ins for all other media, with one warning, and asks for no file or device', async () => {
    const lookups = [
      'texture(iChannel0, uv)',
      'texture(iChannel1, vec3(uv * 4. - 2., 1))',
      'texture(iChannel2, vec3(uv, .5))',
      'texture(iChannel3, uv)',
    ];
    const code = image(`vec4[](${lookups})[int(uv.y * 4.)]`);
    for (const [first, last] of [
      ['texture', 'music'],
      ['webcam', 'mic'],
    ]) {
      const inputs = [first, 'cubemap', 'volume', last].map((type, channel) =>
        input(channel, type, `${type}.png`),
      );
      const scene = await mountExport(exportOf(tab('Image', code, inputs)));
      const { data } = await readPixels(scene);
      for (const band of [0, 1, 2, 3])
        expect(isBlank({ data: data.slice(band * 4096, (band + 1) * 4096) }), `band ${band}`).to.equal(false);
      expectWarning('stand-ins', `iChannel0 of Image (${first})`, `iChannel3 of Image (${last})`);
      scene.paused = false;
      await expectIdle(scene);
      scene.firstElementChild.innerHTML = [0, 3]
        .map((i) => `<gl-texture name="iChannel${i}" src="${toUrl(solid('teal'))}"></gl-texture>`)
        .join('');
      expectPixel(await readPixels(scene), 32, 60, 'teal');
      expectWarning('stand-ins', 'iChannel1');
    }
    expect(performance.getEntriesByType('resource').filter(({ name }) => name.includes('/media/a/'))).to.eql(
      [],
    );
  });

  it('reads the keyboard, and skips its Sound and Cube tabs with a warning', async () => {
    const keys = tab('Image', image('texelFetch(iChannel1, ivec2(65, 0), 0)'), [
      input(1, 'keyboard', 'keys'),
    ]);
    const scene = await mountExport(
      exportOf(tab('Sound', 'vec2 mainSound(int s, float t) {}'), keys, tab('Cube A', '')),
    );
    expectWarning('skips the Sound tab and the Cube A tab');
    expect((await middleOf(scene))[0]).to.equal(0);
    await keyboard.down('a');
    expect((await middleOf(scene))[0]).to.equal(255);
  });

  it("gives a shader's error by tab and line", async () => {
    await mountExport(
      exportOf(IMAGE, tab('Common', '\n\n'), tab('Buffer B', `\n// Two\n${image('missing')}`)),
    );
    expectError('line 3 of Buffer B in', 'toy.json', 'missing');
  });

  it('gives one error for a file that is not an export, and the rest of the scene draws', async () => {
    const FILES = [
      ['{ "name": "my-package" }', 'no "renderpass"'],
      ['[]', 'no "renderpass"'],
      ['null', 'no "renderpass"'],
      ['', 'not valid JSON'],
      [JSON.stringify(WHOLE).slice(0, 200), 'not valid JSON'],
      ['{ "renderpass": [{ "type": "image" }] }', 'no "code"'],
      [JSON.stringify(exportOf(A)), 'no Image tab'],
    ];
    const scene = await mountPaused('<gl-shader></gl-shader><gl-triangle color="red"></gl-triangle>');
    for (const [text, cause] of FILES) {
      scene.firstElementChild.src = await serve('other.json', text);
      expect(await middleOf(scene)).to.eql([255, 0, 0]);
      expectError('other.json is not a Shadertoy export', cause);
    }
  });
});
