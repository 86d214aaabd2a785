import { expect, plainWebGl, shaderTags, watchGl } from '../support/index.js';
import { expectDrawing, PLACE, RED, redShape, TRIANGLE } from './lesson.js';

const SHADERS = shaderTags({ vertex: PLACE, fragment: RED });

describe('lesson 3: a triangle from a buffer', () => {
  for (const [type, name, position] of [
    ['vec4', 'a_Position', 'a_Position'],
    ['vec2', 'position', 'vec4(position, 0.0, 1.0)'],
    ['vec2', 'aVertexPosition', 'vec4(aVertexPosition, 0.0, 1.0)'],
    ['vec3', 'corner', 'vec4(corner, 1.0)'],
  ]) {
    it(`feeds attribute ${type} ${name}`, async () => {
      const vertex = `attribute ${type} ${name}; void main() { gl_Position = ${position}; }`;
      const expected = plainWebGl((gl, { program, buffer }) => {
        program(vertex, RED);
        buffer(TRIANGLE, { [name]: 2 });
        gl.drawArrays(gl.TRIANGLES, 0, 3);
      });
      await expectDrawing(
        `<gl-mesh vertices="${TRIANGLE}">${shaderTags({ vertex, fragment: RED })}</gl-mesh>`,
        expected,
      );
    });
  }

  it('needs neither shader, nor both', async () => {
    const expected = await redShape();
    await expectDrawing('<gl-triangle color="red"></gl-triangle>', expected);
    await expectDrawing(`<gl-mesh vertices="${TRIANGLE}" color="red"></gl-mesh>`, expected);
    await expectDrawing(`<gl-triangle color="red">${shaderTags({ vertex: PLACE })}</gl-triangle>`, expected);
    await expectDrawing(`<gl-triangle>${shaderTags({ fragment: RED })}</gl-triangle>`, expected);
  });

  for (const usage of ['STATIC_DRAW', 'DYNAMIC_DRAW', 'STREAM_DRAW']) {
    it(`uploads as ${usage}, and again when the same array is assigned`, async () => {
      const gl = watchGl();
      const keyword = usage.split('_')[0].toLowerCase();
      const scene = await expectDrawing(
        `<gl-mesh vertices="${TRIANGLE}" usage="${keyword}">${SHADERS}</gl-mesh>`,
        redShape(),
      );
      expect(gl.named('bufferData').map(({ args }) => args[2])).to.include(WebGL2RenderingContext[usage]);

      const vertices = new Float32Array([-1, -1, 0.7, -1, -1, 0.3]);
      scene.firstElementChild.vertices = vertices;
      await expectDrawing(scene, redShape(vertices));
      vertices[0] = 0.6;
      vertices[1] = 0.8;
      scene.firstElementChild.vertices = vertices;
      await expectDrawing(scene, redShape(vertices));
    });
  }

  const CORNERS = [-0.8, 0.7, -0.6, -0.5, 0.5, -0.8, 0.7, 0.6, 0, 0];
  const indexed = (indices) =>
    plainWebGl((gl, { program, buffer }) => {
      program(PLACE, RED);
      buffer(CORNERS, { a_Position: 2 });
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint8Array(indices), gl.STATIC_DRAW);
      gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_BYTE, 0);
    });

  for (const [how, inside] of [
    ["the lesson's shaders", SHADERS],
    ['no shader', ''],
  ]) {
    it(`draws by indices with ${how}, and follows them`, async () => {
      const markup = `<gl-mesh vertices="${CORNERS}" indices="0 1 4, 2 3 4" color="red">${inside}</gl-mesh>`;
      const scene = await expectDrawing(markup, indexed([0, 1, 4, 2, 3, 4]));
      const mesh = scene.firstElementChild;
      mesh.indices = new Uint8Array([1, 2, 4, 3, 0, 4]);
      await expectDrawing(scene, indexed([1, 2, 4, 3, 0, 4]));
      Object.assign(mesh, { first: 3, count: 3 });
      await expectDrawing(scene, indexed([3, 0, 4]));
    });
  }
});
