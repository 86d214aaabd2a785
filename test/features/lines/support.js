import '../../../src/entries/index.js';
import { expectSamePicture, mountScene, paintCanvas, readPixels } from '../../support/index.js';

/** Mounts shapes on black, in a canvas's coordinates: 0 to 64, y down. */
export const mountPlot = (shapes, attributes = '') =>
  mountScene(
    `<gl-group position="-1 1" scale="0.03125 -0.03125">${shapes}</gl-group>`,
    `${attributes} clear-color="black"`,
  );

export const drawPlot = async (shapes, attributes) => readPixels(await mountPlot(shapes, attributes));

/** What a 2D canvas paints in white on black. It is painted large and shrunk, for exact coverage at edges. */
export async function reference(paint, style) {
  const { data } = await readPixels(
    paintCanvas(512, 512, (context) => {
      context.fillRect(0, 0, 512, 512);
      context.scale(8, 8);
      paint(Object.assign(context, { fillStyle: 'white', strokeStyle: 'white', miterLimit: 4 }, style));
    }),
  );
  const sums = new Float32Array(64 * 64 * 4);
  data.forEach((value, i) => (sums[(i >> 14) * 256 + ((i & 2047) >> 5) * 4 + (i & 3)] += value / 64));
  return new ImageData(Uint8ClampedArray.from(sums), 64);
}

export const stroked = (d, style, dash = []) =>
  reference((context) => {
    context.setLineDash(dash);
    context.stroke(new Path2D(d));
  }, style);

/** Equal but for the ways in which edges can be smoothed. */
export const expectAlike = (actual, expected, outliers = 6) =>
  expectSamePicture(actual, expected, { tolerance: 40, outliers });
