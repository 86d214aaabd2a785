import { SIDE, TRIANGLE_3D } from '../kit/data.js';
import { AUTO_SCRIPT, sceneTag } from '../kit/tags.js';
import { versus } from '../kit/targets.js';

export default {
  title: 'Navigation to the first triangle, on Slow 4G',
  isPage: true,
  network: 'Slow 4G',
  loads: () => 5,
  targets: [versus('mount', ['three'], 0.5)],
  programs: {
    three: `import { BufferGeometry, Camera, Float32BufferAttribute, Mesh, MeshBasicMaterial, Scene, WebGLRenderer } from 'three';
      const renderer = new WebGLRenderer({ antialias: ANTIALIAS });
      renderer.setSize(${SIDE}, ${SIDE});
      document.body.append(renderer.domElement);
      const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute([${TRIANGLE_3D}], 3));
      const scene = new Scene().add(new Mesh(geometry, new MeshBasicMaterial({ color: 'red' })));
      requestAnimationFrame(() => renderer.render(scene, new Camera()));`,
  },
  contenders: {
    'gl-elements': () => AUTO_SCRIPT + sceneTag('<gl-triangle color="red"></gl-triangle>'),
    three: () => '<script type="module" src="/.cache/built/slow-triangle-three.js"></script>',
  },
};
