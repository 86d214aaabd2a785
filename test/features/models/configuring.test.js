import '../../../src/entries/index.js';
import { linear, reflected, toByte, unit } from '../lighting/reference.js';
import {
  expect,
  expectError,
  expectPixel,
  frames,
  mountScene,
  mouse,
  quadrants,
  readPixels,
  release,
  requestCount,
  serve,
  shaderTags,
  solid,
  toPng,
  toUrl,
} from '../../support/index.js';
import { CAMERA, Gltf, mountModel } from './fixtures.js';

const unlit = (file, name, ...rgb) => file.unlit({ baseColorFactor: [...rgb, 1] }, { name });

/** A red sole on the left and lime laces on the right. "Beach" makes the sole blue, and "Photo" gives it a picture. */
function shoe(photoUrl = 'missing.png') {
  const file = new Gltf();
  const mappings = [0, 1].map((variant) => ({ material: 2 + variant, variants: [variant] }));
  file.square(unlit(file, 'Sole', 1, 0, 0), {
    node: { name: 'Heel', translation: [-0.5, 0, 0] },
    primitive: { extensions: { KHR_materials_variants: { mappings } } },
  });
  file.square(unlit(file, 'Laces', 0, 1, 0), { node: { translation: [0.5, 0, 0] } });
  file.json.scenes[0].nodes = [file.add('nodes', { name: 'Shoe', children: [0, 1] })];
  file.add('materials', unlit(file, 'Beach sole', 0, 0, 1));
  const index = file.add('textures', { source: file.add('images', { uri: photoUrl }) });
  file.add('materials', file.unlit({ baseColorTexture: { index } }));
  file.json.extensions = { KHR_materials_variants: { variants: [{ name: 'Beach' }, { name: 'Photo' }] } };
  file.use('KHR_materials_variants');
  return file;
}

async function expectColors(scene, left, right) {
  const picture = await readPixels(scene);
  expectPixel(picture, 16, 32, left);
  expectPixel(picture, 48, 32, right);
}

describe("a model's names", () => {
  it('are listed, and given by pick and by events', async () => {
    const scene = await mountModel(shoe(), { attributes: 'variant="Beach"' });
    const model = scene.lastElementChild;
    expect(model.variants).to.eql(['Beach', 'Photo']);
    expect(model.materials).to.eql(['Sole', 'Laces', 'Beach sole', '3']);
    expect(model.nodes).to.eql(['Shoe', 'Heel']);
    expect(scene.pick(16, 32)).to.include({ element: model, node: 'Heel', material: 'Beach sole' });
    const clicks = [];
    model.addEventListener('click', ({ node, material }) => clicks.push([node, material]));
    await mouse.click(scene, 48, 32);
    expect(clicks).to.eql([['Shoe', 'Laces']]);
  });
});

describe('variant', () => {
  it('changes one tag of those that share a file, and names a variant that is missing', async () => {
    const url = await shoe().serve();
    const [scene, other] = [await mountModel(url), await mountModel(url)];
    const model = scene.lastElementChild;
    model.variant = ' beach';
    await expectColors(scene, 'blue', 'lime');
    await expectColors(other, 'red', 'lime');
    model.variant = 'Snow';
    await expectColors(scene, 'red', 'lime');
    expectError('no variant "Snow"', 'Beach, Photo');
  });

  it('fetches its pictures when it is chosen, and keeps the last one until they are there', async () => {
    const photo = await serve('a.png', await toPng(solid('yellow')), { held: true });
    const scene = await mountModel(shoe(photo), { attributes: 'variant="Beach"' });
    expect(await requestCount(photo)).to.equal(0);
    scene.lastElementChild.variant = 'Photo';
    await frames(3);
    expect(scene.pick(16, 32).material).to.equal('Beach sole');
    await release(photo);
    await expectColors(scene, 'yellow', 'lime');
  });

  it('is in place at gl-load, or names its missing picture', async () => {
    const scene = await mountScene(`${CAMERA}<gl-model variant="Photo"></gl-model>`);
    const model = scene.lastElementChild;
    const seen = [];
    model.addEventListener('gl-load', () => seen.push(scene.pick(16, 32).material));
    model.src = await shoe().serve();
    await expectColors(scene, 'white', 'lime');
    expect(seen).to.eql(['3']);
    expectError('missing.png', '404');
  });
});

