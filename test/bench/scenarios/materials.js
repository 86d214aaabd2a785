/* global THREE */
import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';
import { LIT_TAGS, litStage } from '../kit/three.js';

const SEGMENTS = 48;
const RADIUS = 0.42;
/** Named as both the tags' properties and three.js's are. */
const MATERIALS = [
  { color: '#ffd88a', metalness: 1, roughness: 0.1 },
  { color: '#3a7bd5', roughness: 0.6 },
  { color: '#c01030', roughness: 0.5, clearcoat: 1, clearcoatRoughness: 0.05 },
  { color: '#202060', roughness: 0.9, sheen: 1, sheenColor: '#8090ff' },
  { color: '#ffffff', roughness: 0, transmission: 1, thickness: 0.5 },
  { color: '#808080', metalness: 1, roughness: 0.2, iridescence: 1 },
  { color: '#d0d0d0', metalness: 1, roughness: 0.35, anisotropy: 0.8 },
  { color: '#80ffc0', roughness: 0.3, transmission: 1, thickness: 0.5 },
  { color: '#102010', roughness: 0.2, ior: 2 },
];
const placeOf = (i, time) => [0.9 * ((i % 3) - 1), 0.9 * (Math.floor(i / 3) - 1), 0.2 * Math.sin(time + i)];

/** A panorama of a sky over the ground, with two bright windows. */
function sky() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1024, height: 512 });
  const context = canvas.getContext('2d');
  context.fillStyle = context.createLinearGradient(0, 0, 0, 512);
  ['#6090d0', '#e0d8c8', '#403830'].forEach((color, i) => context.fillStyle.addColorStop(i / 2, color));
  context.fillRect(0, 0, 1024, 512);
  context.fillStyle = 'white';
  for (const x of [560, 820]) context.fillRect(x, 100, 120, 90);
  return canvas;
}

export default {
  title: 'Nine materials, from metal to glass, under an environment and a light',
  // The two approximate the same lighting model in their own ways.
  picture: { levels: 24, share: 0.02 },
  targets: [versus('frame', ['three'], 1)],
  contenders: {
    async 'gl-elements'() {
      const ball = `<gl-sphere radius="${RADIUS}" segments="${SEGMENTS}" cull="back"></gl-sphere>`;
      const scene = await glScene(`${LIT_TAGS}<gl-environment background></gl-environment>`);
      scene.lastElementChild.src = sky();
      scene.insertAdjacentHTML('beforeend', ball.repeat(MATERIALS.length));
      const balls = [...scene.querySelectorAll('gl-sphere')];
      balls.forEach((ball, i) => Object.assign(ball, MATERIALS[i], { position: placeOf(i, 0) }));
      await scene.renderComplete;
      return (time) => balls.forEach((ball, i) => (ball.position = placeOf(i, time)));
    },

    three() {
      const { scene, render } = litStage();
      scene.background = scene.environment = Object.assign(new THREE.CanvasTexture(sky()), {
        mapping: THREE.EquirectangularReflectionMapping,
        colorSpace: THREE.SRGBColorSpace,
      });
      const geometry = new THREE.SphereGeometry(RADIUS, SEGMENTS, SEGMENTS / 2);
      const balls = MATERIALS.map(
        (material) =>
          new THREE.Mesh(geometry, new THREE.MeshPhysicalMaterial({ sheenRoughness: 0.5, ...material })),
      );
      scene.add(...balls);
      return (time) => {
        balls.forEach((ball, i) => ball.position.set(...placeOf(i, time)));
        render();
      };
    },
  },
};
