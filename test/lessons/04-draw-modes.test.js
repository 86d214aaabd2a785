import { mountScene, plainWebGl, shaderTags } from '../support/index.js';
import { expectDrawing, RED } from './lesson.js';

const MODES = ['POINTS', 'LINES', 'LINE_STRIP', 'LINE_LOOP', 'TRIANGLES', 'TRIANGLE_STRIP', 'TRIANGLE_FAN'];
const VERTICES = [-0.81, 0.12, -0.52, -0.63, -0.21, 0.62, 0.23, -0.61, 0.52, 0.73, 0.83, -0.11];
const vertex = 'attribute vec4 a_Position; void main() { gl_Position = a_Position; gl_PointSize = 6.0; }';
const SHADERS = shaderTags({ vertex, fragment: RED });
const POINT_SIZE = '<gl-attribute name="a_PointSize" value="6"></gl-attribute>';

function plainModes(...draws) {
  return plainWebGl((gl, { program, buffer }) => {
    program(vertex, RED);
    for (const [mode, vertices = VERTICES, first = 0, count = vertices.length / 2] of draws) {
      buffer(vertices, { a_Position: 2 });
      gl.drawArrays(gl[mode], first, count);
    }
  });
}

describe('lesson 4: the seven draw modes', () => {
  for (const mode of MODES) {
    const keyword = mode.toLowerCase().replace('_', '-');
    const builtIn = (vertices) =>
      `<gl-mesh mode="${keyword}" vertices="${vertices}" color="red">${mode === 'POINTS' ? POINT_SIZE : ''}</gl-mesh>`;

    it(`draws ${keyword} with the lesson's shaders`, async () => {
      await expectDrawing(
        `<gl-mesh mode="${keyword}" vertices="${VERTICES}">${SHADERS}</gl-mesh>`,
        plainModes([mode]),
      );
    });

    it(`draws ${keyword} with no shader`, async () => {
      await expectDrawing(builtIn(VERTICES), plainModes([mode]));
    });

    it(`keeps two shapes of ${keyword} apart`, async () => {
      const [above, below] = [0.5, -0.5].map((shift) =>
        VERTICES.map((value, i) => (i % 2 ? value / 2 + shift : value)),
      );
      await expectDrawing(builtIn(above) + builtIn(below), plainModes([mode, above], [mode, below]));
    });
  }

  for (const [how, inside] of [
    ["the lesson's shaders", SHADERS],
    ['no shader', ''],
  ]) {
    it(`follows mode, first and count with ${how}, in WebGL's spelling too`, async () => {
      const scene = await mountScene(`<gl-mesh vertices="${VERTICES}" color="red">${inside}</gl-mesh>`);
      const mesh = scene.firstElementChild;
      for (const mode of MODES.slice(1)) {
        mesh.setAttribute('mode', mode);
        await expectDrawing(scene, plainModes([mode]));
      }
      Object.assign(mesh, { first: 1, count: 4 });
      await expectDrawing(scene, plainModes(['TRIANGLE_FAN', VERTICES, 1, 4]));
      mesh.removeAttribute('mode');
      await expectDrawing(scene, plainModes(['TRIANGLES', VERTICES, 1, 4]));
    });
  }
});