describe('<gl-material>', () => {
  it('follows edits, its name and its removal', async () => {
    const scene = await mountModel(shoe(), {
      inside: '<gl-material name="Laces" color="navy"></gl-material>',
      scene: 'clear-color="black"',
    });
    const material = scene.querySelector('gl-material');
    await expectColors(scene, 'red', 'navy');
    Object.assign(material, { name: 'sole', color: 'aqua', opacity: 0.4 });
    await expectColors(scene, [0, 102, 102], 'lime');
    material.hidden = true;
    await expectColors(scene, 'black', 'lime');
    Object.assign(material, { hidden: false, name: null, opacity: null });
    await expectColors(scene, 'aqua', 'aqua');
    material.remove();
    await expectColors(scene, 'red', 'lime');
  });

  it('stays through a new src and a move, and the model tints it', async () => {
    const scene = await mountModel(shoe(), {
      inside: '<gl-material name="Laces" color="white"></gl-material>',
    });
    const model = Object.assign(scene.lastElementChild, { src: await shoe().serve(), color: 'yellow' });
    await expectColors(scene, 'red', 'yellow');
    scene.prepend(model);
    await expectColors(scene, 'red', 'yellow');
    model.src = null;
    await expectColors(scene, [0, 0, 0, 0], [0, 0, 0, 0]);
  });

  it("sets a surface, over the model's own attributes", async () => {
    const inside = '<gl-material name="0" color="rgb(200 120 60)" roughness=".6"></gl-material>';
    const beside = '<gl-light position="1 2 2"></gl-light>';
    const options = {
      inside,
      beside,
      attributes: 'roughness="1" metalness="0"',
      scene: 'tone-mapping="none"',
    };
    const clay = { color: [200, 120, 60], roughness: 0.6, metalness: 0 };
    const picture = await readPixels(await mountModel(new Gltf().square(), options));
    expectPixel(picture, 32, 32, reflected(clay, [0, 0, 1], unit([1, 2, 2])).map(toByte));
  });

  it('lays a texture upright, and multiplies it by a colour in linear light', async () => {
    const inside = `<gl-material name="Laces" texture="${toUrl(quadrants(16))}"></gl-material>`;
    const scene = await mountModel(shoe(), { inside });
    const picture = await readPixels(scene);
    ['red', 'lime', 'blue', 'yellow'].forEach((color, i) =>
      expectPixel(picture, i % 2 ? 56 : 40, i < 2 ? 24 : 40, color),
    );
    Object.assign(scene.querySelector('gl-material'), {
      texture: toUrl(solid([100, 100, 100])),
      color: 'gray',
    });
    await expectColors(scene, 'red', Array(3).fill(toByte(linear(100) * linear(128))));
  });

  it('gives its shader to its own meshes', async () => {
    const fragment = 'void main() { gl_FragColor = vec4(0, 0, 1, 1); }';
    const inside = `<gl-material name="Sole">${shaderTags({ fragment })}</gl-material>`;
    await expectColors(await mountModel(shoe(), { inside }), 'blue', 'lime');
  });

  it("edits an OBJ file's material", async () => {
    const url = await serve(
      'a.obj',
      'v -2 -1 0\nv 0 -1 0\nv 0 2 0\nv 2 -1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 2 4 3',
    );
    const options = { inside: '<gl-material name="b" color="blue"></gl-material>', attributes: 'unlit' };
    await expectColors(await mountModel(url, options), 'gray', 'blue');
  });

  it('names a material that is missing, and needs a model', async () => {
    await expectColors(
      await mountModel(shoe(), { inside: '<gl-material name="Lace" color="navy"></gl-material>' }),
      'red',
      'lime',
    );
    expectError('<gl-material>', 'no material "Lace"', 'Sole, Laces');
    await mountScene('<gl-material></gl-material>');
    expectError('inside a <gl-model>');
  });
});

describe("a model's files as objects", () => {
  async function show(src) {
    const scene = await mountScene(`${CAMERA}<gl-model></gl-model>`);
    scene.lastElementChild.src = src;
    return scene;
  }
  const fileOf = (name, contents = '') => new File([contents], name);

  it('takes a File, and a FileList that then changes', async () => {
    await expectColors(await show(fileOf('100% #1.glb', shoe().glb())), 'red', 'lime');
    const [file, transfer] = [shoe(), new DataTransfer()];
    transfer.items.add(fileOf('My data.BIN', file.bytes));
    transfer.items.add(fileOf('a.gltf', file.text('buffers/my%20data.bin')));
    const scene = await show(transfer.files);
    transfer.items.clear();
    await expectColors(scene, 'red', 'lime');
  });

  it('finds each file by its folders, and does not load the same files twice', async () => {
    const file = shoe('b/é 5%.png');
    const files = [
      fileOf('shoe/._a.gltf'),
      fileOf('shoe/a/é 5%.png', await toPng(solid('aqua'))),
      fileOf('shoe/b/e\u0301 5%.png', await toPng(solid('yellow'))),
      fileOf('shoe/a.bin', file.bytes),
      fileOf('shoe/a.gltf', file.text('a.bin')),
    ];
    const scene = await show(files);
    const model = Object.assign(scene.lastElementChild, { variant: 'Photo' });
    await expectColors(scene, 'yellow', 'lime');
    let loads = 0;
    model.addEventListener('gl-load', () => loads++);
    model.src = [...files];
    await scene.renderComplete;
    expect(loads).to.equal(0);
  });

  it('takes an OBJ file with its materials', async () => {
    const obj = 'mtllib C:\\art\\a.mtl\nusemtl a\nv -2 -1 0\nv 2 -1 0\nv 0 2 0\nf 1 2 3';
    const scene = await show([fileOf('a.mtl', 'newmtl a\nKd 0 0 1'), fileOf('A.OBJ', obj)]);
    scene.lastElementChild.unlit = true;
    await expectColors(scene, 'blue', 'blue');
  });

  const refusals = {
    'cannot load a.bin: it is not among the files': [fileOf('a.gltf', shoe().text('a.bin'))],
    'none of the 2 files is a .glb': [fileOf('a.png'), fileOf('b.fbx')],
    'cannot load my notes.txt: it is not a glTF or OBJ': fileOf('my notes.txt', 'hello'),
    'neither a URL nor a list of files': ['a.glb'],
  };
  for (const [cause, src] of Object.entries(refusals)) {
    it(`says "${cause}"`, async () => {
      await (
        await show(src)
      ).renderComplete;
      expectError('<gl-model> src', cause);
    });
  }
});
