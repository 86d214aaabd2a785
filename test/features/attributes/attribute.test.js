import '../../../src/entries/index.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  insert,
  missingUrl,
  mountScene,
  readPixels,
  serve,
  shaderTags,
} from '../../support/index.js';
import { cover, expectCenter } from '../../core/scenes.js';

const CORNERS = [
  [-0.9, -0.8],
  [0.7, -0.5],
  [0.1, 0.9],
];
const lines = (separator, end) => CORNERS.map((corner) => corner.join(separator)).join(end);
const fromFile = (src) =>
  `<gl-mesh color="red"><gl-attribute name="position" src="${src}"></gl-attribute></gl-mesh>`;
const expected = async () =>
  readPixels(await mountScene(`<gl-mesh color="red" vertices="${lines(' ', ', ')}"></gl-mesh>`));

describe('<gl-attribute>', () => {
  for (const [how, name, body] of [
    ['commas', 'a.csv', lines(',', '\n')],
    ['a byte order mark, semicolons and CRLF', 'a.csv', `\ufeff${lines(';', '\r\n')}\r\n\r\n`],
    ['tabs and CR', 'a.txt', lines('\t', '\r')],
    ['JSON', 'a.json', JSON.stringify(CORNERS, null, 2)],
    ['binary floats', 'a.bin', new Blob([Float32Array.from(CORNERS.flat())])],
  ]) {
    it(`reads a file of ${how}`, async () => {
      const scene = await mountScene(fromFile(await serve(name, body)));
      expectSamePicture(await readPixels(scene), await expected());
    });
  }

  for (const [what, body, cause] of [
    ['a header', `x,y\n${lines(',', '\n')}`, 'x'],
    ['decimal commas', lines(';', '\n').replaceAll('.', ','), 'comma inside a number'],
  ]) {
    it(`names ${what} in a file as the cause`, async () => {
      await mountScene(fromFile(await serve('a.csv', body)));
      expectError('<gl-attribute>', cause);
    });
  }

  it('names a missing file, and the rest draws', async () => {
    const scene = await mountScene(cover('color="lime"') + fromFile(missingUrl('a.csv')));
    expectError('a.csv', '404');
    await expectCenter(scene, 'lime');
  });

  it("follows an element's text", async () => {
    const holder = insert('<pre id="numbers" hidden>0 0, 0 0, 0 0</pre>').firstElementChild;
    const scene = await mountScene(fromFile('#numbers'));
    holder.textContent = lines(' ', '\n');
    expectSamePicture(await readPixels(scene), await expected());
  });

  it('feeds instances with matrices, integers and normalised bytes', async () => {
    const shift = (x) => `1 0 0 0 0 1 0 0 0 0 1 0 ${x} 0 0 1`;
    const scene = await mountScene(`<gl-triangle>${shaderTags({
      vertex: `#version 300 es
        in vec4 position; in mat4 place; in int blue; in vec2 tone; out vec3 v_color;
        void main() { gl_Position = place * position; v_color = vec3(tone, float(blue) / 255.); }`,
    })}
      <gl-attribute name="place" divisor="1" data="${shift(-0.5)}, ${shift(0.5)}"></gl-attribute>
      <gl-attribute name="blue" divisor="1" data="10 200"></gl-attribute>
      <gl-attribute name="tone" divisor="1" type="unsigned-byte" normalized data="255 0, 0 51"></gl-attribute>
    </gl-triangle>`);
    const picture = await readPixels(scene);
    expectPixel(picture, 16, 32, [255, 0, 10]);
    expectPixel(picture, 48, 32, [0, 51, 200]);
    expect(scene.stats.drawCalls).to.equal(1);
  });
});
