/* global THREE */
import { scatter } from '../kit/data.js';
import { oglTriangles } from '../kit/ogl.js';
import { each, glScene, glTriangle } from '../kit/tags.js';
import { PROPERTY_TARGETS } from '../kit/targets.js';
import { freeze, threeInstances, threeTriangles } from '../kit/three.js';

/** Each frame, a shape takes over its neighbour's colour. */
const colorOf = (shapes, i, frame) => shapes[(i + frame) % shapes.length].rgb;

export default {
  title: '# triangles, all recoloured through a property',
  size: 10_000,
  isShapes: true,
  data: scatter,
  targets: PROPERTY_TARGETS,
  contenders: {
    async 'gl-elements'(shapes) {
      const triangles = [...(await glScene(each(shapes, glTriangle))).children];
      return (_, frame) => {
        for (let i = 0; i < shapes.length; i++) triangles[i].color = colorOf(shapes, i, frame);
      };
    },

    three(shapes) {
      const { meshes, render } = threeTriangles(shapes);
      meshes.forEach(freeze);
      return (_, frame) => {
        for (let i = 0; i < shapes.length; i++) meshes[i].material.color.fromArray(colorOf(shapes, i, frame));
        render();
      };
    },

    'three-instanced'(shapes) {
      const { mesh, render } = threeInstances(shapes);
      const color = new THREE.Color();
      mesh.instanceColor.setUsage(THREE.DynamicDrawUsage);
      return (_, frame) => {
        for (let i = 0; i < shapes.length; i++)
          mesh.setColorAt(i, color.fromArray(colorOf(shapes, i, frame)));
        mesh.instanceColor.needsUpdate = true;
        render();
      };
    },

    ogl(shapes) {
      const { meshes, render } = oglTriangles(shapes);
      meshes.forEach(freeze);
      return (_, frame) => {
        for (let i = 0; i < shapes.length; i++) meshes[i].color = colorOf(shapes, i, frame);
        render();
      };
    },
  },
};
