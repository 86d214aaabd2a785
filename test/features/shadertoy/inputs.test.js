import '../../../src/entries/index.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  pixelAt,
  quadrants,
  readPixels,
  speckles,
  toUrl,
} from '../../support/index.js';
import { middleOf, mountPaused, pictureOf, plainShader, shader, toy } from '../shaders/helpers.js';

const holds = (condition) => toy(`${condition} ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1)`);
const GREEN = [0, 255, 0];

describe('a Shadertoy shader', () => {
  it('reads a volume as plain WebGL2 does', async () => {
    const { data } = speckles(4, 16);
    const lookup = 'texture(iChannel1, vec3(p / 40., p.x / 23.))';
    const scene = await mountPaused(
      shader(toy(lookup), 'hidden', '<gl-texture name="iChannel1" depth="4"></gl-texture>'),
    );
    scene.querySelector('gl-texture').data = new Uint8Array(data);
    scene.firstElementChild.hidden = false;
    const expected = await plainShader(
      `#version 300 es
      precision highp float; uniform highp sampler3D iChannel1; out vec4 c;
      void main() { vec2 p = gl_FragCoord.xy; c = ${lookup}; }`,
      (gl) => {
        gl.bindTexture(gl.TEXTURE_3D, gl.createTexture());
        gl.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA8, 4, 4, 4, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
        gl.texParameteri(gl.TEXTURE_3D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      },
    );
    expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
  });

  it('has iCh0 to iCh3, also by way of a macro', async () => {
    const children = `<gl-texture src="${toUrl(quadrants(8, 4))}"></gl-texture>
      <gl-texture name="iChannel2" noise="gray" depth="16"></gl-texture>`;
    const through = (sampler) =>
      pictureOf(shader(`#define AT(ch) ch.sampler\n${toy(`texture(${sampler}, p / 64.)`)}`, '', children));
    expectSamePicture(await through('AT(iCh0)'), await through('iChannel0'));
    const facts = `iCh0.size == vec3(8, 4, 1) && iCh0.loaded == 1 && iCh0.time == 0. && iCh1.loaded == 0 && iCh1.size == vec3(0)
      && iCh2.size == vec3(16) && iChannelResolution[2] == vec3(16) && textureSize(iCh2.sampler, 0).z == 16`;
    expect(await middleOf(await mountPaused(shader(holds(facts), '', children)))).to.eql(GREEN);
  });

  it('shows where st_assert fails, in the colour of its number', async () => {
    const picture = await pictureOf(
      shader(`void mainImage(out vec4 c, vec2 p) {
        c = vec4(.2);
        st_assert(p.x > 8.);
        if (p.x > 16.) st_assert(false, int(p.x / 16.));
      }`),
    );
    const colors = { 4: 'red', 12: '#333', 24: 'lime', 40: 'blue', 56: 'yellow' };
    for (const [x, color] of Object.entries(colors)) expectPixel(picture, +x, 32, color);
  });

  it('may use those names for its own ends', async () => {
    const own = 'float iCh0 = .2; float st_assert(float x) { return x; }';
    const scene = await mountPaused(shader(own + toy('vec4(iCh0, st_assert(1.), 0, 1)')));
    expect(await middleOf(scene)).to.eql([51, 255, 0]);
  });
});

describe('<gl-texture noise>', () => {
  const texels = (attributes, color = 'texelFetch(iChannel0, ivec2(p), 0)') =>
    pictureOf(shader(toy(color), '', `<gl-texture ${attributes}></gl-texture>`));
  const channel = ({ data }, index) => data.filter((_, i) => i % 4 === index);
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const correlation = (a, b) =>
    mean([...a].map((value, i) => (value - 127.5) * (b[i % b.length] - 127.5))) / 5461;

  it('is white: even, and unrelated from texel to texel, channel to channel and seed to seed', async () => {
    const picture = await texels('noise="rgba" width="64"');
    const [red, green] = [0, 1].map((index) => channel(picture, index));
    expect(mean([...red])).to.be.closeTo(127.5, 4);
    expect(new Set(red).size).to.equal(256);
    const reseeded = channel(await texels('noise="rgba" width="64" seed="1"'), 0);
    for (const other of [red.slice(1), red.slice(64), green, reseeded])
      expect(correlation(red, other)).to.be.closeTo(0, 0.05);
  });

  it('is the same in every browser, and gray unless it says rgba', async () => {
    const picture = await texels('noise');
    expectSamePicture(picture, await texels('noise="Grey" height="256"'));
    expect([0, 1, 2].map((x) => pixelAt(picture, x, 63).slice(0, 3))).to.eql(
      [210, 99, 217].map((gray) => [gray, gray, gray]),
    );
  });

  it("repeats red in green at the offset that Shadertoy's shaders rely on", async () => {
    const at = (offset) => `texture(iChannel0, (p * 5. + vec2(${offset})) / 256.)`;
    expectSamePicture(
      await texels('noise="rgba"', `${at('37, 17')}.gaaa`),
      await texels('noise="rgba"', `${at('0')}.rbbb`),
    );
  });

  it('follows its attributes, and refuses a size past its limit', async () => {
    const scene = await mountPaused(
      shader(
        holds('iChannelResolution[0] == vec3(8, 2, 1)'),
        '',
        '<gl-texture noise width="8"></gl-texture>',
      ),
    );
    const texture = scene.querySelector('gl-texture');
    expect(await middleOf(scene)).to.eql([255, 0, 0]);
    texture.height = 2;
    expect(await middleOf(scene)).to.eql(GREEN);
    Object.assign(texture, { width: 16_000, height: 16_000 });
    await scene.renderComplete;
    expectError('noise', 'over the limit of 16777216');
    texture.noise = 'pink';
    await scene.renderComplete;
    expectError('noise', 'gray, rgba');
  });
});
