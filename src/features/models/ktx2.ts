// KHR_texture_basisu. A KTX2 file is transcoded to a format that stays compressed on the GPU, where there is one.
import createTranscoder, { type Basis, type Ktx2File } from 'virtual:basis-transcoder';
import type { Gpu } from '../../core/gl/gpu.js';
import type { Resource } from '../../core/gl/resources.js';
import type { Sampled } from '../../core/gl/texture.js';
import type { TextureSource } from '../../core/scene/texture-source.js';

/** Unpacked, a larger picture would not fit in the transcoder's memory. */
const MAX_SIDE = 8192;

/** WebGL's extension and number for a format, and the transcoder's number. */
type Format = readonly [extension: string, internalFormat: number, basisFormat: number];

const ASTC: Format = ['WEBGL_compressed_texture_astc', 0x93b0, 10];
const BC7: Format = ['EXT_texture_compression_bptc', 0x8e8c, 7];
const ETC2: Format = ['WEBGL_compressed_texture_etc', 0x9278, 1];
const ETC2_OPAQUE: Format = ['WEBGL_compressed_texture_etc', 0x9274, 0];
const RGBA: Format = ['', 0x8058, 13];

interface Levels {
  format: Format;
  width: number;
  height: number;
  /** From the largest. */
  images: Uint8Array[];
}

let loading: Promise<Basis> | undefined;
let lastId = 0;

async function loadBasis(): Promise<Basis> {
  const basis = await createTranscoder().catch((error: Error) => {
    throw new Error(`the KTX2 transcoder did not start (${error.message})`);
  });
  basis.initializeBasis();
  return basis;
}

/** Checks what a file claims, before any memory is taken for it. */
function readHeader(bytes: Uint8Array): { width: number; height: number; levels: number } {
  const cutShort = new Error('the KTX2 file is cut short');
  if (bytes.length < 104) throw cutShort;
  if (bytes[5] !== 50) throw new Error('it is KTX 1; convert it to KTX2');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [vkFormat, , width, height, depth, layers, faces, count] = Array.from({ length: 8 }, (_, i) =>
    view.getUint32(12 + 4 * i, true),
  );
  const levels = count || 1;
  if (vkFormat) throw new Error('the KTX2 file is not Basis Universal; encode it as ETC1S or UASTC');
  if (depth || layers || faces !== 1) throw new Error('the KTX2 file is not a 2D texture');
  if (Math.max(width, height) > MAX_SIDE)
    throw new Error(`${width}×${height} texels exceed the limit of ${MAX_SIDE} a side for a KTX2 file`);
  const damaged = new Error('the KTX2 file is damaged');
  if (!width || !height || levels > 32 - Math.clz32(width | height)) throw damaged;
  if (bytes.length < 80 + 24 * levels) throw cutShort;
  for (let level = 0; level < levels; level++) {
    const [offset, length, unpacked] = [0, 8, 16].map((at) =>
      Number(view.getBigUint64(80 + 24 * level + at, true)),
    );
    if (offset + length > bytes.length) throw cutShort;
    // At most a byte for each texel, in blocks of 4×4.
    if (unpacked > (width + 3) * (height + 3)) throw damaged;
  }
  return { width, height, levels };
}

/** Keeps every second texel of every second line, of four bytes each. */
function halve({ width, height, images }: Levels): Levels {
  const [across, down] = [width >> 1 || 1, height >> 1 || 1];
  const texels = new Uint32Array(images[0].buffer);
  const kept = new Uint32Array(across * down).map(
    (_, i) => texels[2 * (Math.floor(i / across) * width + (i % across))],
  );
  return { format: RGBA, width: across, height: down, images: [new Uint8Array(kept.buffer)] };
}

