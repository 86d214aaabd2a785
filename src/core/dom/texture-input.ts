import type { Sampling, Texture, TextureSource } from '../scene/texture-source.js';
import type { GlElement } from './element.js';
import { textureLoader } from './hooks.js';
import { parseReference, type Reference } from './reference.js';
import type { Task } from './task.js';

export type ImageInput = Reference | ImageBitmap | MediaStream | AnalyserNode;

/** What a texture's attribute or property takes. Six make a cube map, in the order +x, -x, +y, -y, +z, -z. */
export type TextureInput = ImageInput | ImageInput[];

const CUBE_FACES = 6;
const DEFAULT_SAMPLING: Sampling = {};

function parseImageInput(value: unknown): ImageInput | undefined {
  return value instanceof ImageBitmap ||
    value instanceof MediaStream ||
    (value as AnalyserNode | null)?.fftSize
    ? (value as ImageInput)
    : parseReference(value);
}

export function parseTextureInput(value: unknown): TextureInput | undefined {
  const words = typeof value === 'string' ? value.trim().split(/\s*,\s+|\s+|,(?<!data:[^,\s]*,)/) : [];
  const listed = words.length === CUBE_FACES && words.every((word) => /^[^<>]*[#./][^<>]*$/.test(word));
  if (!listed && !Array.isArray(value)) return parseImageInput(value);
  const faces = (listed ? words : (value as unknown[])).map(parseImageInput);
  if (faces.length !== CUBE_FACES || faces.includes(undefined))
    throw new Error('a cube map needs six pictures');
  return faces as ImageInput[];
}

/** The source that an input stands for: undefined until the first has loaded, and null if it failed. */
export function followTexture(
  element: GlElement,
  topic: string,
  input: TextureInput | undefined,
  onChange?: () => void,
): TextureSource | null | undefined {
  const start = (task: Task<TextureSource>): void => task.use(textureLoader, (load) => load(task, input!));
  return element.follow(topic, input, start, onChange);
}

/** Makes a texture of what `followTexture` returns. */
export const textureOf = (
  source: TextureSource | null | undefined,
  sampling = DEFAULT_SAMPLING,
  name?: string,
): Texture => ({
  name,
  source: source ?? undefined,
  loading: source === undefined,
  sampling,
});

/** An element of ours whose picture can be a texture. */
export interface TextureProvider {
  provideTexture(task: Task<TextureSource>): void;
}
