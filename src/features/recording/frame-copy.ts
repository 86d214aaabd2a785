import type { GlScene } from '../../core/dom/gl-scene.js';
import { backdropOf } from '../capture/backdrop.js';
import { cssColor } from '../capture/css-color.js';
import { paintLabels } from '../snapshot/paint-labels.js';
import type { VideoSettings } from './options.js';

/** Keeps a scene's latest picture at a video's size, over a background, since a video has no transparency. */
export class FrameCopy {
  readonly canvas: OffscreenCanvas;
  readonly #scene: GlScene;
  readonly #picture: OffscreenCanvas;
  /** The left, top and width of the scene's picture in the video. */
  #box = [0, 0, 0];
  readonly #listening = new AbortController();

  constructor(scene: GlScene, { width, height, background }: VideoSettings) {
    this.canvas = new OffscreenCanvas(width, height);
    this.#picture = new OffscreenCanvas(width, height);
    this.#scene = scene;
    const context = this.#picture.getContext('2d')!;
    const colors = backdropOf(scene);
    if (background) colors.push(cssColor(background));
    const copy = (): void => {
      for (const color of colors) Object.assign(context, { fillStyle: color }).fillRect(0, 0, width, height);
      const picture = scene.output.binding.canvas!;
      // The height was made even, and the page may resize the scene. Cropping keeps the pixels sharp and square.
      const scale = Math.max(width / picture.width, height / picture.height);
      const [across, down] = [picture.width * scale, picture.height * scale];
      const [left, top] = [width - across, height - down].map((spare) => Math.ceil(spare / 2));
      context.drawImage(picture, left, top, across, down);
      this.#box = [left, top, across];
    };
    context.imageSmoothingQuality = 'high';
    // A WebGL canvas can be read only in the task that drew it.
    scene.loop.addEventListener('drawn', copy, { signal: this.#listening.signal });
  }

  /** Fills `canvas`. Labels are added only now, since they move after the picture is drawn, or without it. */
  compose(): void {
    const context = this.canvas.getContext('2d')!;
    const [left, top, width] = this.#box;
    context.drawImage(this.#picture, 0, 0);
    context.translate(left, top);
    paintLabels(this.#scene, context as unknown as CanvasRenderingContext2D, width);
    context.resetTransform();
  }

  stop(): void {
    this.#listening.abort();
  }
}
