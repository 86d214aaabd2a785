import type { Changes } from './dirty-ranges.js';
import type { RenderPass } from './render-pass.js';
import type { Signal, TypedArray } from './types.js';

export const FORMATS = ['rgba', 'rgb', 'alpha', 'luminance', 'luminance-alpha'] as const;
export const PIXEL_TYPES = [
  'unsigned-byte',
  'unsigned-short-5-6-5',
  'unsigned-short-4-4-4-4',
  'unsigned-short-5-5-5-1',
  'half-float',
  'float',
] as const;
export const WRAPS = ['repeat', 'clamp', 'mirror'] as const;
export const FILTERS = [
  'nearest',
  'linear',
  'nearest-mipmap-nearest',
  'linear-mipmap-nearest',
  'nearest-mipmap-linear',
  'linear-mipmap-linear',
] as const;

export type Format = (typeof FORMATS)[number];
export type PixelType = (typeof PIXEL_TYPES)[number];
export type Wrap = (typeof WRAPS)[number];
export type Filter = (typeof FILTERS)[number];

export type Pixels = TexImageSource | TypedArray;

/** A source of texels, shared by all textures that show it. */
export class TextureSource implements Signal {
  version = 0;
  width = 0;
  height = 0;
  /** One, or the six of a cube map. None where the GPU draws the picture. */
  faces: Pixels[] = [];
  /** The pass that draws it. */
  pass: RenderPass | undefined;
  /** Whether its first line is its top, so that it is flipped by default. */
  topFirst = false;
  /** Whether it is worth mipmaps by default. */
  still = false;
  /** Where it can be told, whether any texel lets the background through. It gives nothing if they barely do. */
  isTranslucent: (() => boolean | undefined) | undefined;
  /** For RGBA data that is edited in place: the numbers to upload. */
  changes: Changes | undefined;

  set(faces: Pixels[], width: number, height: number): this {
    this.faces = faces;
    this.width = width;
    this.height = height;
    this.version++;
    return this;
  }
}

/** What is left out takes the default for the picture and the shader. */
export interface Sampling {
  wrapS?: Wrap;
  wrapT?: Wrap;
  minFilter?: Filter;
  magFilter?: Filter;
  flipY?: boolean;
  format?: Format;
  type?: PixelType;
  /** Keeps the file's numbers, with no colour conversion. */
  raw?: boolean;
  /** Never premultiplied, since its colours count even where alpha is 0. */
  straight?: boolean;
}

/** A picture and the way to sample it. Replace the object to change it. */
export interface Texture {
  readonly name?: string;
  /** Missing while it loads, and if it failed. */
  readonly source?: TextureSource;
  readonly loading?: boolean;
  /** Whether it is to be a cube map, which is known before it has loaded. */
  readonly cube?: boolean;
  readonly sampling: Sampling;
}

/** For a picture of floats that a shader reads texel by texel. */
export const tableTexture = (picture: TextureSource): Texture => ({
  source: picture,
  sampling: { type: 'float', minFilter: 'nearest', magFilter: 'nearest' },
});
