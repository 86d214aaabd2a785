// Shadertoy's own pictures and music are not free to ship or fetch, so these take their place.
import { TextureSource } from '../../core/scene/texture-source.js';
import type { NumberList } from '../../core/values/numbers.js';
import { soundTexture } from '../textures/audio.js';
import { DataPicture, type DataSize } from '../textures/data-texture.js';
import { makeNoise } from '../textures/noise.js';
import type { ToyInput } from './read-export.js';

const SIDE = 256;

function fromBytes(list: NumberList, size: DataSize): TextureSource {
  const source = new DataPicture().read(list, size, {})!;
  source.type = 'unsigned-byte';
  return source;
}

const noise = (width: number, depth?: number): TextureSource =>
  fromBytes(makeNoise('rgba', { width, height: width, depth }), { width, height: width, depth });

/** Opaque texels from earth brown at 0 to pale blue at 1. `shadeAt` takes places from -1 to 1. */
const shades = (shadeAt: (x: number, y: number) => number): Uint8Array =>
  new Uint8Array(4 * SIDE * SIDE).map((_, i) => {
    const shade = shadeAt((2 * ((i >> 2) % SIDE)) / SIDE - 1, i / 2 / SIDE / SIDE - 1);
    return [90, 65, 45, 255][i & 3] + [100, 150, 200, 0][i & 3] * shade;
  });

const wave = (turns: number): number => Math.sin(Math.PI * turns);

const MAKERS = {
  noise: () => noise(SIDE),
  volume: () => noise(32, 32),
  sound: () =>
    soundTexture((x, row) => (row ? 128 + 64 * wave(x / 32) : (200 + 40 * wave(x / 12)) * (1 - x / 600))),
  // Marbling that tiles.
  picture: () =>
    fromBytes(
      { values: shades((x, y) => 0.5 + 0.3 * wave(2 * x + wave(3 * y)) + 0.2 * wave(5 * y + wave(4 * x))) },
      { width: SIDE },
    ),
  // A sky over the ground. The third face is the top, and the fourth the bottom.
  cubemap: () =>
    new TextureSource('cube').set(
      [0, 0, 1, -1, 0, 0].map((up) => shades((x, y) => 0.5 + (0.5 * (up || -y)) / Math.hypot(x, y, 1))),
      SIDE,
      SIDE,
    ),
};

const made: Partial<Record<keyof typeof MAKERS, TextureSource>> = {};

export function standInFor({ type, source = '' }: ToyInput): TextureSource {
  // The site's noise textures are PNG files, and its photographs JPEG.
  const picture = type === 'texture' && !/\.jpe?g$/i.test(source) ? 'noise' : 'picture';
  const kind = type === 'volume' || type === 'cubemap' ? type : /^(music|mic)/.test(type) ? 'sound' : picture;
  return (made[kind] ??= MAKERS[kind]());
}
