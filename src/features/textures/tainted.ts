export function scratchContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
}

/** Whether WebGL is kept from reading it, as it is when its URL redirects to another origin. */
export function isTainted(image: CanvasImageSource): boolean {
  const context = scratchContext(1, 1);
  try {
    // Outside the canvas, so that it need not be decoded.
    context.drawImage(image, 2, 2, 1, 1);
    return !context.getImageData(0, 0, 1, 1);
  } catch {
    return true;
  }
}
