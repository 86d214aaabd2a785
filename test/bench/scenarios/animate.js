import { scatter } from '../kit/data.js';
import { aframeScene, aframeTriangle, each, glScene, glTriangle } from '../kit/tags.js';
import { TWICE_AFRAME } from '../kit/targets.js';

// A-Frame's animations start on their second frame.
const ONE_FRAME = (1000 / 60).toFixed(4);
const destination = ({ x, y, z }) => `${(x + 0.2 * z).toFixed(4)} ${y} 0`;

export default {
  title: '# triangles, all moved by declared animations',
  size: 10_000,
  isShapes: true,
  data: scatter,
  targets: TWICE_AFRAME,
  contenders: {
    async 'gl-elements'(shapes) {
      const animation = (shape) =>
        `<gl-animate attribute="position" values="${shape.x} ${shape.y} 0; ${destination(shape)}" duration="500ms" delay="${ONE_FRAME}ms" direction="alternate"></gl-animate>`;
      await glScene(each(shapes, (shape) => glTriangle(shape, animation(shape))));
    },

    async aframe(shapes) {
      const animation = (shape) =>
        `animation="property: position; to: ${destination(shape)}; dur: 500; dir: alternate; loop: true; easing: linear"`;
      await aframeScene(each(shapes, (shape) => aframeTriangle(shape, animation(shape))));
    },
  },
};
