import { glScene } from '../kit/tags.js';
import { context } from '../kit/webgl.js';

// What the browser and the benchmark spend on any frame. Every figure of the other scenarios includes it.
export default {
  title: 'An empty frame',
  picture: false,
  contenders: {
    async 'gl-elements'() {
      const scene = await glScene('');
      return (_, frame) => (scene.clearColor = [frame % 2, 0, 0]);
    },

    webgl() {
      const gl = context();
      return (_, frame) => {
        gl.clearColor(frame % 2, 0, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
      };
    },
  },
};
