// How an author's numbers become the array and format that WebGL takes.
import { constant, type Gl } from '../../core/gl/gpu.js';
import { componentType } from '../../core/gl/buffer.js';
import type { Format, PixelType } from '../../core/scene/texture-source.js';
import type { TypedArray } from '../../core/scene/types.js';
import type { NumberArray } from '../../core/values/numbers.js';
import { isBytes } from './texels.js';

/** For each format, where red, green, blue and alpha come from within a texel; -1 is a constant. */
export const CHANNELS: Record<Format, number[]> = {
  luminance: [0, 0, 0, -1],
  'luminance-alpha': [0, 0, 0, 1],
  rgb: [0, 1, 2, -1],
  rgba: [0, 1, 2, 3],
  alpha: [-1, -1, -1, 0],
};

export const channelCount = (format: Format): number => Math.max(...CHANNELS[format]) + 1;

/** WebGL2 stores floats only in formats that lack luminance and alpha, so all become RGBA. */
function toFloatRgba(values: NumberArray, format: Format): Float32Array {
  if (format === 'rgba' && values instanceof Float32Array) return values;
  const count = channelCount(format);
  const sources = CHANNELS[format];
  const scale = isBytes(values) ? 1 / 255 : 1;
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

/** For a sampler that reads floats. */
export function toTexels(values: NumberArray, format: Format, type: PixelType): TypedArray {
  if (type.endsWith('float')) return toFloatRgba(values, format);
  const Storage = type.includes('short') ? Uint16Array : Uint8Array;
  return values instanceof Storage ? values : new Storage(values);
}

/** For an integer sampler. A typed array of the sampler's sign keeps its width; other numbers take 32 bits. */
export function toIntegers(values: NumberArray, sampler: string): TypedArray {
  const types =
    sampler[0] === 'u' ? [Uint32Array, Uint16Array, Uint8Array] : [Int32Array, Int16Array, Int8Array];
  if (types.some((type) => values instanceof type)) return values as TypedArray;
  const integers = new types[0](values);
  const odd = integers.findIndex((integer, i) => integer !== (values[i] || 0));
  if (odd >= 0) throw new Error(`${values[odd]} is not a whole number that a ${sampler} can read`);
  return integers;
}

/** The internal format, format and type of an integer texture, such as `RG16UI`, `RG_INTEGER` and `UNSIGNED_SHORT`. */
export function integerFormat(gl: Gl, format: Format, integers: TypedArray, sampler: string): number[] {
  const channels = 'rgba'.slice(0, channelCount(format));
  return [
    constant(gl, channels + 8 * integers.BYTES_PER_ELEMENT + (sampler[0] === 'u' ? 'ui' : 'i')),
    constant(gl, `${channels[1] ? channels : 'red'}-integer`),
    componentType(gl, integers),
  ];
}
