// Turns the pictures of textures into data URLs that give the same texels.
import type { Upload } from '../trace/objects.js';
import type { SpareContext } from '../trace/spare-context.js';
import { sizeOfPicture } from '../trace/textures.js';
import { toBase64 } from './text.js';

const PNG_SIGNATURE = [137, 80, 78, 71, 13, 10, 26, 10];

function crc32(bytes: Uint8Array): number {
  const table = Uint32Array.from({ length: 256 }, (_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = entry & 1 ? 0xedb88320 ^ (entry >>> 1) : entry >>> 1;
    return entry;
  });
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc;
}

const bigEndian = (number: number): number[] => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

function pngChunk(type: string, data: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const chunk = new Uint8Array(data.length + 12);
  chunk.set([...bigEndian(data.length), ...new TextEncoder().encode(type)]);
  chunk.set(data, 8);
  chunk.set(bigEndian(crc32(chunk.subarray(4, -4))), data.length + 8);
  return chunk;
}

/** A canvas would premultiply the texels, and so lose the colours of those that are nearly clear. */
async function encodePng(texels: Uint8Array, width: number, height: number): Promise<Blob> {
  const stride = 4 * width;
  const rows = new Uint8Array((stride + 1) * height);
  for (let at = 0, to = 0; at < texels.length; at++) {
    // Filter 1 stores each byte less the one to its left.
    if (at % stride === 0) rows[to++] = 1;
    rows[to++] = texels[at] - (at % stride < 4 ? 0 : texels[at - 4]);
  }
  const packed = new Response(new Blob([rows]).stream().pipeThrough(new CompressionStream('deflate')));
  const chunks = [
    pngChunk('IHDR', [...bigEndian(width), ...bigEndian(height), 8, 6, 0, 0, 0]),
    pngChunk('IDAT', new Uint8Array(await packed.arrayBuffer())),
    pngChunk('IEND', []),
  ];
  return new Blob([Uint8Array.from(PNG_SIGNATURE), ...chunks], { type: 'image/png' });
}

function readTexels(spare: SpareContext, picture: TexImageSource, { args, unpack }: Upload): Promise<Blob> {
  const { gl } = spare;
  const [width, height] = sizeOfPicture(picture);
  const texels = new Uint8Array(4 * width * height);
  const [texture, framebuffer] = [gl.createTexture(), gl.createFramebuffer()];
  const conversion = unpack.get(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL) ?? gl.BROWSER_DEFAULT_WEBGL;
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, conversion as number);
  // A browser may round a canvas to 16 bits a texel but cut an image short, so the rounding is done here.
  const packed: unknown[] = [gl.UNSIGNED_SHORT_4_4_4_4, gl.UNSIGNED_SHORT_5_5_5_1, gl.UNSIGNED_SHORT_5_6_5];
  const [format, type] = packed.includes(args.at(-2))
    ? (args.slice(-3) as number[])
    : [gl.RGBA, gl.UNSIGNED_BYTE];
  gl.texImage2D(gl.TEXTURE_2D, 0, format, format, type, picture);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteTexture(texture);
  return encodePng(texels, width, height);
}

/** The file of a picture that has one, which may be a tenth of the size of its texels. */
async function fetchFile(picture: TexImageSource): Promise<Blob | undefined> {
  const { currentSrc: url = '', localName } = picture as Partial<HTMLImageElement>;
  if (localName !== 'img' || !/^(https?|data):/.test(url)) return undefined;
  const file = await fetch(url, { cache: 'force-cache' }).then(
    (response) => response.blob(),
    () => undefined,
  );
  return /^image\/(png|jpeg|webp|avif|gif)$/.test(file?.type ?? '') ? file : undefined;
}

export async function pictureUrl(spare: SpareContext, upload: Upload): Promise<string> {
  const picture = upload.args.at(-1) as TexImageSource;
  const file = (await fetchFile(picture)) ?? (await readTexels(spare, picture, upload));
  return `data:${file.type};base64,${toBase64(new Uint8Array(await file.arrayBuffer()))}`;
}
