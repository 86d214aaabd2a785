import { loseScene } from '../../core/resilience/lose.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  readPixels,
  until,
  watchGl,
} from '../../support/index.js';
import { expectIdle, mountPaused, plainShader, shader } from '../shaders/helpers.js';

const glsl = (sampler, color) => `#version 300 es
  precision highp float; precision highp int;
  uniform highp ${sampler} map; in vec2 uv; out vec4 color;
  void main() { color = ${color}; }`;

const numbers = (length, Type = Uint8Array, scale = 1, offset = 0) =>
  Type.from({ length }, (_, i) => ((i * 97 + ((i * i) % 31)) % 256) * scale + offset);

async function mountData(fragment, properties) {
  const scene = await mountPaused(shader(fragment, '', '<gl-texture></gl-texture>'));
  Object.assign(scene.querySelector('gl-texture'), properties);
  await scene.renderComplete;
  return scene;
}

/** `names` are the target, internal format, format and type. */
function plainData(fragment, names, size, data, parameters) {
  return plainShader(fragment, (gl) => {
    const [target, internal, format, type] = names.split(' ').map((name) => gl[name]);
    gl.bindTexture(target, gl.createTexture());
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl[`texImage${size.length}D`](target, 0, internal, ...size, 0, format, type, data);
    for (const [name, value] of Object.entries({ MIN_FILTER: 'LINEAR', ...parameters }))
      gl.texParameteri(target, gl[`TEXTURE_${name}`], gl[value]);
    if (parameters?.MIN_FILTER?.includes('MIPMAP')) gl.generateMipmap(target);
  });
}

const SLANTED = glsl('sampler3D', 'vec4(texture(map, vec3(uv, uv.x + uv.y) * 1.5 - .25).rgb, 1)');
const NEAREST = { MIN_FILTER: 'NEAREST', MAG_FILTER: 'NEAREST' };

describe('a texture with depth', () => {
  for (const [format, channels] of [
    ['LUMINANCE', 1],
    ['RGB', 3],
    ['RGBA', 4],
  ]) {
    it(`is a 3D texture of ${format}`, async () => {
      const data = numbers(5 * 3 * 2 * channels);
      const scene = await mountData(SLANTED, { width: 5, height: 3, depth: 2, data });
      const names = `TEXTURE_3D ${format} ${format} UNSIGNED_BYTE`;
      expectSamePicture(await readPixels(scene), await plainData(SLANTED, names, [5, 3, 2], data));
    });
  }

  it('is a cube by default, and follows its wraps, filters and data', async () => {
    const data = numbers(4 ** 3 * 4);
    const plain = (parameters, fragment = SLANTED) =>
      plainData(fragment, 'TEXTURE_3D RGBA RGBA UNSIGNED_BYTE', [4, 4, 4], data, parameters);
    const scene = await mountData(SLANTED, { depth: 4, data, wrap: 'mirror', wrapR: 'CLAMP_TO_EDGE' });
    const texture = scene.querySelector('gl-texture');
    const wraps = { WRAP_S: 'MIRRORED_REPEAT', WRAP_T: 'MIRRORED_REPEAT', WRAP_R: 'CLAMP_TO_EDGE' };
    expectSamePicture(await readPixels(scene), await plain(wraps));
    Object.assign(texture, { wrap: null, wrapR: null, filter: 'nearest', data: data.reverse() });
    expectSamePicture(await readPixels(scene), await plain(NEAREST));
    await expectIdle(scene);

    const blurred = glsl('sampler3D', 'vec4(textureLod(map, uv.xyx, 1.).rgb, 1)');
    const mipmapped = await mountData(blurred, { depth: 4, data, filter: 'linear-mipmap-linear' });
    expectSamePicture(
      await readPixels(mipmapped),
      await plain({ MIN_FILTER: 'LINEAR_MIPMAP_LINEAR' }, blurred),
    );
  });

  it('is a texture array under a sampler2DArray', async () => {
    const fragment = glsl('sampler2DArray', 'vec4(texture(map, vec3(uv * 2., uv.x * 2.)).rgb, 1)');
    const data = numbers(4 * 2 * 3 * 4);
    const scene = await mountData(fragment, { width: 4, height: 2, depth: 3, data });
    const names = 'TEXTURE_2D_ARRAY RGBA RGBA UNSIGNED_BYTE';
    expectSamePicture(await readPixels(scene), await plainData(fragment, names, [4, 2, 3], data));
  });

  it('filters floats, from nested arrays too, and flips each layer', async () => {
    const flat = numbers(3 * 2 * 2, Float32Array, 1 / 255);
    const rgba = Float32Array.from([...flat].flatMap((grey) => [grey, grey, grey, 1]));
    const expected = await plainData(SLANTED, 'TEXTURE_3D RGBA16F RGBA FLOAT', [3, 2, 2], rgba);
    const row = (index) => [...flat.subarray(3 * index, 3 * index + 3)];
    for (const properties of [
      { data: flat, width: 3, height: 2 },
      {
        data: [
          [row(0), row(1)],
          [row(2), row(3)],
        ],
      },
      { data: [row(1), row(0), row(3), row(2)], flipY: true },
    ]) {
      const scene = await mountData(SLANTED, { depth: 2, ...properties });
      expectSamePicture(await readPixels(scene), expected, { tolerance: 2 });
    }
  });

  it('is uploaded once, and again after a lost context', async () => {
    const scene = await mountData(SLANTED, { depth: 2, data: numbers(32) });
    const before = await readPixels(scene);
    const gl = watchGl();
    scene.clearColor = 'red';
    await scene.renderComplete;
    expect(gl.count('texImage3D')).to.equal(0);
    (await loseScene(scene))();
    await until(() => gl.count('texImage3D'));
    expectSamePicture(await readPixels(scene), before);
  });

  it('gives one error for numbers that do not fit, the wrong sampler or too many layers', async () => {
    await mountData(SLANTED, { width: 2, height: 2, depth: 3, data: numbers(13) });
    expectError('13 numbers do not fill 2×2×3');
    await mountData(SLANTED, { width: 2, height: 2, data: numbers(4) });
    expectError('sampler3D map cannot read this 2D texture');
    await mountData(glsl('sampler2D', 'texture(map, uv)'), { depth: 2, data: numbers(8) });
    expectError('sampler2D map cannot read this 3D texture');
    await mountData(SLANTED, { width: 1, height: 1, depth: 16_384, data: numbers(16_384) });
    expectError("a depth of 16384 exceeds this GPU's limit");
    const data = new Uint8Array(400 ** 3);
    await mountData(SLANTED, { depth: 400, data, type: 'float' });
    expectError('400×400×400', '512 MiB');
  });
});

