/* global THREE */
import { scatter } from '../kit/data.js';
import { each, glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';
import { addMesh, flatStage, freeze, triangleGeometry } from '../kit/three.js';

const FRAGMENT = `uniform float u_time, u_phase;
  void main() { gl_FragColor = vec4(0.5 + 0.5 * cos(u_phase + 8.0 * u_time + vec3(0.0, 2.0, 4.0)), 1.0); }`;

export default {
  title: "# triangles that share a user's shader and differ in a uniform",
  size: 1_000,
  isShapes: true,
  data: scatter,
  targets: [versus('main', ['three'], 0.5)],
  contenders: {
    async 'gl-elements'(shapes) {
      const triangle = ({ x, y, z, size }) =>
        `<gl-triangle position="${x} ${y}" scale="${size}" u_phase="${z * 3}"></gl-triangle>`;
      const shader = `<script type="x-shader/x-fragment">${FRAGMENT}</script>`;
      await glScene(`<gl-group>${shader}${each(shapes, triangle)}</gl-group>`);
    },

    three(shapes) {
      const { scene, render } = flatStage();
      const geometry = triangleGeometry();
      const clock = { value: 0 };
      for (const shape of shapes) {
        const uniforms = { u_time: clock, u_phase: { value: shape.z * 3 } };
        const material = new THREE.ShaderMaterial({ fragmentShader: FRAGMENT, uniforms, depthTest: false });
        freeze(addMesh(scene, shape, geometry, material));
      }
      return (time) => {
        clock.value = time;
        render();
      };
    },
  },
};
