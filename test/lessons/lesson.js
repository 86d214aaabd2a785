// What the lessons share: their shaders, written as a WebGL 1 course writes them, and the comparison.
import '../../src/entries/index.js';
import { expectSamePicture, mountScene, plainWebGl, readPixels } from '../support/index.js';

export const TRIANGLE = [0, 0.5, -0.5, -0.5, 0.5, -0.5];

export const PLACE = `
  attribute vec4 a_Position;
  void main() { gl_Position = a_Position; }`;

export const PLACE_AND_SIZE = `
  attribute vec4 a_Position;
  attribute float a_PointSize;
  void main() { gl_Position = a_Position; gl_PointSize = a_PointSize; }`;

export const TRANSFORM = `
  attribute vec4 a_Position;
  uniform mat4 u_xformMatrix;
  void main() { gl_Position = u_xformMatrix * a_Position; }`;

export const RED = 'void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }';

export const VARYING_COLOR = `
  precision mediump float;
  varying vec4 v_Color;
  void main() { gl_FragColor = v_Color; }`;

/** A matrix multiplied out in another order can move an edge across a few pixel centres. */
export const ROUNDING = { outliers: 2 };

/** Asserts that a scene, or a new one around some markup, shows `expected`. Returns the scene. */
export async function expectDrawing(sceneOrMarkup, expected, options) {
  const scene = typeof sceneOrMarkup === 'string' ? await mountScene(sceneOrMarkup) : sceneOrMarkup;
  expectSamePicture(await readPixels(scene), await expected, options);
  return scene;
}

/** Plain WebGL's picture of red vertices. */
export function redShape(vertices = TRIANGLE, mode = 'TRIANGLES') {
  return plainWebGl((gl, { program, buffer }) => {
    program(PLACE, RED);
    buffer(vertices, { a_Position: 2 });
    gl.drawArrays(gl[mode], 0, vertices.length / 2);
  });
}

/** Plain WebGL's picture of the red triangle under each matrix. CSS's syntax, and the browser's arithmetic. */
export function transformedTriangle(...transforms) {
  return plainWebGl((gl, { program, buffer, uniform }) => {
    program(TRANSFORM, RED);
    buffer(TRIANGLE, { a_Position: 2 });
    for (const transform of transforms) {
      gl.uniformMatrix4fv(uniform('u_xformMatrix'), false, new DOMMatrix(transform).toFloat32Array());
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
  });
}
