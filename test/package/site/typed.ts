// Compiled against the installed package. Each expected error must really occur.
import { Matrix4, type GlScene } from 'gl-elements';
import 'gl-elements/gl-triangle.js';

const scene: GlScene = document.createElement('gl-scene');
const triangle = document.querySelector('gl-triangle')!;

scene.clearColor = 'rebeccapurple';
scene.clearColor = null;
triangle.vertices = new Float32Array(6);
triangle.vertices = [
  [0, 1],
  [1, 0],
  [0, 0],
];
triangle.position = [1, 2];
triangle.mode = 'line-loop';
triangle.transform = new Matrix4().setRotate(30, 0, 0, 1);
export const paused: boolean = scene.paused;
scene.addEventListener('gl-frame', ({ detail }) => detail.time.toFixed());
triangle.addEventListener('click', ({ point, index, clientX }) => point[0] + index + clientX);
document.addEventListener('gl-error', ({ detail }) => detail.message.trim());

// @ts-expect-error A boolean is not a list.
scene.paused = [1];
// @ts-expect-error No such property.
triangle.colour = 'red';
// @ts-expect-error No such detail.
scene.addEventListener('gl-error', ({ detail }) => detail.time);
