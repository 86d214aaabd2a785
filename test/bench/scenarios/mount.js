import { scatter } from '../kit/data.js';
import { aframeScene, aframeTriangle, each, glScene, glTriangle } from '../kit/tags.js';
import { versus } from '../kit/targets.js';

export default {
  title: 'Mounting # triangles from markup',
  size: 10_000,
  isShapes: true,
  loads: (rounds) => Math.ceil(rounds / 2),
  data: scatter,
  targets: [versus('mount', ['aframe'], 0.2), versus('heap', ['aframe'], 0.2)],
  contenders: {
    async 'gl-elements'(shapes) {
      await glScene(each(shapes, glTriangle));
    },

    async aframe(shapes) {
      await aframeScene(each(shapes, aframeTriangle));
    },
  },
};
