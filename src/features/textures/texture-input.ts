import { rasterize } from './image-loader.js';
import { TextureSource, type Sampling, type Texture } from '../../core/scene/texture-source.js';
import type { GlElement } from '../../core/dom/element.js';
import { describe } from '../../core/dom/problems.js';
import { Task } from '../../core/dom/task.js';
import { UnresolvedError } from '../../core/dom/unresolved.js';
import { followImage, followImageUrl } from './image.js';
import { followCanvas, followVideo, ownVideo } from './video.js';
import {
  followElement,
  isElement,
  isId,
  parseReference,
  resolveUrl,
  type Reference,
} from '../../core/dom/reference.js';

type Face = Reference | ImageBitmap | MediaStream;

/** Six make a cube map, in the order +x, -x, +y, -y, +z, -z. */
export type TextureInput = Face | Face[];

/** An element of ours whose picture can be a texture. */
export interface TextureProvider {
  provideTexture(task: Task<TextureSource>): void;
}

const CUBE_FACES = 6;

function parseFace(value: unknown): Face | undefined {
  return value instanceof ImageBitmap || value instanceof MediaStream ? value : parseReference(value);
}

export function parseTextureInput(value: unknown): TextureInput | undefined {
  const words = typeof value === 'string' ? value.trim().split(/\s*,\s+|\s+|,(?<!data:[^,\s]*,)/) : [];
  const listed = words.length === CUBE_FACES && words.every((word) => /^[^<>]*[#./][^<>]*$/.test(word));
  if (!listed && !Array.isArray(value)) return parseFace(value);
  const faces = (listed ? words : (value as unknown[])).map(parseFace);
  if (faces.length !== CUBE_FACES || faces.includes(undefined))
    throw new Error('a cube map needs six pictures');
  return faces as Face[];
}

const DEFAULT_SAMPLING: Sampling = {};

/** From what `followPicture` returns. */
export const textureOf = (
  picture: TextureSource | null | undefined,
  sampling = DEFAULT_SAMPLING,
  name?: string,
): Texture => ({
  name,
  source: picture ?? undefined,
  loading: picture === undefined,
  sampling,
});

function followSourceElement(source: Element & Partial<TextureProvider>, task: Task<TextureSource>): void {
  if (source.localName.startsWith('gl-') && !source.matches(':defined'))
    throw new UnresolvedError(`${describe(source)} is not defined; import its tag`);
  if (source.localName === 'gl-pass' && !(source as GlElement).scene)
    throw new UnresolvedError(`${describe(source)} is not inside a <gl-scene>`);
  if (source.provideTexture) source.provideTexture(task);
  else if (source.localName === 'img') followImage(source as HTMLImageElement, task);
  else if (source.localName === 'video') followVideo(source as HTMLVideoElement, task);
  else if (source.localName === 'canvas') followCanvas(source as HTMLCanvasElement, task);
  else
    throw new Error(
      `${describe(source)} is not a picture; refer to an img, video, canvas, gl-scene or gl-pass`,
    );
}

function followFace(task: Task<TextureSource>, face: Face): void {
  if (isElement(face) || isId(face)) return followElement(task, face, followSourceElement);
  if (face instanceof ImageBitmap) return task.publish(rasterize(face, face.width, face.height));
  if (typeof face !== 'string') return followVideo(ownVideo(task, face), task);
  const url = resolveUrl(face, task.element);
  if (!/^data:video|\.(mp4|webm|mov|m4v|ogv)($|[?#])/i.test(url)) return followImageUrl(task, url);
  task.whenNear(() => followVideo(ownVideo(task, url), task), url);
}

function followCube(task: Task<TextureSource>, sources: Face[]): void {
  const faces: (TextureSource | null | undefined)[] = sources.map(() => undefined);
  const assemble = (): void => {
    if (faces.includes(null)) return task.publish(null);
    if (faces.includes(undefined)) return;
    const { width } = faces[0]!;
    if (faces.some((face) => face!.width !== width || face!.height !== width || !face!.faces.length)) {
      throw new Error('the six pictures of a cube map must be squares of one size');
    }
    const cube = new TextureSource().set(
      faces.map((face) => face!.faces[0]),
      width,
      width,
    );
    task.publish(cube);
  };
  sources.forEach((source, index) => {
    const part = new Task<TextureSource>(task.element, `${task.topic}, face ${index + 1}`, (face) => {
      faces[index] = face;
      task.attempt(assemble);
    });
    task.onStop(() => {
      part.stop();
      task.element.report(part.topic);
    });
    part.attempt(() => followFace(part, source));
  });
}

/** The picture that a source stands for: undefined until the first has loaded, and null if it failed. */
export function followTexture(
  element: GlElement,
  topic: string,
  source: TextureInput | undefined,
  onChange?: () => void,
): TextureSource | null | undefined {
  const start = (task: Task<TextureSource>): void =>
    Array.isArray(source) ? followCube(task, source) : followFace(task, source!);
  return element.follow(topic, source, start, onChange);
}
