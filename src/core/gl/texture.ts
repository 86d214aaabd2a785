import type {
  Format,
  Pixels,
  PixelType,
  Sampling,
  TextureKind,
  TextureSource,
} from '../scene/texture-source.js';
import { constant, type Gl, type Gpu } from './gpu.js';
import type { Lease, Resource } from './resources.js';
import type { SamplerParameters } from './sampler.js';

/** What a sampler can be bound to. */
export interface Sampled {
  /** Uploads what changed, and binds the texture to a unit. */
  bind(unit: number, mipmaps: boolean): void;
  /** The sampler parameters that it needs, whatever the sampling says. */
  readonly parameters?: SamplerParameters;
}

/** The parts of a sampling that decide the texels stored, rather than how they are read. */
export type Storage = Pick<Sampling, 'flipY' | 'format' | 'type' | 'raw'> & {
  premultiply: boolean;
  /** The GLSL type that reads them, such as `usampler3D`, and the kind of texture that it needs. */
  sampler: string;
  kind: TextureKind;
};

/** Gets a source's texture in a context, and holds it under a lease. */
export type TextureAcquirer = (
  gpu: Gpu,
  lease: Lease,
  source: TextureSource,
  storage: Storage,
  sampling: Sampling,
) => Sampled;

export const textureTarget = (gl: Gl, kind: TextureKind): number =>
  constant(gl, `texture-${kind === 'cube' ? 'cube-map' : kind}`);

/** The internal format, format and type to hand to WebGL. */
export function texelFormat(gl: Gl, format: Format, type: PixelType): [number, number, number] {
  if (type === 'float') return [gl.RGBA32F, gl.RGBA, gl.FLOAT];
  if (type === 'half-float') return [gl.RGBA16F, gl.RGBA, gl.FLOAT];
  // A packed type allows one format only.
  const layout = type === 'unsigned-byte' ? constant(gl, format) : type.endsWith('6-5') ? gl.RGB : gl.RGBA;
  return [layout, layout, constant(gl, type)];
}

/** The GPU's copy of a picture. */
export class GpuTexture implements Resource, Sampled {
  readonly kind = 'textures';
  protected readonly target: number;
  readonly #handle: WebGLTexture;
  #version = -1;
  #width = 0;
  #height = 0;
  #hasMipmaps = false;

  constructor(
    protected readonly gpu: Gpu,
    protected readonly source: TextureSource,
    protected readonly storage: Storage,
  ) {
    this.target = textureTarget(gpu.gl, storage.kind);
    this.#handle = gpu.gl.createTexture();
  }

  bind(unit: number, mipmaps: boolean): void {
    const { gpu, target } = this;
    const { version } = this.source;
    const stale = version !== this.#version;
    if (stale) this.#hasMipmaps = false;
    const needsMipmaps = mipmaps && !this.#hasMipmaps;
    gpu.bindTexture(unit, target, this.#handle, stale || needsMipmaps);
    this.#version = version;
    if (stale) this.upload();
    if (needsMipmaps) gpu.gl.generateMipmap(target);
    this.#hasMipmaps ||= mipmaps;
  }

  dispose(): void {
    this.gpu.gl.deleteTexture(this.#handle);
  }

  protected upload(): void {
    const { gl, maxTextureSize } = this.gpu;
    const { kind, images, width, height, dirty } = this.source;
    const { flipY = false, premultiply, raw, format = 'rgba', type = 'unsigned-byte' } = this.storage;
    const [internal, layout, component] = texelFormat(gl, format, type);
    const scale = maxTextureSize / Math.max(width, height);
    const sameSize = width === this.#width && height === this.#height;
    this.#width = width;
    this.#height = height;
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flipY);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiply);
    gl.pixelStorei(gl.UNPACK_COLORSPACE_CONVERSION_WEBGL, raw ? gl.NONE : gl.BROWSER_DEFAULT_WEBGL);
    images.forEach((pixels, face) => {
      const target = kind === 'cube' ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D;
      if (!ArrayBuffer.isView(pixels)) {
        gl.texImage2D(
          target,
          0,
          internal,
          layout,
          component,
          scale < 1 ? redraw(pixels, width * scale, height * scale) : pixels,
        );
        // WebGL may refuse a file that is cut short, of which an <img> and a canvas show what there is.
        if (pixels instanceof HTMLImageElement && gl.getError() === gl.INVALID_VALUE && scale >= 1)
          gl.texImage2D(target, 0, internal, layout, component, redraw(pixels, width, height));
      } else if (scale < 1) {
        throw new Error(
          `${width}×${height} texels of data exceed this GPU's limit of ${maxTextureSize} a side`,
        );
      } else if (sameSize && dirty) {
        dirty.take((from, to) => {
          const [first, last] = [from / 4, to / 4 - 1];
          const y = Math.floor(first / width);
          const lines = Math.floor(last / width) - y + 1;
          const [x, across] = lines > 1 ? [0, width] : [first % width, last - first + 1];
          gl.texSubImage2D(target, 0, x, y, across, lines, layout, component, pixels, (y * width + x) * 4);
        });
      } else {
        gl.texImage2D(target, 0, internal, width, height, 0, layout, component, pixels);
      }
    });
    dirty?.take();
  }
}

function redraw(pixels: Pixels, width: number, height: number): TexImageSource {
  const canvas = new OffscreenCanvas(Math.max(1, width), Math.max(1, height));
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(pixels as CanvasImageSource, 0, 0, canvas.width, canvas.height);
  return canvas;
}
