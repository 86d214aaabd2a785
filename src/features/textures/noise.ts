import type { NumberList } from '../../core/values/numbers.js';

export type NoiseKind = 'gray' | 'rgba';

export interface NoiseSize {
  width: number;
  height: number;
  depth?: number;
}

const MAX_TEXELS = 4096 * 4096;

/** In texels. Many shaders make 3D noise from a 2D texture, and rely on Shadertoy's having this offset. */
const LAYER_OFFSET = [37, 17];

/** What is left out gives a square of 256 texels, or a cube. */
export function noiseSize({ width, height, depth }: Partial<NoiseSize>): NoiseSize {
  const side = width ?? height ?? depth ?? 256;
  return { width: side, height: height ?? side, depth };
}

/** White noise that is the same on every page and in every browser. */
export function makeNoise(kind: NoiseKind, { width, height, depth }: NoiseSize, seed = 0): NumberList {
  const texels = width * height * (depth ?? 1);
  if (texels > MAX_TEXELS) throw new Error(`${texels} are over the limit of ${MAX_TEXELS}`);
  const values = new Uint8Array(kind === 'gray' ? texels : 4 * texels);
  const mix = (bits: number): number => Math.imul(bits ^ (bits >>> 16), 0x45d9f3b);
  const start = mix(mix(seed + 1));
  for (let i = 0; i < values.length; i++) values[i] = mix(mix(mix(start + i))) >>> 24;
  // Green repeats red, and alpha blue, at that offset.
  if (kind === 'rgba' && !depth && width > LAYER_OFFSET[0])
    for (let i = 0; i < values.length; i += 2) {
      const [x, y] = [(i >> 2) % width, Math.floor(i / 4 / width)];
      const to = ((y + LAYER_OFFSET[1]) % height) * width + ((x + LAYER_OFFSET[0]) % width);
      values[4 * to + (i & 2) + 1] = values[i];
    }
  return { values };
}
