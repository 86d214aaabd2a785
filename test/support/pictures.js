// A picture is an ImageData: rows from the top, straight alpha.

/** Draws on a new 2D canvas with `paint(context)`, and returns the canvas. */
export function paintCanvas(width, height, paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d', { willReadFrequently: true }));
  return canvas;
}

/** The picture of a `<gl-scene>` once it has drawn, or of a canvas, an image or a Blob. */
export async function readPixels(source) {
  if (source instanceof ImageData) return source;
  if (source.localName === 'gl-scene') {
    await source.renderComplete;
    source = await source.toBlob();
  }
  const image = source instanceof Blob ? await createImageBitmap(source) : source;
  const { width, height } = image;
  const canvas = paintCanvas(width, height, (context) => context.drawImage(image, 0, 0, width, height));
  return canvas.getContext('2d').getImageData(0, 0, width, height);
}

/** `[r, g, b, a]`, each from 0 to 255, counted from the top left. */
export function pixelAt({ data, width, height }, x, y) {
  if (!(x >= 0 && x < width && y >= 0 && y < height)) throw new Error(`${x}, ${y} is outside the picture`);
  const start = (Math.floor(y) * width + Math.floor(x)) * 4;
  return [...data.subarray(start, start + 4)];
}

/** A picture from `colorAt(x, y)`, which returns `[r, g, b]` or `[r, g, b, a]`. */
export function makePicture(width, height, colorAt) {
  const picture = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    const [r, g, b, a = 255] = colorAt(i % width, Math.floor(i / width));
    picture.data.set([r, g, b, a], i * 4);
  }
  return picture;
}

/** How many pixels satisfy `matches([r, g, b, a], x, y)`; by default, those that are not transparent. */
export function countPixels(picture, matches = (pixel) => pixel[3] > 0) {
  let count = 0;
  for (let y = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++) if (matches(pixelAt(picture, x, y), x, y)) count++;
  }
  return count;
}

/** Whether the whole picture is one colour. */
export function isBlank({ data }) {
  const pixels = new Uint32Array(data.buffer);
  return pixels.every((pixel) => pixel === pixels[0]);
}

function toRgba(color) {
  if (typeof color !== 'string') return [...color, 255].slice(0, 4);
  const canvas = paintCanvas(1, 1, (context) =>
    Object.assign(context, { fillStyle: color }).fillRect(0, 0, 1, 1),
  );
  return [...canvas.getContext('2d').getImageData(0, 0, 1, 1).data];
}

const isNear = (a, b, tolerance) => a.every((value, i) => Math.abs(value - b[i]) <= tolerance);

/** Asserts one pixel's colour: a CSS colour, or 3 or 4 numbers to 255. */
export function expectPixel(picture, x, y, color, tolerance = 1) {
  const [actual, expected] = [pixelAt(picture, x, y), toRgba(color)];
  if (!isNear(actual, expected, tolerance)) throw new Error(`Pixel ${x}, ${y} is ${actual}, not ${expected}`);
}

/**
 * Asserts that no channel differs by more than `tolerance`, except in up to `outliers` pixels. Two blank
 * pictures prove nothing, so a blank `expected` is refused unless `blank` is set.
 */
export function expectSamePicture(actual, expected, { tolerance = 0, outliers = 0, blank = false } = {}) {
  const [size, expectedSize] = [actual, expected].map(({ width, height }) => `${width}×${height}`);
  if (size !== expectedSize) throw new Error(`The picture is ${size}, not ${expectedSize}`);
  if (!blank && isBlank(expected))
    throw new Error('The expected picture is one colour: pass { blank: true }');
  let first;
  const different = countPixels(actual, (pixel, x, y) => {
    const wanted = pixelAt(expected, x, y);
    if (isNear(pixel, wanted, tolerance)) return false;
    first ??= `${x}, ${y} is ${pixel}, not ${wanted}`;
    return true;
  });
  if (different > outliers) throw new Error(`${different} pixels differ by more than ${tolerance}: ${first}`);
}

/** A canvas that shows a picture. */
export const toCanvas = (picture) =>
  paintCanvas(picture.width, picture.height, (context) => context.putImageData(picture, 0, 0));

/** A picture as a PNG `data:` URL. */
export const toUrl = (picture) => toCanvas(picture).toDataURL();

/** A picture as a PNG Blob, for `serve`. */
export const toPng = (picture) => new Promise((resolve) => toCanvas(picture).toBlob(resolve));

/** Red and lime above, blue and yellow below: shows any flip or turn. */
export function quadrants(width = 16, height = width) {
  const above = [[255, 0, 0], [0, 255, 0]]; // prettier-ignore
  const below = [[0, 0, 255], [255, 255, 0]]; // prettier-ignore
  return makePicture(width, height, (x, y) => (y < height / 2 ? above : below)[x < width / 2 ? 0 : 1]);
}

/** Opaque, with neighbours unlike each other: shows any error in sampling. */
export function speckles(width = 8, height = width, seed = 1) {
  let state = seed;
  const next = () => (state = (state * 48271) % 2147483647) % 256;
  return makePicture(width, height, () => [next(), next(), next()]);
}

/** One colour all over. */
export function solid(color, width = 4, height = width) {
  const rgba = toRgba(color);
  return makePicture(width, height, () => rgba);
}
