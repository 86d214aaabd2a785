import '../../../src/entries/index.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  mountScene,
  paintCanvas,
  readPixels,
} from '../../support/index.js';
import { fragment } from '../../core/scenes.js';

const CELLS = 64;
const cells = (attributesOf) =>
  Array.from({ length: CELLS }, (_, i) => {
    const position = `${((i % 8) + 0.5) / 4 - 1} ${1 - ((i >> 3) + 0.5) / 4}`;
    return `<gl-texture-quad position="${position}" scale=".25" ${attributesOf(i)}></gl-texture-quad>`;
  }).join('');

async function expectCells(scene, colorOf) {
  const expected = paintCanvas(64, 64, (context) => {
    for (let i = 0; i < CELLS; i++) {
      context.fillStyle = `rgb(${colorOf(i).join(' ')})`;
      context.fillRect((i % 8) * 8, (i >> 3) * 8, 8, 8);
    }
  });
  expectSamePicture(await readPixels(scene), await readPixels(expected));
}

const NUMBERED = `uniform float u_base, u_number; uniform vec2 sample;
  void main() { gl_FragColor = vec4(u_base + u_number, sample, 255) / 255.; }`;
const numbered = (i) => `u_number="${i}" uniform-sample="${2 * i} 7"`;

describe("shapes that share an author's fragment shader", () => {
  it('are one draw call, and follow their own and inherited uniforms', async () => {
    const scene = await mountScene(fragment(NUMBERED) + cells(numbered), 'u_base="100"');
    await expectCells(scene, (i) => [100 + i, 2 * i, 7]);
    expect(scene.stats.drawCalls).to.equal(1);
    scene.uniforms.u_base = 10;
    scene.children[6].setAttribute('u_number', '200');
    await expectCells(scene, (i) => [10 + (i === 5 ? 200 : i), 2 * i, 7]);
    scene.children[41].removeAttribute('uniform-sample');
    await expectCells(scene, (i) => (i === 40 ? [50, 0, 0] : [10 + (i === 5 ? 200 : i), 2 * i, 7]));
    expect(scene.pick(28, 12).element).to.equal(scene.children[12]);
  });

  it('get their values exactly', async () => {
    const exact =
      'uniform float u_big; void main() { gl_FragColor = vec4(u_big - 16000000., 0, 0, 255) / 255.; }';
    const scene = await mountScene(fragment(exact) + cells((i) => `u_big="${16_000_000 + i}"`));
    await expectCells(scene, (i) => [i, 0, 0]);
  });

  for (const [what, source, attributesOf] of [
    [
      'a global that starts from it',
      'uniform float u_n; float red = u_n / 255.; void main() { gl_FragColor = vec4(red, 0, 0, 1); }',
    ],
    [
      'a macro that declares it',
      '#define DECLARE uniform float u_n;\nDECLARE\nvoid main() { gl_FragColor = vec4(u_n / 255., 0, 0, 1); }',
    ],
    ['an array', 'uniform float u_n[1]; void main() { gl_FragColor = vec4(u_n[0] / 255., 0, 0, 1); }'],
    ['an integer', 'uniform int u_n; void main() { gl_FragColor = vec4(float(u_n) / 255., 0, 0, 1); }'],
    [
      'their colour',
      'uniform vec4 u_color; void main() { gl_FragColor = u_color; }',
      (i) => `color="rgb(${i} 0 0)"`,
    ],
    [
      'their colour as a varying',
      'varying vec4 v_color; void main() { gl_FragColor = v_color; }',
      (i) => `color="rgb(${i} 0 0)"`,
    ],
  ]) {
    it(`may differ by ${what}`, async () => {
      await expectCells(
        await mountScene(fragment(source) + cells(attributesOf ?? ((i) => `u_n="${i}"`))),
        (i) => [i, 0, 0],
      );
    });
  }

  it('keep the last good program through a bad edit, with one error on its line', async () => {
    const scene = await mountScene(fragment(NUMBERED) + cells(numbered));
    scene.firstElementChild.textContent = NUMBERED.replace('255)', 'oops)');
    await expectCells(scene, (i) => [i, 2 * i, 7]);
    expect(expectError('oops').line).to.equal(2);
    scene.firstElementChild.textContent = NUMBERED.replace('sample, 255', 'sample.yx, 255');
    expectPixel(await readPixels(scene), 12, 4, [1, 7, 2]);
    expect([scene.stats.drawCalls, scene.errors]).to.eql([1, []]);
  });
});
