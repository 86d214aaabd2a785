import '../../../src/entries/index.js';
import '../../../src/features/render-state/index.js';
import { loseScene } from '../../core/resilience/lose.js';
import { expectSamePicture, plainWebGl, readPixels, until } from '../../support/index.js';

/** Three triangles that overlap in the middle, each tilted through the others. The last is clockwise. */
export const TRIANGLES = [
  { vertices: [-0.9, -0.8, -0.5, 0.7, -0.6, 0.5, -0.2, 0.9, 0], color: [0.8, 0.2, 0.2, 1] },
  { vertices: [-0.7, -0.4, 0.4, 0.9, -0.9, -0.6, 0.5, 0.8, 0.1], color: [0.2, 0.6, 0.4, 1] },
  { vertices: [-0.9, 0.5, -0.3, 0.9, 0.4, 0.3, 0.1, -0.9, -0.1], color: [0.4, 0.4, 1, 1] },
];

export const triangle = (index, attributes = '') =>
  `<gl-mesh ${attributes} components="3" vertices="${TRIANGLES[index].vertices.join(' ')}" color="${TRIANGLES[index].color.join(' ')}"></gl-mesh>`;

/** Calls `paint(gl, draw, steps)`, where `draw(index, alpha)` draws one of the triangles. */
export function plainTriangles(paint, options) {
  return plainWebGl(
    (gl, steps) => {
      const { program, buffer, uniform } = steps;
      program(
        'attribute vec4 p; void main() { gl_Position = p; }',
        'precision highp float; uniform vec4 c; void main() { gl_FragColor = c; }',
      );
      buffer(
        TRIANGLES.flatMap(({ vertices }) => vertices),
        { p: 3 },
      );
      const draw = (index, alpha = 1) => {
        gl.uniform4fv(uniform('c'), [...TRIANGLES[index].color.slice(0, 3), alpha]);
        gl.drawArrays(gl.TRIANGLES, 3 * index, 3);
      };
      paint(gl, draw, steps);
    },
    { version: 2, stencil: true, clearColor: [0.2, 0.2, 0.2, 1], ...options },
  );
}

export const GREY = 'clear-color="0.2 0.2 0.2"';

export async function loseAndRestore(scene) {
  const { frames } = scene.stats;
  (await loseScene(scene))();
  await until(() => scene.stats.frames > frames);
}

export async function expectSurvivesLoss(scene) {
  const before = await readPixels(scene);
  await loseAndRestore(scene);
  expectSamePicture(await readPixels(scene), before);
}
