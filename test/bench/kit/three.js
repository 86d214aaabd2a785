/* global THREE */
import { SIDE, TRIANGLE_3D } from './data.js';

function stage(camera) {
  const renderer = new THREE.WebGLRenderer({ antialias: globalThis.ANTIALIAS });
  renderer.setSize(SIDE, SIDE);
  document.body.append(renderer.domElement);
  const scene = new THREE.Scene();
  // Otherwise the scene's own update forces one on every child.
  scene.matrixAutoUpdate = false;
  return { renderer, scene, camera, render: () => renderer.render(scene, camera) };
}

/** x and y from -1 to 1, painted in order, with no time spent on sorting or colour conversion. */
export function flatStage() {
  THREE.ColorManagement.enabled = false;
  const flat = stage(new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1));
  flat.renderer.sortObjects = false;
  flat.renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  return flat;
}

/** The camera and lights of `litStage`, as tags. */
export const LIT_TAGS = `<gl-camera position="0 0 3.5" near="0.1" far="20"></gl-camera>
  <gl-light type="ambient" intensity="0.2"></gl-light>
  <gl-light position="1 2 3" intensity="0.7"></gl-light>`;

export function litStage() {
  const lit = stage(new THREE.PerspectiveCamera(45, 1, 0.1, 20));
  lit.camera.position.z = 3.5;
  lit.renderer.toneMapping = THREE.NeutralToneMapping;
  const sun = new THREE.DirectionalLight('white', 0.7 * Math.PI);
  sun.position.set(1, 2, 3);
  lit.scene.add(sun, new THREE.AmbientLight('white', 0.2 * Math.PI));
  return lit;
}

export const triangleGeometry = () =>
  new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(TRIANGLE_3D, 3));

export const flatMaterial = (settings) => new THREE.MeshBasicMaterial({ depthTest: false, ...settings });

export function addMesh(parent, { x, y, size }, geometry, material) {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.set(x, y, 0);
  mesh.scale.setScalar(size);
  mesh.frustumCulled = false;
  parent.add(mesh);
  return mesh;
}

/** Stops three.js from working out a still mesh's matrix every frame. */
export function freeze(mesh) {
  mesh.matrixAutoUpdate = false;
  mesh.updateMatrix();
  return mesh;
}

export function threeTriangles(shapes) {
  const { scene, render } = flatStage();
  const geometry = triangleGeometry();
  const meshes = shapes.map((shape) => addMesh(scene, shape, geometry, flatMaterial({ color: shape.css })));
  return { scene, meshes, render };
}

/** `dummy` is the usual scratch object from which instance matrices are copied. */
export function threeInstances(shapes) {
  const { scene, render } = flatStage();
  const mesh = new THREE.InstancedMesh(triangleGeometry(), flatMaterial(), shapes.length);
  const dummy = new THREE.Object3D();
  const color = new THREE.Color();
  function place(i, x, angle = 0) {
    dummy.position.set(x, shapes[i].y, 0);
    dummy.scale.setScalar(shapes[i].size);
    if (angle) dummy.rotation.z = angle;
    dummy.updateMatrix();
    mesh.setMatrixAt(i, dummy.matrix);
  }
  shapes.forEach((shape, i) => {
    place(i, shape.x);
    mesh.setColorAt(i, color.set(shape.css));
  });
  mesh.frustumCulled = false;
  mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  scene.add(mesh);
  return { mesh, place, render };
}