describe('an integer sampler', () => {
  const CASES = [
    ['usampler2D', Uint8Array, 1, 'TEXTURE_2D R8UI RED_INTEGER UNSIGNED_BYTE'],
    ['usampler2D', Uint32Array, 4, 'TEXTURE_2D RGBA32UI RGBA_INTEGER UNSIGNED_INT', 2 ** 24 - 1],
    ['isampler2D', Int16Array, 3, 'TEXTURE_2D RGB16I RGB_INTEGER SHORT', -101],
    ['usampler3D', Uint16Array, 2, 'TEXTURE_3D RG16UI RG_INTEGER UNSIGNED_SHORT', 201],
    ['isampler2DArray', Array, 1, 'TEXTURE_2D_ARRAY R32I RED_INTEGER INT', -70_001],
  ];
  for (const [sampler, Type, channels, names, scale] of CASES) {
    it(`reads ${names} from a ${Type.name}`, async () => {
      const size = sampler.endsWith('2D') ? [3, 2] : [3, 2, 2];
      const place = size[2] ? 'vec3(uv, uv.x)' : 'uv';
      const fragment = glsl(sampler, `vec4(vec3(uvec3(texture(map, ${place})) % 251u) / 255., 1)`);
      const data = numbers(
        size.reduce((a, b) => a * b, channels),
        Type,
        scale,
      );
      const scene = await mountData(fragment, { width: 3, height: 2, depth: size[2], data });
      const typed = Type === Array ? Int32Array.from(data) : data;
      expectSamePicture(await readPixels(scene), await plainData(fragment, names, size, typed, NEAREST));
    });
  }

  it('reads numbers from markup, and refuses those that it cannot hold', async () => {
    const fragment = glsl('usampler2D', 'vec4(texture(map, uv).r == 4000000001u, 0, 0, 1)');
    const scene = await mountPaused(
      shader(fragment, '', '<gl-texture width="2" height="1" data="4000000001 4000000000"></gl-texture>'),
    );
    expectPixel(await readPixels(scene), 8, 8, 'red');
    expectPixel(await readPixels(scene), 56, 8, 'black');
    scene.querySelector('gl-texture').data = '1 -2';
    await scene.renderComplete;
    expectError('-2 is not a whole number that a usampler2D can read');
  });
});
