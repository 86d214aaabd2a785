// The functions that a listing may start with. It gets only those that it calls.

const FEEDBACK_PARAMETERS = ', feedbackVaryings = [], bufferMode = gl.SEPARATE_ATTRIBS';
const FEEDBACK_CALL = '\n  gl.transformFeedbackVaryings(program, feedbackVaryings, bufferMode);';

const createProgram = (
  parameters = '',
  call = '',
): string => `// Compiles two shaders, and links them into a program.
function createProgram(vertexSource, fragmentSource${parameters}) {
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, vertexSource], [gl.FRAGMENT_SHADER, fragmentSource]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }${call}
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}`;

export const HELPERS = {
  createProgram: createProgram(),
  createFeedbackProgram: createProgram(FEEDBACK_PARAMETERS, FEEDBACK_CALL),

  perspective: `// The projection of a camera: the further away a point is, the larger the w that it is divided by.
function perspective(fieldOfView, aspect, near, far) {
  const f = 1 / Math.tan((fieldOfView * Math.PI) / 360);
  return new DOMMatrix([
    f / aspect, 0, 0, 0,
    0, f, 0, 0,
    0, 0, (far + near) / (near - far), -1,
    0, 0, (2 * far * near) / (near - far), 0,
  ]);
}`,

  lookAt: `// The view of a camera: it moves the world so that the eye is at the origin and looks along -z.
function lookAt(eye, target, up) {
  const normalize = (v) => v.map((part) => part / Math.hypot(...v));
  const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
  const z = normalize(eye.map((part, i) => part - target[i]));
  const x = normalize(cross(up, z));
  return new DOMMatrix([...x, 0, ...cross(z, x), 0, ...z, 0, ...eye, 1]).inverse();
}`,

  normalMatrix: `// The inverse transpose, which keeps normals at right angles to a surface that is stretched.
function normalMatrix(matrix, size) {
  const inverse = matrix.inverse().toFloat32Array();
  return Float32Array.from({ length: size * size }, (_, i) => inverse[4 * (i % size) + Math.floor(i / size)]);
}`,

  sample: `// Reads between the rows of a table that holds one whole turn. A phase of 1 is back at the first row.
function sample(rows, phase) {
  const at = (phase - Math.floor(phase)) * rows.length;
  const [from, to] = [0, 1].map((step) => rows[(Math.floor(at) + step) % rows.length]);
  return from.map((value, i) => value + (to[i] - value) * (at % 1));
}`,

  decode: `// Gives the bytes of an array that is too long to write as numbers.
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}`,

  placeOf: `// Where an event is on the canvas, from 0 to 1, from the bottom left.
function placeOf(event) {
  return [event.offsetX / canvas.clientWidth, 1 - event.offsetY / canvas.clientHeight];
}`,
};

export type Helper = keyof typeof HELPERS;

export const mouseListeners = (start: string): string => `// Where the pointer is, and 1 while it is pressed.
let mouse = ${start};
for (const type of ['pointermove', 'pointerdown', 'pointerup']) {
  canvas.addEventListener(type, (event) => (mouse = [...placeOf(event), event.buttons ? 1 : 0]));
}`;

export const dragListeners = (
  start: string,
): string => `// As on Shadertoy: where a drag is, and where it began. The third number is positive while the
// drag lasts, and the fourth in its first frame.
let drag = ${start};
canvas.addEventListener('pointerdown', (event) => (drag = [...placeOf(event), ...placeOf(event)]));
canvas.addEventListener('pointermove', (event) => drag[2] > 0 && drag.splice(0, 2, ...placeOf(event)));
addEventListener('pointerup', () => (drag[2] = -Math.abs(drag[2])));`;
