import { scatter } from '../kit/data.js';
import { each, glScene, glTriangle } from '../kit/tags.js';
import { atMost, versus } from '../kit/targets.js';
import { addMesh, freeze, threeTriangles } from '../kit/three.js';

const EACH_FRAME = 100;

/** Removes shapes from all over the scene, and appends as many new ones elsewhere. */
function churn(shapes, objects, replace) {
  let turn = 0;
  return (_, frame) => {
    for (let i = 0; frame > 0 && i < EACH_FRAME; i++) {
      const slot = (++turn * 7919) % shapes.length;
      const { y, z, size, css } = shapes[slot];
      objects[slot] = replace(objects[slot], { x: z, y, size, css });
    }
  };
}

export default {
  title: `${EACH_FRAME} triangles added and removed each frame, among #`,
  size: 10_000,
  isShapes: true,
  data: scatter,
  targets: [
    versus('main', ['three'], 0.2),
    // Rebuilding the batch would send at least three vertices of two floats for every shape.
    atMost('uploaded', (size) => Math.max(size, 10_000) * 24),
  ],
  contenders: {
    async 'gl-elements'(shapes) {
      const scene = await glScene(each(shapes, glTriangle));
      return churn(shapes, [...scene.children], (old, { x, y, size, css }) => {
        old.remove();
        const triangle = document.createElement('gl-triangle');
        triangle.position = [x, y];
        triangle.scale = size;
        triangle.color = css;
        return scene.appendChild(triangle);
      });
    },

    three(shapes) {
      const { scene, meshes, render } = threeTriangles(shapes);
      const update = churn(shapes, meshes.map(freeze), (old, shape) => {
        scene.remove(old);
        return freeze(addMesh(scene, shape, old.geometry, old.material));
      });
      return (time, frame) => {
        update(time, frame);
        render();
      };
    },
  },
};
