import { scatter, wave } from '../kit/data.js';
import { oglTriangles } from '../kit/ogl.js';
import { each, glScene, glTriangle } from '../kit/tags.js';
import { PROPERTY_TARGETS } from '../kit/targets.js';
import { freeze, threeInstances, threeTriangles } from '../kit/three.js';

const moveMesh =
  (create) =>
  ({ shapes, index }) => {
    const { meshes, render } = create(shapes);
    meshes.filter((_, i) => i !== index).forEach(freeze);
    return (time) => {
      meshes[index].position.x = wave(time);
      render();
    };
  };

export default {
  title: 'One of # triangles moved',
  size: 10_000,
  isShapes: true,
  data(count) {
    const shapes = scatter(count);
    const index = count >> 1;
    // Large enough for the picture check to notice if it stays behind.
    Object.assign(shapes[index], { y: 0, size: 0.4 });
    return { shapes, index };
  },
  targets: PROPERTY_TARGETS,
  contenders: {
    async 'gl-elements'({ shapes, index }) {
      const triangle = (await glScene(each(shapes, glTriangle))).children[index];
      return (time) => (triangle.position = [wave(time), 0]);
    },

    three: moveMesh(threeTriangles),

    'three-instanced'({ shapes, index }) {
      const { mesh, place, render } = threeInstances(shapes);
      return (time) => {
        place(index, wave(time));
        mesh.instanceMatrix.addUpdateRange(index * 16, 16);
        mesh.instanceMatrix.needsUpdate = true;
        render();
      };
    },

    ogl: moveMesh(oglTriangles),
  },
};
