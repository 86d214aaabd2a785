import { scatter, swayed } from '../kit/data.js';
import { aframeScene, aframeTriangle, each, glScene, glTriangle } from '../kit/tags.js';
import { TWICE_AFRAME } from '../kit/targets.js';

const move = (shapes, elements) => (time) => {
  for (let i = 0; i < shapes.length; i++) {
    elements[i].setAttribute('position', `${swayed(shapes[i], time)} ${shapes[i].y} 0`);
  }
};

export default {
  title: '# triangles, all moved through setAttribute',
  size: 10_000,
  isShapes: true,
  data: scatter,
  targets: TWICE_AFRAME,
  contenders: {
    async 'gl-elements'(shapes) {
      const scene = await glScene(each(shapes, glTriangle));
      return move(shapes, [...scene.children]);
    },

    async aframe(shapes) {
      const scene = await aframeScene(each(shapes, aframeTriangle));
      return move(shapes, [...scene.querySelectorAll('[geometry]')]);
    },
  },
};
