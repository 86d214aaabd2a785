import type { GlElement } from '../../core/dom/element.js';
import { followElement } from '../../core/dom/follow-element.js';
import type { GlScene } from '../../core/dom/gl-scene.js';
import { describe } from '../../core/dom/problems.js';
import { isElement, isId, resolveUrl } from '../../core/dom/reference.js';
import { whenNear } from '../../core/dom/scene/near.js';
import { Task } from '../../core/dom/task.js';
import type { ImageInput, TextureInput, TextureProvider } from '../../core/dom/texture-input.js';
import { UnresolvedError } from '../../core/dom/unresolved.js';
import { TextureSource } from '../../core/scene/texture-source.js';
import { rasterize } from './image-loader.js';
import { followImage, followImageUrl } from './image.js';
import { showSceneIn } from './scene-texture.js';
import { followCanvas, followVideo, ownVideo } from './video.js';

function followSound(input: HTMLAudioElement | MediaStream | AnalyserNode, task: Task<TextureSource>): void {
  task.waitFor(import(/* lazy */ './audio.js'), ({ followAudio }) => followAudio(input, task));
}

function followSourceElement(source: Element & Partial<TextureProvider>, task: Task<TextureSource>): void {
  if (source.localName.startsWith('gl-') && !source.matches(':defined'))
    throw new UnresolvedError(`${describe(source)} is not defined; import its tag`);
  if (source.localName === 'gl-pass' && !(source as GlElement).scene)
    throw new UnresolvedError(`${describe(source)} is not inside a <gl-scene>`);
  if (source.provideTexture) source.provideTexture(task);
  else if ((source as GlElement).isGlScene) showSceneIn(task, source as GlScene);
  else if (source.localName === 'img') followImage(source as HTMLImageElement, task);
  else if (source.localName === 'video') followVideo(source as HTMLVideoElement, task);
  else if (source.localName === 'audio') followSound(source as HTMLAudioElement, task);
  else if (source.localName === 'canvas') followCanvas(source as HTMLCanvasElement, task);
  else
    throw new Error(
      `${describe(source)} is not a picture; refer to an img, video, audio, canvas, gl-scene or gl-pass`,
    );
}

function followFace(task: Task<TextureSource>, face: ImageInput): void {
  if (isElement(face) || isId(face)) return followElement(task, face, followSourceElement);
  if (face instanceof ImageBitmap) return task.publish(rasterize(face, face.width, face.height));
  if (typeof face !== 'string') {
    const isSound = 'fftSize' in face || (face.getAudioTracks()[0] && !face.getVideoTracks()[0]);
    return isSound ? followSound(face, task) : followVideo(ownVideo(task, face), task);
  }
  const url = resolveUrl(face, task.element);
  if (/^data:audio|\.(mp3|wav|m4a|aac|flac|og[ag]|opus)($|[?#])/i.test(url))
    throw new Error('a sound needs a player; put it in an <audio controls>, and give its #id');
  if (!/^data:video|\.(mp4|webm|mov|m4v|ogv)($|[?#])/i.test(url)) return followImageUrl(task, url);
  whenNear(task, () => followVideo(ownVideo(task, url), task), url);
}

function followCube(task: Task<TextureSource>, sources: ImageInput[]): void {
  const faces: (TextureSource | null | undefined)[] = sources.map(() => undefined);
  const assemble = (): void => {
    if (faces.includes(null)) return task.publish(null);
    if (faces.includes(undefined)) return;
    const { width } = faces[0]!;
    if (faces.some((face) => face!.width !== width || face!.height !== width || !face!.images.length)) {
      throw new Error('the six pictures of a cube map must be squares of one size');
    }
    const cube = new TextureSource('cube').set(
      faces.map((face) => face!.images[0]),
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

/** Follows a texture's file or element, and publishes its source. */
export function loadTexture(task: Task<TextureSource>, input: TextureInput): void {
  if (Array.isArray(input)) followCube(task, input);
  else followFace(task, input);
}
