import { Matrix4 } from '../../src/entries/index.js';
import { mountScene, plainWebGl, shaderTags } from '../support/index.js';
import { expectDrawing, PLACE, RED, ROUNDING, TRANSFORM, transformedTriangle, TRIANGLE } from './lesson.js';

const triangle = (attributes, vertex) =>
  `<gl-triangle color="red" ${attributes}>${vertex ? shaderTags({ vertex, fragment: RED }) : ''}</gl-triangle>`;

function plainTriangle(vertex, setUniforms) {
  return plainWebGl((gl, { program, buffer, uniform }) => {
    program(vertex, RED);
    buffer(TRIANGLE, { a_Position: 2 });
    setUniforms(gl, uniform);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  });
}

describe('lesson 5: transforms', () => {
  it('translates by a vec4 uniform', async () => {
    const vertex = `
      attribute vec4 a_Position;
      uniform vec4 u_Translation;
      void main() { gl_Position = a_Position + u_Translation; }`;
    const expected = plainTriangle(vertex, (gl, uniform) =>
      gl.uniform4f(uniform('u_Translation'), 0.2, 0.3, 0, 0),
    );
    await expectDrawing(triangle('u_Translation="0.2 0.3 0 0"', vertex), expected);
  });

  it('rotates by sine and cosine uniforms', async () => {
    const vertex = `
      attribute vec4 a_Position;
      uniform float u_CosB, u_SinB;
      void main() {
        gl_Position.x = a_Position.x * u_CosB - a_Position.y * u_SinB;
        gl_Position.y = a_Position.x * u_SinB + a_Position.y * u_CosB;
        gl_Position.zw = vec2(a_Position.z, 1.0);
      }`;
    const [sin, cos] = [Math.sin(0.7), Math.cos(0.7)];
    const expected = plainTriangle(vertex, (gl, uniform) => {
      gl.uniform1f(uniform('u_SinB'), sin);
      gl.uniform1f(uniform('u_CosB'), cos);
    });
    await expectDrawing(triangle(`u_SinB="${sin}" u_CosB="${cos}"`, vertex), expected);
  });

  for (const css of ['translate(0.3px, -0.2px)', 'rotate(40deg)', 'scale(0.7, 1.6)']) {
    it(`applies ${css} as the numbers of a mat4 uniform`, async () => {
      const numbers = new DOMMatrix(css).toFloat32Array().join(' ');
      await expectDrawing(triangle(`u_xformMatrix="${numbers}"`, TRANSFORM), transformedTriangle(css));
    });
  }

  it('takes a transform list or a Matrix4 as that uniform', async () => {
    const markup = triangle('u_xformMatrix="translate(0.3 0.1) rotate(40)"', TRANSFORM);
    const scene = await expectDrawing(
      markup,
      transformedTriangle('translate(0.3px, 0.1px) rotate(40deg)'),
      ROUNDING,
    );
    scene.firstElementChild.uniforms.u_xformMatrix = new Matrix4()
      .setRotate(40, 0, 0, 1)
      .translate(0.3, 0.1, 0);
    await expectDrawing(scene, transformedTriangle('rotate(40deg) translate(0.3px, 0.1px)'), ROUNDING);
  });

  const CASES = [
    ['position="0.3 -0.2"', 'translate(0.3px, -0.2px)'],
    ['rotation="40"', 'rotate(40deg)'],
    ['rotation="20 50 70"', 'rotateZ(70deg) rotateY(50deg) rotateX(20deg)'],
    ['scale="0.7 1.6"', 'scale(0.7, 1.6)'],
    [
      'scale="0.5 1.2" rotation="40" position="0.3 0.1"',
      'translate(0.3px, 0.1px) rotate(40deg) scale(0.5, 1.2)',
    ],
    ['transform="translate(0.4) rotate(70)"', 'translate(0.4px) rotate(70deg)'],
    ['transform="rotate(70 0 0 1) translate(0.4 0 0)"', 'rotate(70deg) translate(0.4px)'],
    ['transform="1 0.3 0 0, 0 1 0 0, 0 0 1 0, 0.2 0.1 0 1"', 'matrix(1, 0.3, 0, 1, 0.2, 0.1)'],
    ['position="0.4 0" transform="rotate(70) scale(1 0.6)"', 'rotate(70deg) scale(1, 0.6) translate(0.4px)'],
  ];

  for (const [how, vertex] of [
    ['a shader that takes u_xformMatrix', TRANSFORM],
    ['a shader that takes no matrix', PLACE],
    ['no shader', undefined],
  ]) {
    describe(`with ${how}`, () => {
      for (const [attributes, css] of CASES) {
        it(`draws ${attributes}`, async () => {
          await expectDrawing(triangle(attributes, vertex), transformedTriangle(css), ROUNDING);
        });
      }

      it('composes a Matrix4 in order, and follows it when it is assigned again', async () => {
        const scene = await mountScene(triangle('', vertex));
        const matrix = new Matrix4().setTranslate(0.3, 0.1, 0).rotate(40, 0, 0, 1);
        scene.firstElementChild.transform = matrix;
        await expectDrawing(scene, transformedTriangle('translate(0.3px, 0.1px) rotate(40deg)'), ROUNDING);
        scene.firstElementChild.transform = matrix.scale(0.5, 1.2, 1);
        await expectDrawing(
          scene,
          transformedTriangle('translate(0.3px, 0.1px) rotate(40deg) scale(0.5, 1.2)'),
          ROUNDING,
        );
        scene.firstElementChild.transform = null;
        await expectDrawing(scene, transformedTriangle('none'));
      });

      it('composes groups from the inside out, through a plain wrapper', async () => {
        const markup = `
          <gl-group rotation="70"><div>
            <gl-group position="0.4 0">${triangle('scale="0.6"', vertex)}</gl-group>
          </div></gl-group>`;
        await expectDrawing(
          markup,
          transformedTriangle('rotate(70deg) translate(0.4px) scale(0.6)'),
          ROUNDING,
        );
      });
    });
  }
});
