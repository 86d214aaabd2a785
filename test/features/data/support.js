import '../../../src/entries/index.js';
import { mountScene, serve } from '../../support/index.js';

/** Mounts shapes on black, under a camera that gives each unit a pixel. */
export const mountChart = (children, camera = 'bounds="0 0 64 64"', attributes = '') =>
  mountScene(`<gl-camera ${camera}></gl-camera>${children}`, `${attributes} clear-color="black"`);

/** A `<gl-data>` that has read a file. */
export async function load(body, attributes = '') {
  const scene = await mountScene(`<gl-data src="${await serve('table', body)}" ${attributes}></gl-data>`);
  return scene.firstElementChild;
}

/** Its columns as plain arrays, with dates as ISO text and null for an empty cell. */
export const contentsOf = (data, names = data.columns) =>
  JSON.parse(JSON.stringify(Object.fromEntries(names.map((name) => [name, [...data.column(name)]]))));

/** The bytes that the watched calls have uploaded. */
export function uploaded(gl) {
  return gl.named(/^(buffer(Sub)?Data|tex(Sub)?Image2D)$/).reduce((sum, { name, args }) => {
    const view = args.find(ArrayBuffer.isView);
    const length =
      name === 'bufferSubData' ? args[4] : name === 'texSubImage2D' ? 4 * args[4] * args[5] : view?.length;
    return sum + (view ? length * view.BYTES_PER_ELEMENT : 0);
  }, 0);
}

/** Seeded numbers from 0 to 1. */
export function randomness(state = 1) {
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
