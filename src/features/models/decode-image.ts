import { TextureSource } from '../../core/scene/texture-source.js';

/** Whether a file is a JPEG, or a PNG with neither an alpha channel nor a transparent colour. */
function isOpaque(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 8192));
  const [header, pixels] = start.split('IDAT');
  const plainPng = start.startsWith('\x89PNG') && bytes[25] < 4 && pixels && !header.includes('tRNS');
  return start.startsWith('\xff\xd8') || !!plainPng;
}

async function toImage(file: Blob): Promise<HTMLImageElement> {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = reject;
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
  return image;
}

/**
 * A bitmap is decoded off the main thread, but in WebKit it loses the colours of clear texels, so a file that
 * may have some becomes an `<img>`. WebGL ignores its own flags for a bitmap, so they are applied here.
 */
export async function decodePicture(bytes: Uint8Array, flip: boolean): Promise<TextureSource> {
  const file = new Blob([bytes as Uint8Array<ArrayBuffer>]);
  const image = isOpaque(bytes)
    ? await createImageBitmap(file, {
        colorSpaceConversion: 'none',
        ...(flip && { imageOrientation: 'flipY' }),
      })
    : await toImage(file);
  const picture = new TextureSource().set([image], image.width, image.height);
  picture.topFirst = flip && !(image instanceof ImageBitmap);
  return picture;
}
