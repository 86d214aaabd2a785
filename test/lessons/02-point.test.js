import { plainWebGl, shaderTags } from '../support/index.js';
import { expectDrawing, PLACE_AND_SIZE, RED } from './lesson.js';

const UNIFORM_COLOR = `
  precision mediump float;
  uniform vec4 u_FragColor;
  void main() { gl_FragColor = u_FragColor; }`;

const point = (inside, attributes = '') =>
  `<gl-mesh mode="points" count="1" ${attributes}>${inside}</gl-mesh>`;

const CONSTANTS = `
  <gl-attribute name="a_Position" value="0.5 -0.25"></gl-attribute>
  <gl-attribute name="a_PointSize" value="10"></gl-attribute>`;

function plainPoint({ position = [0.5, -0.25], size = 10, color = [1, 0, 0, 1] } = {}) {
  return plainWebGl((gl, { program, attribute, uniform }) => {
    program(PLACE_AND_SIZE, UNIFORM_COLOR);
    gl.vertexAttrib2fv(attribute('a_Position'), position);
    gl.vertexAttrib1f(attribute('a_PointSize'), size);
    gl.uniform4fv(uniform('u_FragColor'), color);
    gl.drawArrays(gl.POINTS, 0, 1);
  });
}

describe('lesson 2: one point', () => {
  it('comes from a shader with no attributes', async () => {
    const vertex = 'void main() { gl_Position = vec4(0.25, 0.5, 0.0, 1.0); gl_PointSize = 10.0; }';
    const expected = await plainWebGl((gl, { program }) => {
      program(vertex, RED);
      gl.drawArrays(gl.POINTS, 0, 1);
    });
    await expectDrawing(point(shaderTags({ vertex, fragment: RED })), expected);
    await expectDrawing(point(shaderTags({ vertex }), 'color="red"'), expected);
  });

  it('takes its position and size from constant attributes, and follows them', async () => {
    const markup = point(CONSTANTS + shaderTags({ vertex: PLACE_AND_SIZE, fragment: RED }));
    const scene = await expectDrawing(markup, plainPoint());
    const [position, size] = scene.querySelectorAll('gl-attribute');
    position.setAttribute('value', '-0.5 0.5 0');
    size.value = 20;
    await expectDrawing(scene, plainPoint({ position: [-0.5, 0.5], size: 20 }));
  });

  const coloredShaders = shaderTags({ vertex: PLACE_AND_SIZE, fragment: UNIFORM_COLOR });

  it('is coloured by a uniform attribute, and follows it', async () => {
    const markup = point(CONSTANTS + coloredShaders, 'u_FragColor="0 1 0 1"');
    const scene = await expectDrawing(markup, plainPoint({ color: [0, 1, 0, 1] }));
    scene.firstElementChild.setAttribute('u_FragColor', '#336699');
    await expectDrawing(scene, plainPoint({ color: [0.2, 0.4, 0.6, 1] }));
  });

  it('is coloured by <gl-uniform>, or by the uniforms property', async () => {
    const markup = point(
      `${CONSTANTS}${coloredShaders}<gl-uniform name="u_FragColor" value="0 0 1 1"></gl-uniform>`,
    );
    const scene = await expectDrawing(markup, plainPoint({ color: [0, 0, 1, 1] }));
    scene.querySelector('gl-uniform').remove();
    scene.firstElementChild.uniforms.u_FragColor = [1, 1, 0, 1];
    await expectDrawing(scene, plainPoint({ color: [1, 1, 0, 1] }));
  });

  it('needs no shader', async () => {
    await expectDrawing(point(CONSTANTS, 'color="red"'), plainPoint());
    await expectDrawing(
      '<gl-points vertices="0.5 -0.25" size="10" shape="square" color="red"></gl-points>',
      plainPoint(),
    );
  });
});