function chooseFormat(file: Ktx2File, gpu: Gpu): Format {
  const etc = file.getHasAlpha() ? ETC2 : ETC2_OPAQUE;
  // Each encoding goes into one format without loss. Desktops that offer ETC or ASTC beside BC7 often unpack them.
  const formats = file.isETC1S() ? [BC7, etc, ASTC] : [BC7, ASTC, etc];
  return formats.find(([extension]) => gpu.supports(extension)) ?? RGBA;
}

/** Leaves out the levels that are too large for the GPU. */
function transcode(basis: Basis, bytes: Uint8Array, gpu: Gpu | undefined): Levels {
  const header = readHeader(bytes);
  const maxSide = gpu?.maxTextureSize ?? MAX_SIDE;
  let first = 0;
  while (first < header.levels - 1 && Math.max(header.width, header.height) >> first > maxSide) first++;
  const [width, height] = [header.width >> first || 1, header.height >> first || 1];
  const file = new basis.KTX2File(bytes);
  try {
    const check = (succeeded: boolean): void => {
      if (!succeeded) throw new Error('the KTX2 file is damaged');
    };
    check(file.isValid() && !file.isHDR() && file.startTranscoding());
    // A GPU takes only whole blocks, and makes no mipmaps of them.
    const packs = gpu && header.levels > 1 && !((width | height) % 4) && Math.max(width, height) <= maxSide;
    const format = packs ? chooseFormat(file, gpu) : RGBA;
    const images = Array.from({ length: header.levels - first }, (_, i) => {
      const image = new Uint8Array(file.getImageTranscodedSizeInBytes(first + i, 0, 0, format[2]));
      check(file.transcodeImage(image, first + i, 0, 0, format[2], 0, -1, -1));
      return image;
    });
    let levels: Levels = { format, width, height, images };
    while (Math.max(levels.width, levels.height) > maxSide) levels = halve(levels);
    return levels;
  } finally {
    file.close();
    file.delete();
  }
}

function upload(gpu: Gpu, transcoded: () => Levels): Resource & Sampled {
  const { gl } = gpu;
  const handle = gl.createTexture();
  let filled = false;
  return {
    kind: 'textures',
    dispose: () => gl.deleteTexture(handle),
    bind(unit) {
      gpu.bindTexture(unit, gl.TEXTURE_2D, handle, !filled);
      if (filled) return;
      filled = true;
      const { format, width, height, images } = transcoded();
      const generates = images.length === 1 && format === RGBA;
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      gl.texStorage2D(
        gl.TEXTURE_2D,
        generates ? 32 - Math.clz32(width | height) : images.length,
        format[1],
        width,
        height,
      );
      images.forEach((image, level) => {
        const area = [gl.TEXTURE_2D, level, 0, 0, width >> level || 1, height >> level || 1] as const;
        if (format === RGBA) gl.texSubImage2D(...area, gl.RGBA, gl.UNSIGNED_BYTE, image);
        else gl.compressedTexSubImage2D(...area, format[1], image);
      });
      if (generates) gl.generateMipmap(gl.TEXTURE_2D);
    },
  };
}

/** Fills in a source, whose alpha is always straight. Throws if the file is at fault. */
export async function readKtx2(
  bytes: Uint8Array,
  source: TextureSource,
  likelyGpu: () => Gpu | undefined,
): Promise<TextureSource> {
  const { width, height } = readHeader(bytes);
  const basis = await (loading ??= loadBasis());
  // A task for each picture, so that a model with many does not hold the page for them all.
  await new Promise((resolve) => setTimeout(resolve));
  let levels = transcode(basis, bytes, likelyGpu());
  const suits = (gpu: Gpu): boolean =>
    (levels.format === RGBA || gpu.supports(levels.format[0])) &&
    Math.max(levels.width, levels.height) <= gpu.maxTextureSize;
  const key = `ktx2 ${++lastId}`;
  source.acquire = (gpu, lease) =>
    lease.hold(key, () => upload(gpu, () => (suits(gpu) ? levels : (levels = transcode(basis, bytes, gpu)))));
  return source.set([], width, height);
}
