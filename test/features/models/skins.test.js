import '../../../src/entries/index.js';
import {
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  readPixels,
  shaderTags,
  solid,
} from '../../support/index.js';
import { drawModel, Gltf, mountModel } from './fixtures.js';

const SUN = '<gl-light position="1 2 2"></gl-light>';
const RED = { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } };
const TURNED = { translation: [0.25, 0.25, 0], rotation: [0, 0.6, 0, 0.8], scale: [2, 2, 2] };

/** A square that a pose places: as its node, or as the one joint of its skin. */
function posed(pose, skinned, { material = () => RED, node } = {}) {
  const file = new Gltf();
  const attributes = {
    TANGENT: file.accessor(Array(4).fill([1, 0, 0, 1]).flat(), 4),
    _HEAT: file.accessor([0, 0.3, 0.6, 1], 1),
  };
  if (!skinned) return file.square(material(file), { attributes, node: pose });
  attributes.JOINTS_0 = file.accessor(new Uint8Array(16), 4);
  attributes.WEIGHTS_0 = file.accessor(Array(4).fill([1, 0, 0, 0]).flat(), 4);
  file.square(material(file), { attributes, node: { skin: 0, ...node } });
  file.json.scenes[0].nodes.push(file.add('nodes', pose));
  file.add('skins', { joints: [1] });
  return file;
}

describe('a mirrored skin', () => {
  const bumpy = (file) => ({ ...RED, normalTexture: file.texture(solid([153, 204, 255])) });

  it('shows the same side, lit the same, as a mirrored node', async () => {
    for (const attributes of ['', 'scale="1 -1 1"']) {
      const draw = (skinned) =>
        drawModel(posed({ scale: [-1, 1, 1] }, skinned, { material: bumpy }), { attributes, beside: SUN });
      expectSamePicture(await draw(true), await draw(false), { tolerance: 1 });
    }
  });

  it('hides its back, and ignores the mirroring of its own node', async () => {
    expect(countPixels(await drawModel(posed({ scale: [1, 1, -1] }, true)))).to.equal(0);
    expect(countPixels(await drawModel(posed({}, true, { node: { scale: [-1, 1, 1] } })))).to.equal(1024);
  });

  it('may be mirrored by an animation', async () => {
    const file = posed({}, true).animate('a', 1, 'scale', [0, 4], [1, 1, 1, -3, 1, 1]);
    const scene = await mountModel(file, { attributes: 'animation', scene: 'paused time="0"' });
    for (const time of [2, 0]) {
      scene.time = time;
      expect(countPixels(await readPixels(scene))).to.equal(1024);
    }
  });
});

describe("a skin under an author's vertex shader", () => {
  const shaders = {
    'that has one attribute': 'attribute vec3 p; void main() { gl_Position = vec4(p, 1); }',
    'in GLSL 3.00, with layouts and a macro': `#version 300 es
      #define attribute in
      layout(location = 0) attribute vec4 a_Position;
      layout(location = 1) attribute float _HEAT;
      uniform mat4 mvpMatrix; out vec4 v_color;
      void main() { v_color = vec4(_HEAT, 1, 1, 1); gl_Position = mvpMatrix * a_Position; }`,
  };
  for (const [name, vertex] of Object.entries(shaders)) {
    it(`is placed and lit by its joints, under one ${name}`, async () => {
      const options = { inside: shaderTags({ vertex }), beside: SUN };
      const draw = (skinned) => drawModel(posed({ ...TURNED }, skinned), options);
      expectSamePicture(await draw(true), await draw(false), { tolerance: 1 });
    });
  }

  it('gives it the posed normal and tangent, of length 1', async () => {
    const vertex = `attribute vec3 position, normal; attribute vec4 tangent; attribute float _HEAT;
      varying vec4 shown;
      void main() { shown = vec4(normal.xz, tangent.x * tangent.w, 1); gl_Position = vec4(position, 1); }`;
    const fragment = 'varying vec4 shown; void main() { gl_FragColor = shown; }';
    const scene = await mountModel(posed(TURNED, true), { inside: shaderTags({ vertex, fragment }) });
    expectPixel(await readPixels(scene), 40, 4, [0.96 * 255, 0.28 * 255, 0.28 * 255]);
    expect(scene.pick(40, 4)?.element.localName).to.equal('gl-model');
  });

  it("reports errors on the author's line", async () => {
    const vertex = 'attribute vec4 position;\nvoid main() {\n  gl_Position = position * oops;\n}';
    await mountModel(posed({}, true), { inside: shaderTags({ vertex }) });
    expect(expectError('oops').line).to.equal(3);
  });
});
