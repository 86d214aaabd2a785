import '../../../src/entries/index.js';
import { afterTest, expect, expectError, expectPixel, readPixels, serveFolder } from '../../support/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import { expectExported } from '../export/support.js';
import { drawModel, Gltf, mountModel } from './fixtures.js';

const CORNERS = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 102]]; // prettier-ignore

/** A UASTC block of one colour: the 5 bits that name that mode, and then a byte for each channel. */
function solidBlock(color) {
  const bits = color.reduce((all, part, i) => all | (BigInt(part) << BigInt(5 + 8 * i)), 0x17n);
  return [...new Uint8Array(BigUint64Array.of(bits, 0n).buffer)];
}

/** A KTX2 file whose largest level has a colour in each quarter. Its other levels are grey. */
function ktx2(width, height, levels) {
  const images = Array.from({ length: levels }, (_, level) => {
    const [across, down] = [width, height].map((side) => Math.ceil((side >> level || 1) / 4));
    return Array.from({ length: across * down }, (_, i) => {
      const corner = +(i % across >= across / 2) + 2 * (i >= (across * down) / 2);
      return solidBlock(level ? [128, 128, 128, 255] : CORNERS[corner]);
    }).flat();
  });
  const format = [44, 0, 2 | (40 << 16), 166 | (1 << 8) | (2 << 16), 0x0303, 16, 0, (127 << 16) | (3 << 24), 0, 0, -1]; // prettier-ignore
  const formatAt = 80 + 24 * levels;
  let at = formatAt + 44;
  const index = images.flatMap(({ length }) => [(at += length) - length, 0, length, 0, length, 0]);
  const header = [0, 1, width, height, 0, 0, 1, levels, 0, formatAt, 44, 0, 0, 0, 0, 0, 0];
  const words = [...header, ...index, ...format];
  const identifier = [0xab, ...new TextEncoder().encode('KTX 20'), 0xbb, 13, 10, 26, 10];
  return Uint8Array.from([
    ...identifier,
    ...new Uint8Array(Uint32Array.from(words).buffer),
    ...images.flat(),
  ]);
}

/** The same four colours at 8×8, all opaque, as `basisu -ktx2 -mipmap` encodes them. */
const ETC1S = `
q0tUWCAyMLsNChoKAAAAAAEAAAAIAAAACAAAAAAAAAAAAAAAAQAAAAQAAAABAAAAsAAAACwAAADcAAAAJAAAAAABAAAAAAAA1wAAAAAA
AADaAQAAAAAAAAIAAAAAAAAAAAAAAAAAAADZAQAAAAAAAAEAAAAAAAAAAAAAAAAAAADYAQAAAAAAAAEAAAAAAAAAAAAAAAAAAADXAQAA
AAAAAAEAAAAAAAAAAAAAAAAAAAAsAAAAAAAAAAIAKACjAQIAAwMAAAAAAAAAAAAAAAA/AAAAAAAAAAAA/////x8AAABLVFh3cml0ZXIA
QmFzaXMgVW5pdmVyc2FsIDEuMTUAAAcABAA0AAAAEQAAAC4AAAAAAAAAAAAAAAAAAAACAAAAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAA
AAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAgwEQAAAAAAADiBAcQBWAAAAAIRvpG1XwAEwIAAAAAQVAM
SQJgAoAAAAAABDoA356u0yEJBAWFh0fl5+dXVVVVraqqqgIAwUQAAAAAAADyX+0AmAIAAAAACILKgQkQMWAAAAAINHKKAoAJAAAAAAAA
BBAABh4aoE4=`;

function textured(bytes, material, sampler) {
  const file = new Gltf();
  const baseColorTexture = file.texture(bytes, {}, sampler);
  const [texture] = file.json.textures;
  texture.extensions = { KHR_texture_basisu: { source: texture.source } };
  delete texture.source;
  file.use('KHR_texture_basisu');
  return file.square(file.unlit({ baseColorTexture }, material));
}

function expectCorners(picture, last = 'yellow') {
  ['red', 'lime', 'blue', last].forEach((color, i) =>
    expectPixel(picture, i % 2 ? 40 : 24, i < 2 ? 24 : 40, color),
  );
}

/** Counts the compressed levels that reach WebGL. */
function countCompressed() {
  const { prototype } = WebGL2RenderingContext;
  const { compressedTexSubImage2D } = prototype;
  const counter = { levels: 0 };
  afterTest(() => (prototype.compressedTexSubImage2D = compressedTexSubImage2D));
  prototype.compressedTexSubImage2D = function (...call) {
    counter.levels++;
    compressedTexSubImage2D.apply(this, call);
  };
  return counter;
}

describe('KHR_texture_basisu', () => {
  it('stays compressed on the GPU, upright, and through a lost context', async () => {
    const counter = countCompressed();
    const scene = await mountModel(textured(ktx2(8, 8, 4)));
    expectCorners(await readPixels(scene));
    expect(counter.levels).to.equal(4);
    (await loseScene(scene))();
    expectCorners(await readPixels(scene));
  });

  it('is unpacked in a page of plain WebGL, which any GPU can then draw', async () => {
    const html = await expectExported(await mountModel(textured(ktx2(8, 8, 4))), { tolerance: 2 });
    expect(html).not.to.include('compress');
  });

  it('reads ETC1S', async () => {
    const picture = await drawModel(textured(Uint8Array.from(atob(ETC1S), (char) => char.charCodeAt(0))));
    // The encoding is lossy.
    CORNERS.forEach((color, i) =>
      expectPixel(picture, i % 2 ? 40 : 24, i < 2 ? 24 : 40, color.slice(0, 3), 8),
    );
  });

  it("uses the file's mipmaps, also where they stop early", async () => {
    const file = textured(ktx2(128, 128, 3), {}, { minFilter: 9987 });
    expectPixel(await drawModel(file), 24, 24, [128, 128, 128]);
  });

  it('shows a picture of any size without mipmaps, and blends by its alpha', async () => {
    const file = textured(ktx2(7, 6, 1), { alphaMode: 'BLEND' }, { minFilter: 9987 });
    expectCorners(await drawModel(file, { scene: 'clear-color="blue"' }), [102, 102, 153]);
  });

  const withWord = (at, word) => {
    const bytes = ktx2(8, 8, 4);
    new DataView(bytes.buffer).setUint32(at, word, true);
    return bytes;
  };
  const faults = {
    'cut short': ktx2(8, 8, 4).slice(0, -5),
    '100000×8 texels exceed the limit of 8192': withWord(20, 100_000),
    'not Basis Universal': withWord(12, 43),
    'not a 2D texture': withWord(36, 6),
    'is damaged': withWord(80 + 16, 2 ** 31),
    'file is damaged': ktx2(8, 8, 4).fill(0x45, 220),
  };
  for (const [cause, bytes] of Object.entries(faults)) {
    it(`says "${cause}" once, and draws without the picture`, async () => {
      const file = textured(new Uint8Array(4));
      file.json.images[0] = { uri: 'wood.ktx2' };
      const folder = await serveFolder({ 'a.glb': file.glb(), 'wood.ktx2': bytes });
      expectPixel(await drawModel(`${folder}a.glb`), 32, 32, 'white');
      expectError('wood.ktx2', cause);
    });
  }
});
