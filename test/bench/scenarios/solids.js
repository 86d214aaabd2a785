/* global THREE */
import { RADIANS, scatter } from '../kit/data.js';
import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';
import { LIT_TAGS, litStage } from '../kit/three.js';

const SEGMENTS = 8;
/** Each tag's counterpart, with as many triangles. */
const KINDS = {
  'gl-box': () => new THREE.BoxGeometry(),
  'gl-sphere': () => new THREE.SphereGeometry(0.5, SEGMENTS, SEGMENTS / 2),
  'gl-cylinder': () => new THREE.CylinderGeometry(0.5, 0.5, 1, SEGMENTS),
  'gl-cone': () => new THREE.ConeGeometry(0.5, 1, SEGMENTS),
};
const TAGS = Object.keys(KINDS);

export default {
  title: '# lit, turning solids of mixed kinds',
  size: 5_000,
  isShapes: true,
  data: scatter,
  // The two approximate the same lighting model in their own ways.
  picture: { levels: 24, share: 0.02 },
  targets: [versus('main', ['three'], 0.2), versus('frame', ['three'], 1)],
  contenders: {
    async 'gl-elements'(shapes) {
      const solid = ({ x, y, z, size, css }, i) => {
        const tag = TAGS[i % TAGS.length];
        return `<${tag} position="${x} ${y} ${z}" scale="${size}" color="${css}" segments="${tag === 'gl-box' ? 1 : SEGMENTS}"
          roughness="0.6" metalness="0" cull="back"></${tag}>`;
      };
      const solids = [
        ...(await glScene(LIT_TAGS + shapes.map(solid).join(''))).querySelectorAll(TAGS.join()),
      ];
      return (time) => {
        for (let i = 0; i < shapes.length; i++) solids[i].rotation = [shapes[i].speed * time, 30, 0];
      };
    },

    three(shapes) {
      const { scene, render } = litStage();
      const geometries = Object.values(KINDS).map((create) => create());
      const meshes = shapes.map(({ x, y, z, size, css }, i) => {
        const material = new THREE.MeshStandardMaterial({ color: css, roughness: 0.6, metalness: 0 });
        const mesh = new THREE.Mesh(geometries[i % TAGS.length], material);
        mesh.position.set(x, y, z);
        mesh.scale.setScalar(size);
        mesh.rotation.set(0, 30 * RADIANS, 0, 'ZYX');
        scene.add(mesh);
        return mesh;
      });
      return (time) => {
        for (let i = 0; i < shapes.length; i++) meshes[i].rotation.x = shapes[i].speed * time * RADIANS;
        render();
      };
    },
  },
};
