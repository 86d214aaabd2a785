import { scatter, swayed } from '../kit/data.js';
import { oglTriangles } from '../kit/ogl.js';
import { each, glScene, glTriangle } from '../kit/tags.js';
import { PROPERTY_TARGETS } from '../kit/targets.js';
import { threeInstances, threeTriangles } from '../kit/three.js';

const moveMeshes = (create) => (shapes) => {
  const { meshes, render } = create(shapes);
  return (time) => {
    for (let i = 0; i < shapes.length; i++) meshes[i].position.x = swayed(shapes[i], time);
    render();
  };
};

export default {
  title: '# triangles, all moved through a property',
  size: 10_000,
  isShapes: true,
  data: scatter,
  targets: PROPERTY_TARGETS,
  contenders: {
    async 'gl-elements'(shapes) {
      const triangles = [...(await glScene(each(shapes, glTriangle))).children];
      return (time) => {
        for (let i = 0; i < shapes.length; i++)
          triangles[i].position = [swayed(shapes[i], time), shapes[i].y];
      };
    },

    three: moveMeshes(threeTriangles),

    'three-instanced'(shapes) {
      const { mesh, place, render } = threeInstances(shapes);
      return (time) => {
        for (let i = 0; i < shapes.length; i++) place(i, swayed(shapes[i], time));
        mesh.instanceMatrix.needsUpdate = true;
        render();
      };
    },

    ogl: moveMeshes(oglTriangles),
  },
};
