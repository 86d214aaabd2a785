import { plainWebGl, shaderTags } from '../support/index.js';
import { expectDrawing, PLACE_AND_SIZE, RED, TRIANGLE, VARYING_COLOR } from './lesson.js';

function plainMesh(shaders, mode, vertices, layout) {
  return plainWebGl((gl, { program, buffer }) => {
    program(shaders.vertex, shaders.fragment);
    buffer(vertices, layout);
    gl.drawArrays(gl[mode], 0, 3);
  });
}

// The built-in shaders work in highp, and the lesson's in mediump.
const PRECISION = { tolerance: 1 };

describe('lesson 7: interleaved data and varyings', () => {
  it('interleaves position and size', async () => {
    const shaders = { vertex: PLACE_AND_SIZE, fragment: RED };
    const vertices = [0, 0.5, 4, -0.5, -0.5, 10, 0.5, -0.5, 16];
    const expected = await plainMesh(shaders, 'POINTS', vertices, { a_Position: 2, a_PointSize: 1 });
    const mesh = (inside) =>
      `<gl-mesh mode="points" layout="a_Position:2 a_PointSize:1" vertices="${vertices}" color="red">${inside}</gl-mesh>`;
    await expectDrawing(mesh(shaderTags(shaders)), expected);
    await expectDrawing(mesh(''), expected);
  });

  describe('position and colour', () => {
    const vertex = `
      attribute vec4 a_Position;
      attribute vec4 a_Color;
      varying vec4 v_Color;
      void main() { gl_Position = a_Position; v_Color = a_Color; }`;
    const shaders = { vertex, fragment: VARYING_COLOR };
    const vertices = [0, 0.5, 1, 0, 0, -0.5, -0.5, 0, 1, 0, 0.5, -0.5, 0, 0, 1];
    const expected = () => plainMesh(shaders, 'TRIANGLES', vertices, { a_Position: 2, a_Color: 3 });
    const mesh = (inside) =>
      `<gl-mesh layout="a_Position:2 a_Color:3" vertices="${vertices}">${inside}</gl-mesh>`;

    it("are blended by the lesson's varying", () => expectDrawing(mesh(shaderTags(shaders)), expected()));

    it('are blended with either shader, or neither', async () => {
      await expectDrawing(mesh(shaderTags({ vertex })), expected(), PRECISION);
      await expectDrawing(mesh(shaderTags({ fragment: VARYING_COLOR })), expected(), PRECISION);
      await expectDrawing(mesh(''), expected(), PRECISION);
    });

    it('can come from separate attributes', async () => {
      const colors = '<gl-attribute name="a_Color" size="3" data="1 0 0 0 1 0 0 0 1"></gl-attribute>';
      await expectDrawing(
        `<gl-mesh vertices="${TRIANGLE}">${colors}${shaderTags(shaders)}</gl-mesh>`,
        expected(),
      );
      await expectDrawing(
        `<gl-triangle colors="red, lime, blue">${shaderTags(shaders)}</gl-triangle>`,
        expected(),
      );
      await expectDrawing('<gl-triangle colors="red, lime, blue"></gl-triangle>', expected(), PRECISION);
    });
  });

  it('computes colour from position, on the far plane at z = 1', async () => {
    const vertex = `
      attribute vec4 a_Position;
      varying vec4 v_Color;
      void main() { gl_Position = a_Position; v_Color = a_Position * 0.5 + 0.5; }`;
    const shaders = { vertex, fragment: VARYING_COLOR };
    const vertices = [0, 0.6, 1, -0.6, -0.6, 1, 0.6, -0.6, 1];
    const expected = await plainMesh(shaders, 'TRIANGLES', vertices, { a_Position: 3 });
    const mesh = `gl-mesh vertices="0 0.6 1, -0.6 -0.6 1, 0.6 -0.6 1"`;
    await expectDrawing(`<${mesh}>${shaderTags(shaders)}</gl-mesh>`, expected);
    await expectDrawing(`<${mesh} colors="0.5 0.8 1, 0.2 0.2 1, 0.8 0.2 1"></gl-mesh>`, expected, PRECISION);
  });
});
