// The page of compare-materials.js.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';

const FOV = 35;
const DIRECTION = new THREE.Vector3(0.3, 0.25, 1).normalize();

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.toneMapping = THREE.NeutralToneMapping;
const sky = new HDRLoader().loadAsync('sky.hdr');

/** Over a grey page. */
function pixelsOf(image, size, behind = '#888') {
  const context = new OffscreenCanvas(size, size).getContext('2d');
  context.fillStyle = behind;
  context.fillRect(0, 0, size, size);
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, size, size);
}

/** Returns its picture, a mask of the model, and the camera that it chose. */
async function drawInThree(name, { size, background }) {
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync(name)).scene);
  const { center, radius } = new THREE.Box3().setFromObject(scene).getBoundingSphere(new THREE.Sphere());
  const camera = new THREE.PerspectiveCamera(FOV, 1, radius / 10, radius * 10);
  camera.position.copy(center).addScaledVector(DIRECTION, 2.9 * radius);
  camera.lookAt(center);
  renderer.setSize(size, size);
  scene.environment = Object.assign(await sky, { mapping: THREE.EquirectangularReflectionMapping });
  scene.background = background ? scene.environment : null;
  renderer.render(scene, camera);
  const picture = pixelsOf(renderer.domElement, size);
  scene.background = null;
  scene.overrideMaterial = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  renderer.render(scene, camera);
  return { picture, mask: pixelsOf(renderer.domElement, size, 'black'), camera, center };
}

globalThis.compare = async (name, settings) => {
  const { size, background } = settings;
  const { picture: theirs, mask, camera, center } = await drawInThree(name, settings);
  document.body.innerHTML = `<gl-scene width="${size}" height="${size}" pixel-ratio="1" tone-mapping="neutral">
    <gl-camera position="${camera.position.toArray().join(' ')}" target="${center.toArray().join(' ')}"
      fov="${FOV}" near="${camera.near}" far="${camera.far}"></gl-camera>
    <gl-environment src="sky.hdr" background="${background}"></gl-environment><gl-model></gl-model></gl-scene>`;
  const scene = document.querySelector('gl-scene');
  scene.lastElementChild.src = name;
  const ours = pixelsOf(await createImageBitmap(await scene.toBlob()), size);

  // The mean, over the model's pixels, of the channel that differs most.
  const apart = new ImageData(size, size);
  let [sum, count] = [0, 0];
  for (let i = 0; i < apart.data.length; i += 4) {
    const levels = [0, 1, 2].map((channel) => Math.abs(ours.data[i + channel] - theirs.data[i + channel]));
    apart.data.set([...levels.map((level) => 4 * level), 255], i);
    if (mask.data[i] < 128) continue;
    sum += Math.max(...levels);
    count++;
  }
  const sheet = Object.assign(document.createElement('canvas'), { width: 3 * size, height: size });
  [ours, theirs, apart].forEach((picture, i) => sheet.getContext('2d').putImageData(picture, i * size, 0));
  return {
    difference: sum / count,
    png: sheet.toDataURL(),
    errors: scene.errors.map(({ message }) => message),
  };
};
