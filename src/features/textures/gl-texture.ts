import { attribute } from '../../core/dom/attribute.js';
import { listAttribute, listOf } from '../../core/dom/list-attribute.js';
import { GlResource } from '../../core/dom/resource.js';
import {
  followTexture,
  parseTextureInput,
  textureOf,
  type TextureInput,
} from '../../core/dom/texture-input.js';
import type {
  Filter,
  Format,
  PixelType,
  Sampling,
  TextureSource,
  Wrap,
} from '../../core/scene/texture-source.js';
import type { NumberArray, NumberList } from '../../core/values/numbers.js';
import { integerIn, keyword, parseBoolean, parseText } from '../../core/values/scalars.js';
import { DataPicture } from './data-texture.js';
import { followKeyboard } from './keyboard.js';
import { makeNoise, noiseSize, type NoiseKind } from './noise.js';
import { followOutput, parseOutput } from './pass-output.js';
import {
  parseColorSpace,
  parseFormat,
  parseMagFilter,
  parseMinFilter,
  parsePixelType,
  parseWrap,
  readSampling,
} from './sampling.js';
import { parseTexels } from './texels.js';

const parseNoise = (value: unknown): NoiseKind =>
  value === true ? 'gray' : keyword('gray', 'rgba')(parseText(value).replace(/^\s*(grey)?\s*$/i, 'gray'));
const parseSide = integerIn(1, 16_384);

/**
 * Gives the element around it a texture.
 *
 * @tag gl-texture
 */
export class GlTexture extends GlResource {
  /** The sampler that it feeds. Unnamed textures feed the samplers in the order declared. */
  @attribute(parseText, '') name!: string;
  /** A URL, or the `#id` of an img, video, audio, canvas, gl-scene or gl-pass. Six make a cube map. */
  @attribute(parseTextureInput) src: TextureInput | undefined;
  /** With a `<gl-pass>` as `src`: which of its outputs to read, counting from 0, or `depth`. */
  @attribute(parseOutput) output: number | 'depth' | undefined;
  /** Texels or rows of them, bottom row first, in place of `src`. A `Uint8Array` runs to 255; other numbers are floats. */
  @listAttribute(parseTexels) data: NumberArray | undefined;
  /** Of `data` or `noise`, in texels. */
  @attribute(parseSide) width: number | undefined;
  /** Of `data` or `noise`, in texels. */
  @attribute(parseSide) height: number | undefined;
  /** Of `data` or `noise`, in layers. With it, the texture is for a `sampler3D` or a `sampler2DArray`. */
  @attribute(parseSide) depth: number | undefined;
  /** Fills it with white noise, in place of `src`: `gray`, or `rgba` for four channels. It is 256 texels square by default. */
  @attribute(parseNoise) noise: NoiseKind | undefined;
  /** Another whole number gives other `noise`. */
  @attribute(integerIn(0, 2 ** 31), 0) seed!: number;
  /** Holds the state of the keys, as Shadertoy's key texture does. */
  @attribute(parseBoolean, false) keyboard!: boolean;
  /** What lies outside 0 to 1, on every axis. `repeat` by default; a pass clamps. */
  @attribute(parseWrap) wrap: Wrap | undefined;
  /** `wrap` for u alone. */
  @attribute(parseWrap) wrapS: Wrap | undefined;
  /** `wrap` for v alone. */
  @attribute(parseWrap) wrapT: Wrap | undefined;
  /** `wrap` for the third axis of a 3D texture alone. */
  @attribute(parseWrap) wrapR: Wrap | undefined;
  /** Sets both filters. */
  @attribute(parseMinFilter) filter: Filter | undefined;
  /** For a shrunk picture: `linear` under your shader, and with mipmaps under a built-in one. */
  @attribute(parseMinFilter) minFilter: Filter | undefined;
  /** For an enlarged picture; `linear` by default. */
  @attribute(parseMagFilter) magFilter: 'nearest' | 'linear' | undefined;
  /** Whether v = 0 is the picture's bottom. On for pictures and video; off for data, passes and cube maps. */
  @attribute(parseBoolean) flipY: boolean | undefined;
  /** The channels that are kept; `rgba` by default. */
  @attribute(parseFormat) format: Format | undefined;
  /** How a texel is stored; `unsigned-byte` by default. */
  @attribute(parsePixelType) type: PixelType | undefined;
  /** `none` keeps the file's numbers, where an `<img>` would convert its colours. */
  @attribute(parseColorSpace, 'srgb') colorSpace!: 'srgb' | 'none';

  #dataPicture: DataPicture | undefined;

  protected override build(): void {
    const data = listOf(this, 'data');
    const sampling = readSampling(this, (this.host as { sampling?: Sampling }).sampling);
    const loaded = followTexture(this, 'src', this.src);
    const keys = this.follow<TextureSource>('keyboard', this.keyboard || undefined, followKeyboard);
    let picture = followOutput(this, this.src ? loaded : null, (sampling.output = this.output));
    const { noise, seed } = this;
    const size = noiseSize(this);
    const speckles = this.follow<NumberList>(
      'noise texels',
      noise && [noise, seed, ...Object.values(size)].join(),
      (task) => task.publish(makeNoise(noise!, size, seed)),
    );
    let problem: Error | undefined;
    if (keys) {
      picture = keys;
      sampling.minFilter ??= 'nearest';
      sampling.magFilter ??= 'nearest';
      sampling.wrapS ??= 'clamp';
    } else if (data) {
      try {
        picture = (this.#dataPicture ??= new DataPicture()).read(data, this, sampling);
      } catch (error) {
        picture = null;
        problem = error as Error;
      }
    } else if (speckles) {
      // Its kind decides the format.
      sampling.format = undefined;
      picture = (this.#dataPicture ??= new DataPicture()).read(speckles, size, sampling);
    }
    // Without data, the error that stands may be the parser's.
    if (data) this.report('data', problem);
    this.providedTexture = {
      ...textureOf(picture, sampling, this.name.trim() || undefined),
      kind: Array.isArray(this.src) ? 'cube' : undefined,
    };
    super.build();
  }
}
