import { TextureSource } from '../../core/scene/texture-source.js';
import { explainFailure, fetchFile } from '../../core/dom/fetch.js';
import { isTainted, scratchContext } from './tainted.js';

/** The least length of the longer side at which a vector picture is drawn. */
const VECTOR_PIXELS = 1024;
/** Of a picture that has no size of its own. */
const DEFAULT_WIDTH = 300;
/** The side of the largest canvas that iOS allows. */
const TILE_PIXELS = 4096;
/** How many rows of a tile are copied out at a time. */
const BAND_ROWS = 256;
/** With no alpha below this, a picture is as good as opaque for sorting, though it must still be blended. */
const NEARLY_OPAQUE = 250;

/** Looks at every texel, but stops at the first that is not nearly opaque. */
function leastAlpha(image: CanvasImageSource, width: number, height: number): number {
  let least = 255;
  for (let top = 0; top < height; top += TILE_PIXELS) {
    for (let left = 0; left < width; left += TILE_PIXELS) {
      const [across, down] = [width - left, height - top].map((rest) => Math.min(rest, TILE_PIXELS));
      const context = scratchContext(across, down);
      context.drawImage(image, -left, -top, width, height);
      for (let y = 0; y < down; y += BAND_ROWS) {
        const { data } = context.getImageData(0, y, across, Math.min(BAND_ROWS, down - y));
        for (let i = 3; i < data.length; i += 4) if (data[i] < least) least = data[i];
        if (least < NEARLY_OPAQUE) return least;
      }
    }
  }
  return least;
}

/** A picture that never changes. */
export function stillPicture(
  image: HTMLImageElement | ImageBitmap | OffscreenCanvas,
  width: number,
  height: number,
): TextureSource {
  const picture = new TextureSource().set([image], width, height);
  let alpha: number | undefined;
  picture.topFirst = picture.still = true;
  picture.isTranslucent = () => {
    alpha ??= leastAlpha(image, width, height);
    return alpha < NEARLY_OPAQUE || (alpha < 255 && undefined);
  };
  return picture;
}

/** Copies the pixels, since WebGL ignores its flags for a bitmap, and a vector picture has no size. */
export function rasterize(image: CanvasImageSource, width: number, height: number): TextureSource {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return stillPicture(canvas, canvas.width, canvas.height);
}

/** Resolves to nothing if the picture fails. */
function requestImage(url: string, crossOrigin: string | null): Promise<HTMLImageElement | undefined> {
  const image = Object.assign(new Image(), { crossOrigin, src: url });
  return new Promise((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
  });
}

/**
 * An image does not tell its type. A small one whose URL does not either is enlarged twice: smoothing changes
 * the edges of a bitmap, and not those of a drawing.
 */
function isVector(image: HTMLImageElement): boolean {
  const { src, width, height } = image;
  const type = /^data:image\/(\w+)|\.(svg|png|jpe?g|gif|webp|avif)($|[?#])/i.exec(src);
  if (type) return /svg/i.test(type[0]);
  if (Math.max(width, height) > DEFAULT_WIDTH) return false;
  const [smooth, sharp] = [true, false].map((imageSmoothingEnabled) => {
    const context = Object.assign(scratchContext(2 * width, 2 * height), { imageSmoothingEnabled });
    context.drawImage(image, 0, 0, 2 * width, 2 * height);
    return context.getImageData(0, 0, 2 * width, 2 * height).data;
  });
  if (smooth.some((value, i) => value !== sharp[i])) return false;
  const row = 8 * width;
  const isEdge = (value: number, i: number): boolean =>
    Math.abs(value - sharp[i - row]) > 8 || (i % row >= 4 && Math.abs(value - sharp[i - 4]) > 8);
  return sharp.some(isEdge);
}

async function loadImage(url: string, crossOrigin: string | null): Promise<TextureSource> {
  let image = await requestImage(url, crossOrigin);
  // This throws the cause, unless the server has recovered or the file is no picture.
  if (!image) await (await fetchFile(url)).body?.cancel();
  if (!image || (crossOrigin === null && isTainted(image)))
    image = (await requestImage(url, crossOrigin ?? 'anonymous')) ?? (await explainFailure(url, 'a picture'));
  const width = (image.width = image.naturalWidth || DEFAULT_WIDTH);
  const height = (image.height = image.naturalHeight || DEFAULT_WIDTH / 2);
  if (!isVector(image)) return stillPicture(image, width, height);
  const scale = Math.max(1, VECTOR_PIXELS / Math.max(width, height));
  return rasterize(image, Math.round(width * scale), Math.round(height * scale));
}

export interface SharedImage {
  /** The latest try. */
  loaded: Promise<TextureSource>;
  /** Set once it has loaded, and null while the latest try has failed. */
  picture?: TextureSource | null;
  users: number;
  release(): void;
}

const images = new Map<string, SharedImage>();

/**
 * All who show one URL share its picture, and so its texture, for as long as any of them holds it. One that
 * failed is tried again for each newcomer.
 */
export function holdImage(url: string, crossOrigin: string | null = 'anonymous'): SharedImage {
  const load = (): Promise<TextureSource> => {
    const loaded = loadImage(url, crossOrigin);
    loaded.then(
      (picture) => (image.picture = picture),
      () => (image.picture = null),
    );
    return loaded;
  };
  const image: SharedImage = images.get(url) ?? {
    loaded: load(),
    users: 0,
    // Later, so that a picture which passes from one element to another is not loaded again.
    release: () => queueMicrotask(() => --image.users || images.delete(url)),
  };
  if (image.picture === null) Object.assign(image, { picture: undefined, loaded: load() });
  images.set(url, image);
  image.users++;
  return image;
}
