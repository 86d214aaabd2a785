/* global THREE */
import { RADIANS, scatter } from '../kit/data.js';
import { each, glScene } from '../kit/tags.js';
import { addMesh, flatMaterial, flatStage, freeze, triangleGeometry } from '../kit/three.js';

const DEPTH = 50;

export default {
  title: `# triangles in chains ${DEPTH} groups deep, every joint bending`,
  size: 10_000,
  isShapes: true,
  isUntuned: true,
  /** Chains of links. A chain starts at its first shape's place, and each further link is one size along. */
  data(count) {
    const links = scatter(count).map((shape, i) =>
      i % DEPTH ? { ...shape, x: shape.size / 2, y: 0 } : shape,
    );
    return Array.from({ length: Math.ceil(count / DEPTH) }, (_, i) =>
      links.slice(i * DEPTH, (i + 1) * DEPTH),
    );
  },
  contenders: {
    async 'gl-elements'(chains) {
      const link = ({ x, y, size, css }) =>
        `<gl-group position="${x} ${y}"><gl-triangle scale="${size}" color="${css}"></gl-triangle>`;
      const scene = await glScene(
        each(chains, (chain) => each(chain, link) + '</gl-group>'.repeat(chain.length)),
      );
      const joints = [...scene.querySelectorAll('gl-group')];
      const links = chains.flat();
      return (time) => {
        for (let i = 0; i < links.length; i++) joints[i].rotation = links[i].speed * links[i].z * time;
      };
    },

    three(chains) {
      const { scene, render } = flatStage();
      const geometry = triangleGeometry();
      const joints = [];
      for (const chain of chains) {
        let parent = scene;
        for (const { x, y, size, css } of chain) {
          const joint = new THREE.Group();
          joint.position.set(x, y, 0);
          freeze(addMesh(joint, { x: 0, y: 0, size }, geometry, flatMaterial({ color: css })));
          parent.add(joint);
          joints.push((parent = joint));
        }
      }
      const links = chains.flat();
      return (time) => {
        for (let i = 0; i < links.length; i++)
          joints[i].rotation.z = links[i].speed * links[i].z * time * RADIANS;
        render();
      };
    },
  },
};
