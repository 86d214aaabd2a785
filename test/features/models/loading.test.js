import { MeshoptEncoder } from 'meshoptimizer/encoder';
import '../../../src/entries/index.js';
import {
  afterTest,
  countPixels,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  insert,
  missingUrl,
  mountScene,
  readPixels,
  release,
  requestCount,
  serve,
  serveFolder,
  solid,
  toPng,
  until,
} from '../../support/index.js';
import { CAMERA, drawModel, drawTags, Gltf, mountModel } from './fixtures.js';

const colored = (baseColorFactor = [1, 0, 0, 1]) => {
  const file = new Gltf();
  return file.square(file.unlit({ baseColorFactor }));
};
const expectRedSquare = async (source) =>
  expectSamePicture(await drawModel(source), await drawTags('<gl-plane color="red" unlit></gl-plane>'));

async function loadScript(src, name) {
  const script = Object.assign(document.createElement('script'), { src });
  await new Promise((resolve) => document.head.append(Object.assign(script, { onload: resolve })));
  return globalThis[name];
}

describe('loading a model', () => {
  it('reads JSON with a buffer beside it or inside it, and a blob: URL', async () => {
    const file = colored();
    const folder = await serveFolder({
      'a.gltf': '\ufeff\r\n' + file.text('data/a%20b.bin'),
      'data/a%20b.bin': file.bytes,
    });
    const embedded = file.text(
      `data:application/octet-stream;base64,${btoa(String.fromCharCode(...file.bytes))}`,
    );
    await expectRedSquare(`${folder}a.gltf`);
    await expectRedSquare(await serve('download', embedded));
    await expectRedSquare(URL.createObjectURL(file.glb()));
  });

  for (const extension of ['EXT_meshopt_compression', 'KHR_meshopt_compression'])
    it(`decodes ${extension}, with quantised positions`, async () => {
      await MeshoptEncoder.ready;
      const file = colored();
      const positions = new Uint8Array(
        new Int16Array([-1, 1, 0, 0, -1, -1, 0, 0, 1, 1, 0, 0, 1, -1, 0, 0]).buffer,
      );
      const packed =
        file.json.bufferViews[file.view(MeshoptEncoder.encodeGltfBuffer(positions, 4, 8, 'ATTRIBUTES'))];
      const compressed = { ...packed, mode: 'ATTRIBUTES', count: 4, byteStride: 8 };
      file.add('buffers', { byteLength: 32, extensions: { [extension]: { fallback: true } } });
      file.json.bufferViews[0] = {
        buffer: 1,
        byteLength: 32,
        byteStride: 8,
        extensions: { [extension]: compressed },
      };
      file.json.accessors[0].componentType = 5122;
      file.json.nodes[0].scale = [0.5, 0.5, 0.5];
      file.use(extension);
      file.use('KHR_mesh_quantization');
      await expectRedSquare(file);
    });

  it('reads accessors that are interleaved, unaligned or sparse', async () => {
    const corners = [[-0.5, 0.5, 0], [-0.5, -0.5, 0], [0.5, 0.5, 0], [0.5, -0.5, 0]]; // prettier-ignore
    const bytesOf = (numbers) => new Uint8Array(Float32Array.from(numbers.flat(2)).buffer);
    const sparse = (file, places) => ({
      count: places.length,
      indices: { bufferView: file.view(places), componentType: 5121 },
      values: { bufferView: file.view(bytesOf(places.map((place) => corners[place]))) },
    });
    for (const positions of [
      (file) => ({
        bufferView: file.view(bytesOf(corners.map((corner) => [9, 9, corner])), { byteStride: 20 }),
        byteOffset: 8,
      }),
      (file) => ({ bufferView: file.view([7, ...bytesOf(corners)]), byteOffset: 1 }),
      (file) => ({ bufferView: undefined, sparse: sparse(file, [0, 1, 2, 3]) }),
      (file) => ({ bufferView: file.view(bytesOf(corners.with(2, [9, 9, 9]))), sparse: sparse(file, [2]) }),
    ]) {
      const file = colored();
      Object.assign(file.json.accessors[0], positions(file));
      await expectRedSquare(file);
    }
  });

  it('decodes Draco', async () => {
    const createEncoder = await loadScript(
      '/node_modules/draco3dgltf/draco_encoder_gltf_nodejs.js',
      'DracoEncoderModule',
    );
    const wasmBinary = await (await fetch('/node_modules/draco3dgltf/draco_encoder.wasm')).arrayBuffer();
    const draco = await createEncoder({ wasmBinary });
    const [builder, mesh, packed] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
    const file = colored();
    builder.AddFacesToMesh(mesh, 2, new Uint32Array([0, 1, 2, 2, 1, 3]));
    const POSITION = builder.AddFloatAttribute(
      mesh,
      draco.POSITION,
      4,
      3,
      new Float32Array(file.bytes.buffer, 0, 12),
    );
    const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, packed);
    const bufferView = file.view(Uint8Array.from({ length }, (_, i) => packed.GetValue(i)));
    Object.assign(file.json.meshes[0].primitives[0], {
      attributes: { POSITION: 0 },
      extensions: { KHR_draco_mesh_compression: { bufferView, attributes: { POSITION } } },
    });
    for (const accessor of file.json.accessors) delete accessor.bufferView;
    file.use('KHR_draco_mesh_compression');
    await expectRedSquare(file);
  });

  it('fires gl-progress up to the size of its files, then gl-load once', async () => {
    const file = colored().animate('a', 0, 'scale', [0], [1, 1, 1]);
    const folder = await serveFolder({ 'a.gltf': file.text('a.bin'), 'a.bin': file.bytes });
    const container = insert(`<gl-scene>${CAMERA}<gl-model src="${folder}a.gltf"></gl-model></gl-scene>`);
    const events = [];
    container.addEventListener('gl-progress', ({ detail }) => events.push(detail));
    container.addEventListener('gl-load', ({ target }) => events.push(target.animations));
    await container.firstElementChild.renderComplete;
    const size = file.text('a.bin').length + file.bytes.length;
    expect(events.slice(-2)).to.eql([{ loaded: size, total: size }, ['a']]);
  });

  it('fetches and uploads a file once for all who show it, and frees it with the last', async () => {
    const url = await colored().serve();
    const scene = await mountModel(url);
    const { buffers } = scene.stats;
    scene.insertAdjacentHTML('beforeend', `<gl-model src="${url}" position="1 1"></gl-model>`);
    expectPixel(await readPixels(scene), 60, 4, 'red');
    expect([await requestCount(url), scene.stats.buffers]).to.eql([1, buffers]);
    for (const model of scene.querySelectorAll('gl-model')) model.src = null;
    expect(countPixels(await readPixels(scene))).to.equal(0);
    expect(scene.stats.buffers).to.equal(0);
  });

  it('shows the latest src, however slow an earlier one is', async () => {
    const slow = await serve('slow.glb', colored().glb(), { held: true });
    const quick = await colored([0, 0, 1, 1]).serve();
    const scene = await mountScene(`${CAMERA}<gl-model></gl-model>`);
    scene.lastElementChild.src = slow;
    await until(async () => (await requestCount(slow)) > 0);
    scene.lastElementChild.src = quick;
    await scene.renderComplete;
    await release(slow);
    expectPixel(await readPixels(scene), 32, 32, 'blue');
  });

  it('draws without a picture that is missing or broken, and names it', async () => {
    const file = colored();
    file.json.materials[0].pbrMetallicRoughness.baseColorTexture = {
      index: file.add('textures', { source: 0 }),
    };
    file.add('images', { uri: 'wood.png' });
    const files = { 'a.gltf': file.text('a.bin'), 'a.bin': file.bytes };
    await expectRedSquare(`${await serveFolder(files)}a.gltf`);
    expectError('wood.png', '404');
    await expectRedSquare(`${await serveFolder({ ...files, 'wood.png': 'text' })}a.gltf`);
    expectError('wood.png is not a picture');
    const picture = await drawModel(
      `${await serveFolder({ ...files, 'wood.png': await toPng(solid('gray')) })}a.gltf`,
    );
    expectPixel(picture, 32, 32, [128, 0, 0]);
  });

  const edited = (edit) => () => {
    const file = colored();
    edit(file.json, file);
    return file.serve();
  };

  it('reads a later glTF 2 that a 2.0 reader may', async () => {
    for (const asset of [{ version: '2.1' }, { version: '2.10', minVersion: '2.0' }])
      await expectRedSquare(await edited((json) => (json.asset = asset))());
  });

  it('finds the files beside it without URL.canParse, which Safari 16 lacks', async () => {
    const { canParse } = URL;
    afterTest(() => (URL.canParse = canParse));
    URL.canParse = undefined;
    const file = colored();
    const folder = await serveFolder({
      'a.gltf': file.text('a.bin'),
      'a.bin': file.bytes,
      'a.obj': 'mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3',
      'a.mtl': 'newmtl a\nKd 0 0 1',
    });
    await expectRedSquare(`${folder}a.gltf`);
    expectPixel(await drawModel(`${folder}a.obj`, { attributes: 'unlit' }), 32, 32, 'blue');
  });

  it('reads an OBJ file that was saved as UTF-16', async () => {
    const units = Uint16Array.from('\ufeffv -1 -1 0\r\nv 1 -1 0\r\nv 0 1 0\r\nf 1 2 3', (c) =>
      c.charCodeAt(0),
    );
    const picture = await drawModel(await serve('a.obj', units), { attributes: 'unlit color="blue"' });
    expectPixel(picture, 32, 32, 'blue');
  });

  // Each has lines that start as an OBJ file's do.
  const LINES = '\nf \x8f#\nv 1\np {\n';
  const PAGE = '<!doctype html>\n<style>\np { color: red }\n</style><script>\nv = 1;\n</script>';
  const others = {
    JPEG: [new Blob([Uint8Array.of(255, 216, 255, 224, 0, 16), 'JFIF', LINES])],
    PNG: [toPng(solid('red'))],
    ZIP: [`PK\x03\x04\x14\0\0\0a.obj\nv 0 0 0${LINES}`],
    FBX: [`Kaydara FBX Binary  \0\x1a\0${LINES}`],
    'binary STL': [`${'solid a'.padEnd(80)}\x01\0\0\0${LINES}`],
    'text STL': ['solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n'],
    'HTML as text': [PAGE],
    'web page': [PAGE, { type: 'text/html' }],
  };
  for (const [kind, [body, options]] of Object.entries(others)) {
    it(`says that a ${kind} is not a model`, async () => {
      await drawModel(await serve('download', await body, options));
      expectError('<gl-model> src', 'not a glTF or OBJ model');
    });
  }

  it('makes no request far down the page, until its scene is near or awaited', async () => {
    const urls = [await colored().serve(), await colored().serve()];
    const far = (url) => `<gl-scene width="64" height="64" style="display: block; margin-top: 20000px">
      ${CAMERA}<gl-model src="${url}"></gl-model></gl-scene>`;
    const [first, second] = insert(urls.map(far).join('')).children;
    afterTest(() => scrollTo(0, 0));
    await frames(5);
    expect(await Promise.all(urls.map(requestCount))).to.eql([0, 0]);
    expectPixel(await readPixels(second), 32, 32, 'red');
    expect(await Promise.all(urls.map(requestCount))).to.eql([0, 1]);
    first.scrollIntoView();
    await new Promise((resolve) => first.addEventListener('gl-load', resolve));
  });

  const refusals = {
    'HTTP 404': () => missingUrl('model.glb'),
    'not supported: ACME_voxels': edited((_, file) => file.use('ACME_voxels')),
    'glTF 1.0': edited((json) => (json.asset.version = '1.0')),
    'cut short': () => serve('model.glb', colored().glb().slice(0, -10)),
    'is broken': () => serve('model.gltf', colored().text('a.bin').slice(0, 50)),
    'JSON, but not glTF': () => serve('model.gltf', '{}'),
    'needs glTF 2.1': edited((json) => (json.asset = { version: '2.1', minVersion: '2.1' })),
    'glTF 3.0': edited((json) => (json.asset.version = '3.0')),
    'glTF 1.0; convert': () =>
      serve('model.gltf', '{ "asset": { "version": "1.0" }, "buffers": { "a": {} } }'),
    'lost.bin: HTTP 404': () => serve('model.gltf', colored().text('lost.bin')),
    'a.bin has 3 of its': async () =>
      `${await serveFolder({ 'model.gltf': colored().text('a.bin'), 'a.bin': 'abc' })}model.gltf`,
    'accessor 0 lies outside': edited((json) => json.accessors[0].count++),
    '3 vertices, but the index 3': edited((json) => json.accessors[0].count--),
    '4 vertices, but 3 of NORMAL': edited((json) => json.accessors[1].count--),
    'refers to accessor 9': edited((json) => (json.meshes[0].primitives[0].indices = 9)),
    'refers to node 5': edited((json) => (json.nodes[0].children = [5])),
    'buffer view 0 lies outside': edited((json) => (json.bufferViews[0].byteOffset = 1e6)),
    'Draco mesh is damaged': edited((json) => {
      json.meshes[0].primitives[0].extensions = {
        KHR_draco_mesh_compression: { bufferView: 0, attributes: {} },
      };
    }),
    'limit of 512 MB': edited((json) =>
      json.accessors.push({ type: 'VEC3', componentType: 5126, count: 1e9 }),
    ),
    'limit of 200000 nodes': edited((json) => (json.nodes = Array(200_001).fill({}))),
  };
  for (const [cause, makeUrl] of Object.entries(refusals)) {
    it(`names the file in "${cause}", and the rest draws`, async () => {
      const picture = await drawModel(await makeUrl(), {
        beside: '<gl-triangle color="lime"></gl-triangle>',
      });
      expectError('<gl-model> src', /model\.gl(b|tf)/, cause);
      expectPixel(picture, 32, 32, 'lime');
    });
  }
});
