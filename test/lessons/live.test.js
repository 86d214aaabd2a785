import {
  expect,
  frames,
  insert,
  mountScene,
  shaderTags,
  watchFrameRequests,
  watchGl,
} from '../support/index.js';
import { expectDrawing, PLACE, RED, redShape, ROUNDING, transformedTriangle } from './lesson.js';

const SHIFTED = 'attribute vec4 a_Position; void main() { gl_Position = a_Position + vec4(0.25, 0, 0, 0); }';
const expectTriangles = (scene, ...transforms) =>
  expectDrawing(scene, transformedTriangle(...transforms), ROUNDING);

describe('every lesson is live', () => {
  it('follows shader text as it is added, edited and removed', async () => {
    const scene = await mountScene('<gl-triangle color="red"></gl-triangle>');
    scene.firstElementChild.innerHTML = shaderTags({ vertex: SHIFTED });
    await expectTriangles(scene, 'translate(0.25px)');
    scene.querySelector('script').firstChild.data = SHIFTED.replace('0.25', '-0.25');
    await expectTriangles(scene, 'translate(-0.25px)');
    scene.querySelector('script').remove();
    await expectTriangles(scene, 'none');
  });

  for (const [how, inside] of [
    ["the lesson's shaders", shaderTags({ vertex: PLACE, fragment: RED })],
    ['no shader', ''],
  ]) {
    const triangle = `<gl-triangle color="red" scale="0.5">${inside}</gl-triangle>`;

    it(`follows a shape with ${how} as it is copied, moved, hidden and removed`, async () => {
      const scene = await mountScene(
        `<gl-group position="-0.5 0">${triangle}</gl-group><gl-group position="0.5 0"></gl-group>`,
      );
      const [left, right] = scene.children;
      const shape = left.firstElementChild;
      const [onLeft, onRight] = ['translate(-0.5px) scale(0.5)', 'translate(0.5px) scale(0.5)'];
      right.append(shape);
      await expectTriangles(scene, onRight);
      left.append(shape.cloneNode(true));
      await expectTriangles(scene, onLeft, onRight);
      right.hidden = true;
      await expectTriangles(scene, onLeft);
      right.hidden = false;
      left.remove();
      await expectTriangles(scene, onRight);
      shape.removeAttribute('scale');
      await expectTriangles(scene, 'translate(0.5px)');
    });

    it(`paints a shape with ${how} in document order`, async () => {
      const scene = await mountScene(
        `<gl-triangle color="red">${inside}</gl-triangle><gl-triangle color="blue"></gl-triangle>`,
      );
      scene.append(scene.firstElementChild);
      await expectDrawing(scene, redShape());
    });

    it(`costs nothing while a scene with ${how} is still`, async () => {
      await mountScene(triangle);
      await frames(3);
      const [requests, gl] = [watchFrameRequests(), watchGl()];
      insert('<p>The rest of the page changes.</p>');
      await frames(6);
      expect(requests.count).to.equal(0);
      expect(gl.count()).to.equal(0);
    });
  }
});
