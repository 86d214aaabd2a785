import '../../../src/entries/index.js';
import { linear, reflected, toByte, unit } from '../lighting/reference.js';
import {
  countPixels,
  expect,
  expectPixel,
  expectSamePicture,
  makePicture,
  quadrants,
  readPixels,
  shaderTags,
  solid,
} from '../../support/index.js';
import { drawModel, Gltf, mountModel, rgbaPng } from './fixtures.js';

const SUN = '<gl-light position="1 2 2"></gl-light>';
const PASS_ON = `attribute vec4 position; attribute vec2 uv; varying vec2 v_uv;
  void main() { v_uv = uv; gl_Position = position; }`;
const CLAY = { color: [200, 120, 60], roughness: 0.6, metalness: 0 };
const clay = (more) => ({
  baseColorFactor: [...CLAY.color.map(linear), 1],
  roughnessFactor: CLAY.roughness,
  metallicFactor: 0,
  ...more,
});
const sunlit = (material, normal = [0, 0, 1]) =>
  reflected(material, unit(normal), unit([1, 2, 2])).map(toByte);

function expectCorners(picture, ...colors) {
  colors.forEach((color, i) => expectPixel(picture, i % 2 ? 40 : 24, i < 2 ? 24 : 40, color));
}

describe('glTF materials', () => {
  it('are lit by their factors, with normals or without', async () => {
    for (const attributes of [{}, { NORMAL: undefined }]) {
      const file = new Gltf().square({ pbrMetallicRoughness: clay() }, { attributes });
      expectPixel(await drawModel(file, { beside: SUN }), 32, 32, sunlit(CLAY));
    }
  });

  it('show an unlit texture upright and exact', async () => {
    const file = new Gltf();
    file.square(file.unlit({ baseColorTexture: file.texture(quadrants()) }));
    expectCorners(await drawModel(file), 'red', 'lime', 'blue', 'yellow');
  });

  it('multiply factor, texture and vertex colour in linear light', async () => {
    const file = new Gltf();
    const COLOR_0 = file.accessor(
      new Uint8Array(16).map((_, i) => [255, 51, 128, 255][i % 4]),
      4,
      { normalized: true },
    );
    const baseColorTexture = file.texture(solid([100, 200, 50]));
    file.square(file.unlit({ baseColorFactor: [0.2, 0.5, 1, 1], baseColorTexture }), {
      attributes: { COLOR_0 },
    });
    const product = [0.2 * linear(100), 0.5 * linear(200) * 0.2, (linear(50) * 128) / 255];
    expectPixel(await drawModel(file), 32, 32, product.map(toByte));
  });

  it('follow a texture transform, the second uv and the wrap modes, under any vertex shader', async () => {
    const draw = (transform, sampler, options) => {
      const file = new Gltf();
      const baseColorTexture = file.texture(
        quadrants(),
        { extensions: { KHR_texture_transform: transform } },
        sampler,
      );
      const TEXCOORD_1 = file.accessor([1, 0, 1, 1, 0, 0, 0, 1], 2);
      file.use('KHR_texture_transform');
      return drawModel(
        file.square(file.unlit({ baseColorTexture }), { attributes: { TEXCOORD_1 } }),
        options,
      );
    };
    expectCorners(await draw({ offset: [0.5, 0] }), 'lime', 'red', 'yellow', 'blue');
    expectCorners(await draw({ offset: [0.5, 0] }, { wrapS: 33071 }), 'lime', 'lime', 'yellow', 'yellow');
    expectCorners(await draw({ texCoord: 1, scale: [1, 0.5] }), 'lime', 'red', 'lime', 'red');
    // The uv turn anticlockwise, so the picture turns clockwise.
    expectCorners(await draw({ rotation: Math.PI / 2 }), 'blue', 'red', 'yellow', 'lime');
    const options = { inside: shaderTags({ vertex: PASS_ON }) };
    expectCorners(await draw({ offset: [0.5, 0] }, {}, options), 'lime', 'red', 'yellow', 'blue');
    expectCorners(await draw({ texCoord: 1, scale: [1, 0.5] }, {}, options), 'lime', 'red', 'lime', 'red');
  });

  it('read roughness from green and metalness from blue', async () => {
    const file = new Gltf();
    const metallicRoughnessTexture = file.texture(solid([255, 204, 102]));
    file.square({ pbrMetallicRoughness: clay({ metallicFactor: 1, metallicRoughnessTexture }) });
    expectPixel(
      await drawModel(file, { beside: SUN }),
      32,
      32,
      sunlit({ ...CLAY, roughness: 0.48, metalness: 0.4 }),
    );
  });

  it('bend the normal by a map, with tangents and without, in a node that is turned', async () => {
    for (const tangents of [true, false]) {
      const file = new Gltf();
      const attributes = tangents && { TANGENT: file.accessor(Array(4).fill([1, 0, 0, 1]).flat(), 4) };
      const normalTexture = file.texture(solid([153, 204, 255]), { scale: 0.5 });
      file.square({ pbrMetallicRoughness: clay(), normalTexture }, { attributes });
      const picture = await drawModel(file, { beside: SUN, attributes: 'rotation="90"' });
      expectPixel(picture, 32, 32, sunlit(CLAY, [-0.3, 0.1, 1]));
    }
  });

  const backs = [
    // The whole bent normal is reversed on the back, and then it turns or is mirrored with the model.
    ['rotation="0 180 0"', [0.2, -0.6, 1]],
    ['scale="1 1 -1"', [-0.2, -0.6, 1]],
    ['scale="-1 1 1"', [-0.2, 0.6, 1]],
  ];
  for (const [placing, normal] of backs) {
    it(`bend the normal of a double-sided face by a map, under ${placing}`, async () => {
      const file = new Gltf();
      const TANGENT = file.accessor(Array(4).fill([1, 0, 0, 1]).flat(), 4);
      const normalTexture = file.texture(solid([153, 204, 255]));
      [{}, { TANGENT }, { NORMAL: undefined }, { NORMAL: undefined, TANGENT }].forEach((attributes, i) =>
        file.square(
          { pbrMetallicRoughness: clay(), normalTexture, doubleSided: true },
          { attributes, node: { translation: [0, 0.75 - i / 2, 0], scale: [0.5, 0.5, 0.5] } },
        ),
      );
      const picture = await drawModel(file, { beside: SUN, attributes: placing });
      for (const y of [8, 24, 40, 56]) expectPixel(picture, 32, y, sunlit(CLAY, normal));
    });
  }

  it('read each map by its own set of uv, whatever its number', async () => {
    const file = new Gltf();
    const still = (u, v) => file.accessor(Array(4).fill([u, v]).flat(), 2);
    const material = {
      pbrMetallicRoughness: clay({
        baseColorFactor: [1, 1, 1, 1],
        baseColorTexture: file.texture(quadrants(), { texCoord: 2 }),
      }),
      emissiveTexture: file.texture(quadrants(), { texCoord: 3 }),
      emissiveFactor: [1, 1, 1],
    };
    const [TEXCOORD_1, TEXCOORD_2, TEXCOORD_3] = [still(0.2, 0.2), still(0.8, 0.2), still(0.2, 0.8)];
    file.square(material, { attributes: { TEXCOORD_1, TEXCOORD_2, TEXCOORD_3 } });
    const picture = await drawModel(file, { beside: '<gl-light type="ambient"></gl-light>' });
    // At this roughness, the facets reflect 82% of what a polished surface would.
    expectPixel(picture, 32, 32, [toByte(0.82 * 0.04), 255, 255]);
  });

  it('dim ambient light by an occlusion map, and add an emissive one', async () => {
    const file = new Gltf();
    file.use('KHR_materials_emissive_strength');
    file.square({
      pbrMetallicRoughness: { metallicFactor: 0 },
      occlusionTexture: file.texture(solid([51, 255, 255])),
      emissiveTexture: file.texture(solid([128, 128, 0])),
      emissiveFactor: [0.5, 0, 1],
      extensions: { KHR_materials_emissive_strength: { emissiveStrength: 4 } },
    });
    const picture = await drawModel(file, { beside: '<gl-light type="ambient"></gl-light>' });
    expectPixel(picture, 32, 32, [0.2 + 2 * linear(128), 0.2, 0.2].map(toByte));
  });

  it('ignore, cut or blend by alpha', async () => {
    const draw = (alphaMode) => {
      const file = new Gltf();
      const baseColorTexture = file.texture(makePicture(2, 1, (x) => [255, 0, 0, x ? 204 : 102]));
      file.square(
        file.unlit({ baseColorTexture, baseColorFactor: [1, 1, 1, 0.5] }, { alphaMode, alphaCutoff: 0.3 }),
      );
      return drawModel(file, { scene: 'clear-color="blue"' });
    };
    expectCorners(await draw('OPAQUE'), 'red', 'red');
    expectCorners(await draw('MASK'), 'blue', 'red');
    expectCorners(await draw('BLEND'), [51, 0, 204], [102, 0, 153]);
  });

  const blendings = {
    'as it is': [{}, 1],
    'when faded': [{ attributes: 'opacity="0.5"' }, 0.5],
    "under an author's vertex shader": [{ inside: shaderTags({ vertex: PASS_ON }) }, 1],
  };
  for (const [name, [options, share]] of Object.entries(blendings)) {
    it(`keep the colour of clear texels in an opaque material, ${name}`, async () => {
      const file = new Gltf();
      const baseColorTexture = file.texture(await rgbaPng([200, 100, 50, 0], [50, 100, 200, 3]));
      file.square(file.unlit({ baseColorTexture }));
      const scene = await mountModel(file, { ...options, scene: 'clear-color="black"' });
      const shown = (...color) => color.map((part) => part * share);
      expectCorners(await readPixels(scene), shown(200, 100, 50), shown(50, 100, 200));
      expect(scene.pick(24, 24)?.element.localName).to.equal('gl-model');
    });
  }

  it('keep the numbers of clear texels in their other maps', async () => {
    const file = new Gltf();
    const metallicRoughnessTexture = file.texture(await rgbaPng([255, 204, 102, 0]));
    file.square({ pbrMetallicRoughness: clay({ metallicFactor: 1, metallicRoughnessTexture }) });
    const picture = await drawModel(file, { beside: SUN });
    expectPixel(picture, 32, 32, sunlit({ ...CLAY, roughness: 0.48, metalness: 0.4 }));
  });

  it("give an author's fragment shader straight alpha", async () => {
    const file = new Gltf();
    const baseColorTexture = file.texture(await rgbaPng([200, 100, 50, 51]));
    file.square(file.unlit({ baseColorTexture }, { alphaMode: 'BLEND' }));
    const fragment = `uniform sampler2D map; void main() { gl_FragColor = vec4(texture2D(map, vec2(.5)).rgb, 1); }`;
    expectPixel(await drawModel(file, { inside: shaderTags({ fragment }) }), 32, 32, [200, 100, 50]);
  });

  it('cast a shadow with the holes of their mask', async () => {
    const file = new Gltf();
    const baseColorTexture = file.texture(makePicture(2, 1, (x) => [255, 255, 255, 255 * x]));
    file.square(
      { pbrMetallicRoughness: { baseColorTexture }, alphaMode: 'MASK' },
      { node: { translation: [2, 0, 2] } },
    );
    const beside = '<gl-light shadow position="1 0 1"></gl-light><gl-plane scale="4"></gl-plane>';
    const picture = await drawModel(file, { beside });
    const dark = (from, to) => countPixels(picture, ([red], x) => !red && x >= from && x < to);
    expect(dark(0, 32)).to.equal(0);
    expect(dark(32, 64)).to.be.closeTo(16 * 32, 32);
  });

  it('hide the back unless double-sided, also when mirrored', async () => {
    const shown = async (doubleSided, attributes) =>
      countPixels(await drawModel(new Gltf().square({ doubleSided }), { attributes })) > 0;
    expect(await shown(false, 'rotation="0 180 0"')).to.equal(false);
    expect(await shown(true, 'rotation="0 180 0"')).to.equal(true);
    expect(await shown(false, 'rotation="0 180 0" cull="none"')).to.equal(true);
    expect(await shown(false, 'scale="-1 1 1"')).to.equal(true);
  });

  it("take the tag's colour, opacity and surface as they change", async () => {
    const file = new Gltf().square({ pbrMetallicRoughness: clay({ baseColorFactor: [1, 1, 1, 1] }) });
    const scene = await mountModel(file, { beside: SUN, scene: 'clear-color="black"' });
    const model = Object.assign(scene.querySelector('gl-model'), { color: 'rgb(200 120 60)', metalness: 1 });
    expectPixel(await readPixels(scene), 32, 32, sunlit({ ...CLAY, metalness: 1 }));
    Object.assign(model, { unlit: true, opacity: 0.5 });
    expectPixel(await readPixels(scene), 32, 32, [100, 60, 30]);
  });

  it("work under an author's shaders", async () => {
    const file = new Gltf();
    const COLOR_0 = file.accessor(Array(12).fill(1), 3);
    const normalTexture = file.texture(solid([128, 128, 255]));
    const TANGENT = file.accessor(Array(4).fill([1, 0, 0, 1]).flat(), 4);
    file.square(
      { pbrMetallicRoughness: clay({ baseColorTexture: file.texture(quadrants()) }), normalTexture },
      { attributes: { COLOR_0, TANGENT } },
    );
    const fragment = `uniform sampler2D u_map; varying vec2 v_uv; void main() { gl_FragColor = texture2D(u_map, v_uv).bgra; }`;
    expectCorners(await drawModel(file, { inside: shaderTags({ fragment }) }), 'blue', 'lime', 'red', 'aqua');
    const [own, builtIn] = [
      await drawModel(file, { inside: shaderTags({ vertex: PASS_ON }) }),
      await drawModel(file),
    ];
    expectSamePicture(own, builtIn, { tolerance: 1 });
  });
});
