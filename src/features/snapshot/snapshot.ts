import type { GlScene } from '../../core/dom/gl-scene.js';
import type { BlobOptions } from '../../core/dom/hooks.js';
import { parseColor } from '../../core/values/color.js';
import { integerIn, keyword } from '../../core/values/scalars.js';
import { backdropOf } from '../capture/backdrop.js';
import { cssColor } from '../capture/css-color.js';
import { cssSizeOf, drawAtWidth, ownPixelRatio } from '../capture/draw-at.js';
import { optionReader } from '../capture/options.js';
import { paintLabels } from './paint-labels.js';

/** The largest 2D canvas that desktop browsers all make. */
const MAX_SIDE = 16_384;

/** Also takes a file's ending. */
const parseType = (value: unknown): string =>
  `image/${keyword(
    'png',
    'jpeg',
    'webp',
  )(
    String(value)
      .replace(/^\s*(image\/|\.)/i, '')
      .replace(/jpg/i, 'jpeg'),
  )}`;

/** The scene's picture at some width, with its axes, legends and labels. */
export async function takeSnapshot(scene: GlScene, options: BlobOptions): Promise<Blob> {
  const read = optionReader('toBlob', options);
  const type = read('type', parseType);
  const wanted = read('width', (value) =>
    integerIn(1, MAX_SIDE)(Math.round(parseFloat(value as string)) || value),
  );
  const background = read('background', parseColor);
  // A JPEG has no transparency, and black would hide the text of a light page.
  const colors = type === 'image/jpeg' ? backdropOf(scene) : [];
  if (background) colors.push(cssColor(background));

  const canvas = scene.ownerDocument.createElement('canvas');
  const context = canvas.getContext('2d')!;
  let drawn = false;
  while (!drawn && scene.isConnected && !scene.output.failed) {
    await scene.renderComplete;
    const [across, down] = cssSizeOf(scene);
    const width = wanted ?? Math.round(across * ownPixelRatio(scene));
    const height = Math.max(1, Math.round((width * down) / across));
    if (height > MAX_SIDE)
      throw new RangeError(`toBlob's width: it makes the picture more than ${MAX_SIDE} high`);
    drawn = drawAtWidth(scene, width, (picture) => {
      Object.assign(canvas, { width, height });
      for (const color of colors) Object.assign(context, { fillStyle: color }).fillRect(0, 0, width, height);
      context.imageSmoothingQuality = 'high';
      context.drawImage(picture, 0, 0, width, height);
      paintLabels(scene, context, width);
    });
  }
  if (!drawn) throw new Error('<gl-scene> has no picture: it is in no page, or has no WebGL2 context');
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, options.quality));
  if (!blob) throw new RangeError("toBlob's width: the browser cannot make so large a picture");
  return blob;
}
