import { Picture } from '../scene/picture.js';
import { explainFailure } from './fetch.js';

/** The least length of the longer side at which a vector picture is drawn. */
const VECTOR_PIXELS = 1024;
const ALPHA_PROBE_PIXELS = 32;

function hasAlpha(image: CanvasImageSource): boolean {
  const size = ALPHA_PROBE_PIXELS;
  const context = new OffscreenCanvas(size, size).getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, size, size);
  return context.getImageData(0, 0, size, size).data.some((value, index) => index % 4 === 3 && value < 250);
}

/** A picture that never changes. */
export function stillPicture(
  image: HTMLImageElement | ImageBitmap | OffscreenCanvas,
  width: number,
  height: number,
): Picture {
  const picture = new Picture().set([image], width, height);
  let translucent: boolean | undefined;
  picture.topFirst = picture.still = true;
  picture.isTranslucent = () => (translucent ??= hasAlpha(image));
  return picture;
}

/** Copies the pixels, since WebGL ignores its flags for a bitmap, and a vector picture has no size. */
export function rasterize(image: CanvasImageSource, width: number, height: number): Picture {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return stillPicture(canvas, canvas.width, canvas.height);
}

async function loadImage(url: string): Promise<Picture> {
  const image = new Image();
  image.crossOrigin = 'anonymous';
  image.src = url;
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = reject;
  }).catch(() => explainFailure(url, 'a picture'));
  const width = (image.width = image.naturalWidth || 300);
  const height = (image.height = image.naturalHeight || 150);
  if (!/^data:image\/svg|\.svg($|[?#])/i.test(url)) return stillPicture(image, width, height);
  const scale = Math.max(1, VECTOR_PIXELS / Math.max(width, height));
  return rasterize(image, Math.round(width * scale), Math.round(height * scale));
}

export interface SharedImage {
  readonly loaded: Promise<Picture>;
  /** Set once it has loaded. */
  picture?: Picture;
  users: number;
  release(): void;
}

const images = new Map<string, SharedImage>();

/** All who show one URL share its picture, and so its texture, for as long as any of them holds it. */
export function holdImage(url: string): SharedImage {
  if (!images.has(url)) {
    const image: SharedImage = {
      loaded: loadImage(url).then((picture) => (image.picture = picture)),
      users: 0,
      // Later, so that a picture which passes from one element to another is not loaded again.
      release: () => queueMicrotask(() => --image.users || images.delete(url)),
    };
    images.set(url, image);
  }
  const image = images.get(url)!;
  image.users++;
  return image;
}
