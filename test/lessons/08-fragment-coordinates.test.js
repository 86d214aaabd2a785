import { mountScene, plainWebGl, shaderTags } from '../support/index.js';
import { expectDrawing, PLACE, TRIANGLE } from './lesson.js';

const fragment = `
  precision mediump float;
  uniform float u_Width;
  uniform float u_Height;
  void main() { gl_FragColor = vec4(gl_FragCoord.x / u_Width, 0.0, gl_FragCoord.y / u_Height, 1.0); }`;

const TRIANGLE_TAG = `<gl-triangle>${shaderTags({ vertex: PLACE, fragment })}</gl-triangle>`;

function plainGradient(width, height, givenWidth = width) {
  return plainWebGl(
    (gl, { program, buffer, uniform }) => {
      program(PLACE, fragment);
      buffer(TRIANGLE, { a_Position: 2 });
      gl.uniform1f(uniform('u_Width'), givenWidth);
      gl.uniform1f(uniform('u_Height'), height);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
    { width, height },
  );
}

describe('lesson 8: colour from gl_FragCoord', () => {
  it('supplies u_Width and u_Height, and follows the size', async () => {
    const scene = await mountScene(TRIANGLE_TAG, 'width="80" height="48"');
    await expectDrawing(scene, plainGradient(80, 48));
    Object.assign(scene, { width: 40, height: 72 });
    await expectDrawing(scene, plainGradient(40, 72));
  });

  it("supplies them in the drawing buffer's pixels", async () => {
    const scene = await mountScene(TRIANGLE_TAG, 'width="40" height="24" pixel-ratio="2"');
    await expectDrawing(scene, plainGradient(80, 48));
  });

  it('needs no vertex shader', async () => {
    await expectDrawing(`<gl-triangle>${shaderTags({ fragment })}</gl-triangle>`, plainGradient(64, 64));
  });

  it('prefers a given value, until it is removed', async () => {
    const scene = await mountScene(TRIANGLE_TAG);
    scene.firstElementChild.setAttribute('u_Width', '200');
    await expectDrawing(scene, plainGradient(64, 64, 200));
    scene.firstElementChild.removeAttribute('u_Width');
    await expectDrawing(scene, plainGradient(64, 64));
  });
});
