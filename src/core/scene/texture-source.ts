import type { TextureAcquirer } from '../gl/texture.js';
import type { DirtyRanges } from './dirty-ranges.js';
import type { RenderPass } from './render-pass.js';
import type { Signal, TypedArray } from './types.js';

export type Format = 'rgba' | 'rgb' | 'alpha' | 'luminance' | 'luminance-alpha';
export type PixelType =
  'unsigned-byte' | `unsigned-short-${'5-6-5' | '4-4-4-4' | '5-5-5-1'}` | 'half-float' | 'float';
export type Wrap = 'repeat' | 'clamp' | 'mirror';
export type Filter = 'nearest' | 'linear' | `${'nearest' | 'linear'}-mipmap-${'nearest' | 'linear'}`;

export type Pixels = TexImageSource | TypedArray;

/** Which kind of sampler reads a texture. A `3d` source also suits an array's sampler. */
export type TextureKind = '2d' | 'cube' | '3d' | '2d-array';

/** A source of texels, shared by all textures that show it. */
export class TextureSource implements Signal {
  version = 0;
  width = 0;
  height = 0;
  /** One, or the six of a cube map. None if `acquire` or a pass supplies the texels. */
  images: Pixels[] = [];
  /** The pass that draws it. */
  pass: RenderPass | undefined;
  /** How its texels are stored, where the source decides that and not the sampling. */
  type: PixelType | undefined;
  /** Whether its first row is its top, so that it is flipped by default. */
  topFirst = false;
  /** Whether it never changes, and so is worth mipmaps by default. */
  still = false;
  /** Where it can be told, whether any texel lets the background through. It returns undefined if they barely do. */
  isTranslucent: (() => boolean | undefined) | undefined;
  /** For RGBA data that is edited in place: the numbers to upload. */
  dirty: DirtyRanges | undefined;
  /** The sound that its texels follow. */
  declare media?: { currentTime: number };
  /** Gets its texture in a context, for a source that is not plain images: a render target, for one. */
  acquire: TextureAcquirer | undefined;

  constructor(readonly kind: TextureKind = '2d') {}

  set(images: Pixels[], width: number, height: number): this {
    this.images = images;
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
  wrapR?: Wrap;
  minFilter?: Filter;
  magFilter?: Filter;
  flipY?: boolean;
  format?: Format;
  type?: PixelType;
  /** Which attachment of a pass is read. */
  output?: number | 'depth';
  /** Keeps the file's numbers, with no colour conversion. */
  raw?: boolean;
  /** Never premultiplied, since its colours count even where alpha is 0. */
  straight?: boolean;
  /** Multiplies the colours by alpha, whichever shader reads them. */
  premultiply?: boolean;
}

/** A picture and the way to sample it. Replace the object to change it. */
export interface Texture {
  readonly name?: string;
  /** Missing while it loads, and if it failed. */
  readonly source?: TextureSource;
  readonly loading?: boolean;
  /** The kind that the source is to be, where that is known before it has loaded. */
  readonly kind?: TextureKind;
  readonly sampling: Sampling;
}

/** For a source of floats that a shader reads texel by texel. */
export const dataTexture = (source: TextureSource): Texture => ({
  source,
  sampling: { type: 'float', minFilter: 'nearest', magFilter: 'nearest' },
});
