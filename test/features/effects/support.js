import '../../../src/entries/index.js';
import { frames, insert, readPixels, screenshot } from '../../support/index.js';

const shader = (result) =>
  `uniform sampler2D image; varying vec2 uv; void main() { vec4 c = texture2D(image, uv); gl_FragColor = ${result}; }`;

export const SAME = shader('c');
/** Swaps red and blue, so that a screenshot tells the shader's picture from the child. */
export const SWAP = shader('c.bgra');

export const FONT =
  '/node_modules/@fontsource-variable/bricolage-grotesque/files/bricolage-grotesque-latin-wght-normal.woff2';

/** Glyphs are placed in quarters of a pixel, and a canvas may round the other way. */
export const GLYPH_TOLERANCE = 72;

/** Puts markup in a white box. Its own layer keeps the browser from smoothing text with coloured fringes. */
export const insertBox = (markup, width = 200, height = 100) =>
  insert(
    `<div style="background: white; width: ${width}px; height: ${height}px"><div style="will-change: opacity; height: 100%; display: flow-root">${markup}</div></div>`,
  ).firstChild;

export const drawn = (box) =>
  Promise.all([...box.querySelectorAll('gl-effect')].map((effect) => effect.renderComplete));

/** Returns the box and its first effect, once all its effects have drawn. */
export async function mountBox(...settings) {
  const box = insertBox(...settings);
  await drawn(box);
  return { box, effect: box.querySelector('gl-effect') };
}

/** What is on screen after the next frame. It asks nothing of the effects, which must notice changes themselves. */
export async function look(box) {
  await frames();
  return screenshot(box);
}

/** The shader's own picture. */
export const pictureOf = async (effect) => readPixels(await effect.toBlob());
