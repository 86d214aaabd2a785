import { fetchFile, loadError } from '../../core/dom/fetch.js';
import { TextureSource, type Texture } from '../../core/scene/texture-source.js';
import { DerivedSource, holdTexture, SPARE_UNIT } from '../lighting/derived-texture.js';
import { checkSize, isHdr, MAX_HEIGHT, MAX_WIDTH, readHdr, tooLarge, type Hdr } from './hdr.js';

/** The size of the largest picture allowed, uncompressed, with room for its header. */
const MAX_BYTES = 4.1 * MAX_WIDTH * MAX_HEIGHT;

/** An equirectangular picture. */
export interface Panorama extends Texture {
  source: TextureSource;
  /** Whether it holds linear light, as an `.hdr` file does. */
  linear?: boolean;
}

const sampling = { wrapS: 'repeat', wrapT: 'clamp', flipY: false } as const;

/** Defines `gle_look`: the linear light from a direction. The middle of the picture is towards x, as in three.js. */
export const lookupCode = ({ linear }: Panorama, sampler: string): string => /* glsl */ `
uniform highp sampler2D ${sampler};
vec3 gle_look(vec3 d) {
  vec3 texel = textureLod(${sampler}, vec2(atan(d.z, d.x + 1e-9) / 6.283185 + .5, atan(length(d.xz), d.y) / 3.141593), 0.).rgb;
  return ${linear ? 'texel' : 'gle_toLinear(texel)'};
}`;

export function panoramaOf(source: TextureSource): Panorama {
  if (source.images.length !== 1) throw new Error('it must be one equirectangular picture');
  checkSize(source.width, source.height);
  return { source, sampling };
}

function fromHdr({ width, height, texels }: Hdr): Panorama {
  const source = new DerivedSource('2d', (gpu, lease) => {
    const { gl } = gpu;
    const handle = holdTexture(gpu, lease);
    // A GPU with the least texture size that WebGL allows gets every other texel.
    const shift = +(Math.max(width, height) > gpu.maxTextureSize);
    const [across, down] = [width >> shift, height >> shift];
    const data = shift
      ? new Uint32Array(across * down).map((_, i) => texels[2 * (((i / across) | 0) * width + (i % across))])
      : texels;
    gpu.bindTexture(SPARE_UNIT, gl.TEXTURE_2D, handle, true);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB9_E5, across, down, 0, gl.RGB, gl.UNSIGNED_INT_5_9_9_9_REV, data);
    return { bind: (unit: number) => gpu.bindTexture(unit, gl.TEXTURE_2D, handle) };
  });
  return { source: source.set([], width, height), sampling, linear: true };
}

async function load(url: string): Promise<Panorama> {
  const response = await fetchFile(url, undefined, 'a picture');
  try {
    const length = Number(response.headers.get('content-length'));
    if (length > MAX_BYTES) {
      void response.body?.cancel();
      throw tooLarge(`${length >> 20} MB`);
    }
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (isHdr(bytes)) return fromHdr(await readHdr(bytes));
    const image = await createImageBitmap(new Blob([bytes])).catch(() => {
      throw new Error('it is neither an .hdr file nor a picture that this browser reads');
    });
    return panoramaOf(new TextureSource().set([image], image.width, image.height));
  } catch (error) {
    throw loadError(url, (error as Error).message);
  }
}

const underWay = new Map<string, Promise<Panorama>>();

/** Scenes that ask for the same file at the same time share it. */
export function loadPanorama(url: string): Promise<Panorama> {
  if (!underWay.has(url))
    underWay.set(
      url,
      load(url).finally(() => underWay.delete(url)),
    );
  return underWay.get(url)!;
}
