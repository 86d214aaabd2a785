import { TextureSource, type Format, type Sampling } from '../../core/scene/texture-source.js';
import type { TypedArray } from '../../core/scene/types.js';
import type { NumberArray, NumberList } from '../../core/values/numbers.js';
import { isBytes, nestings } from './texels.js';

/** For each format, where red, green, blue and alpha come from within a texel; -1 is a constant. */
const CHANNELS: Record<Format, number[]> = {
  luminance: [0, 0, 0, -1],
  'luminance-alpha': [0, 0, 0, 1],
  rgb: [0, 1, 2, -1],
  rgba: [0, 1, 2, 3],
  alpha: [-1, -1, -1, 0],
};

const channelCount = (format: Format): number => Math.max(...CHANNELS[format]) + 1;

/** WebGL2 stores floats only in formats that lack luminance and alpha, so all become RGBA. */
function toFloatRgba(values: NumberArray, format: Format, scale: number): Float32Array {
  if (format === 'rgba' && values instanceof Float32Array) return values;
  const count = channelCount(format);
  const sources = CHANNELS[format];
  const floats = new Float32Array((values.length / count) * 4);
  for (let i = 0; i < floats.length; i++) {
    const source = sources[i & 3];
    floats[i] = source < 0 ? +((i & 3) === 3) : values[(i >> 2) * count + source] * scale;
  }
  // A missing number leaves a hole. NaN would spread through filtering, but a typed array means what it says.
  if (Array.isArray(values))
    values.forEach((value, i) => {
      const start = Math.floor(i / count) * 4;
      if (Number.isNaN(value)) floats.fill(0, start, start + 4);
    });
  return floats;
}

/** The width and height that nested arrays give, if their rows hold whole texels. */
function nestedSize(values: NumberArray, channels: number): [number, number] | undefined {
  const [rows, items] = nestings.get(values) ?? [];
  if (!rows || !items) return undefined;
  if (rows * items < values.length) return [items, rows];
  // With a format of as many channels, each inner array is one texel.
  return channels > 1 && channels === items ? undefined : [items / channels, rows];
}

/** A picture made of an author's numbers. It stays the same picture, and so keeps its texture. */
export class DataPicture {
  readonly #picture = new TextureSource();
  #list: NumberList | undefined;
  #layout = '';

  /** Fills in the sampling's format and type from the numbers. */
  read(
    list: NumberList,
    width: number | undefined,
    height: number | undefined,
    sampling: Sampling,
  ): TextureSource | null {
    const { values } = list;
    if (!values.length) return null;
    const bytes = isBytes(values);
    const type = (sampling.type ??= bytes ? 'unsigned-byte' : 'float');
    const packed = type.includes('short');
    const size = nestedSize(values, sampling.format && !packed ? channelCount(sampling.format) : 1);
    if (size && (width ?? size[0]) === size[0] && (height ?? size[1]) === size[1]) [width, height] = size;
    const fitting =
      width && height ? (Object.keys(CHANNELS)[values.length / (width * height) - 1] as Format) : undefined;
    const format = (sampling.format ??= (!packed && fitting) || 'rgba');
    const perTexel = packed ? 1 : channelCount(format);
    const texels = values.length / perTexel;
    width ??= texels / (height ?? 1);
    height ??= texels / width;
    if (width * height !== texels || width % 1 || height % 1) {
      throw new Error(
        `${values.length} numbers do not fill ${width}×${height} texels of ${perTexel}; check width, height and format`,
      );
    }
    const layout = [width, height, type, format].join();
    if (list !== this.#list || layout !== this.#layout) {
      let pixels: TypedArray;
      if (type.endsWith('float')) pixels = toFloatRgba(values, format, bytes ? 1 / 255 : 1);
      else if (packed) pixels = values instanceof Uint16Array ? values : Uint16Array.from(values);
      else pixels = values instanceof Uint8Array ? values : new Uint8Array(values);
      this.#picture.set([pixels], width, height);
    }
    this.#list = list;
    this.#layout = layout;
    return this.#picture;
  }
}
