// Numbered squares, as tags and as Canvas 2D paints them.
import { paintCanvas } from '../support/index.js';

export const colorOf = (i) => `rgb(${(i * 37) % 256} ${(i * 91) % 256} ${(i * 53) % 256})`;
/** Squares of 8 pixels that overlap, on whole pixels. */
export const cornerOf = (i) => [(i * 5) % 56, (i * 11) % 53];
export const placeOf = (i) =>
  `position="${(cornerOf(i)[0] + 4) / 32 - 1} ${1 - (cornerOf(i)[1] + 4) / 32}" scale="0.25"`;
export const range = (count) => Array.from({ length: count }, (_, i) => i);

export function paintSquares(indices, color = colorOf) {
  return paintCanvas(64, 64, (context) => {
    for (const i of indices) {
      context.fillStyle = color(i);
      context.fillRect(...cornerOf(i), 8, 8);
    }
  });
}

const SQUARES = [
  'mode="triangle-strip" vertices="-.5 .5, -.5 -.5, .5 .5, .5 -.5"',
  'mode="triangle-fan" vertices="-.5 -.5, .5 -.5, .5 .5, -.5 .5"',
  'vertices="-.5 -.5, .5 -.5, .5 .5, -.5 .5" indices="0 0 0 0 1 2 0 2 3" first="3"',
];
export const square = (i, children = '') =>
  `<gl-mesh cull="back" ${SQUARES[i % 3]} ${placeOf(i)} color="${colorOf(i)}">${children}</gl-mesh>`;
