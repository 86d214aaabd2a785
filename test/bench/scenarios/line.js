/* global THREE */
import { wave } from '../kit/data.js';
import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';
import { flatStage } from '../kit/three.js';

const WIDTH = 3;
const pan = (time) => 0.2 * wave(time);

export default {
  title: 'A line of # vertices, panned',
  size: 100_000,
  /** A wavy spiral, as x, y and z. */
  data(count) {
    const vertices = new Float32Array(count * 3);
    for (let i = 0; i < count; i++) {
      const angle = (i / count) * 20 * Math.PI;
      const radius = 0.05 + (0.7 * i) / count + 0.015 * Math.sin(angle * 12);
      vertices.set([radius * Math.cos(angle), radius * Math.sin(angle)], i * 3);
    }
    return vertices;
  },
  // Ours has smooth edges even without multisampling, and Line2 has not.
  picture: { levels: 160, share: 0.01 },
  targets: [versus('frame', ['three-line2'], 1)],
  contenders: {
    async 'gl-elements'(vertices) {
      const scene = await glScene(`<gl-camera bounds="-1 -1 1 1"></gl-camera>
        <gl-line components="3" width="${WIDTH}" join="round" cap="round" color="white"></gl-line>`);
      const [camera, line] = scene.children;
      line.vertices = vertices;
      await scene.renderComplete;
      return (time) => (camera.bounds = [pan(time) - 1, -1, pan(time) + 1, 1]);
    },

    'three-line2'(vertices) {
      const { scene, camera, render } = flatStage();
      const material = new THREE.LineMaterial({ color: 'white', linewidth: WIDTH, depthTest: false });
      scene.add(new THREE.Line2(new THREE.LineGeometry().setPositions(vertices), material));
      return (time) => {
        camera.position.x = pan(time);
        render();
      };
    },
  },
};
