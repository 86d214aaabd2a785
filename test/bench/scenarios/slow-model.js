import { SIDE } from '../kit/data.js';
import { awaitWholeModel, EYE, FOV, PRODUCT, productTags, SAME_PRODUCT, TARGET } from '../kit/product.js';
import { AUTO_SCRIPT } from '../kit/tags.js';
import { versus } from '../kit/targets.js';

export default {
  title: 'Navigation to the first picture of a model, on Slow 4G',
  isPage: true,
  network: 'Slow 4G',
  picture: SAME_PRODUCT,
  loads: () => 3,
  targets: [versus('mount', ['three'], 0.5)],
  programs: {
    // It makes its studio while the model travels.
    three: `import { NeutralToneMapping, PerspectiveCamera, PMREMGenerator, Scene, WebGLRenderer } from 'three';
      import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
      import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
      import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
      const loading = new GLTFLoader().loadAsync('${PRODUCT}');
      const renderer = new WebGLRenderer({ antialias: ANTIALIAS });
      renderer.toneMapping = NeutralToneMapping;
      renderer.setSize(${SIDE}, ${SIDE});
      document.body.append(renderer.domElement);
      const scene = new Scene();
      scene.environment = new PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04).texture;
      const camera = new PerspectiveCamera(${FOV}, 1, 0.01, 10);
      camera.position.set(${EYE});
      const controls = new OrbitControls(camera, renderer.domElement);
      controls.target.set(${TARGET});
      controls.update();
      const render = () => renderer.render(scene, camera);
      controls.addEventListener('change', render);
      scene.add((await loading).scene);
      requestAnimationFrame(render);`,
  },
  contenders: {
    'gl-elements': () => awaitWholeModel() + AUTO_SCRIPT + productTags(),
    three: () =>
      `${awaitWholeModel()}<script type="module" src="/.cache/built/slow-model-three.js"></script>`,
  },
};
