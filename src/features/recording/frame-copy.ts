import type { GlScene } from '../../core/dom/gl-scene.js';
import { backdropOf } from '../capture/backdrop.js';
import type { VideoSettings } from './options.js';

/** Keeps a scene's latest picture at a video's size, over a background, since a video has no transparency. */
export class FrameCopy {
  readonly canvas: OffscreenCanvas;
  readonly #listening = new AbortController();

  constructor(scene: GlScene, { width, height, background }: VideoSettings) {
    this.canvas = new OffscreenCanvas(width, height);
    const context = this.canvas.getContext('2d')!;
    const colors = backdropOf(scene);
    if (background) colors.push(`rgb(${background.map((part) => `${100 * part}%`).join()})`);
    const copy = (): void => {
      for (const color of colors) Object.assign(context, { fillStyle: color }).fillRect(0, 0, width, height);
      const picture = scene.output.binding.canvas!;
      // The height was made even, and the page may resize the scene. Cropping keeps the pixels sharp and square.
      const scale = Math.max(width / picture.width, height / picture.height);
      const [across, down] = [picture.width * scale, picture.height * scale];
      const [left, top] = [width - across, height - down].map((spare) => Math.ceil(spare / 2));
      context.drawImage(picture, left, top, across, down);
    };
    context.imageSmoothingQuality = 'high';
    // A WebGL canvas can be read only in the task that drew it.
    scene.loop.addEventListener('drawn', copy, { signal: this.#listening.signal });
  }

  stop(): void {
    this.#listening.abort();
  }
}
