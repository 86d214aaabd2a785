import '../../../src/entries/index.js';
import {
  expect,
  frames,
  mountScene,
  pixelAt,
  plainWebGl,
  readPixels,
  until,
  watchFrameRequests,
  watchGl,
} from '../../support/index.js';

export const script = (source, attributes = '') =>
  `<script type="x-shader/x-fragment" ${attributes}>${source}</script>`;

/** Markup for a `<gl-shader>`. */
export const shader = (source, attributes = '', children = '') =>
  `<gl-shader ${attributes}>${script(source)}${children}</gl-shader>`;

/** A GLSL 1.00 shader whose colour is `color`, an expression that may use `uv`. */
export const flat = (color, declarations = '') =>
  `varying vec2 uv; ${declarations}\nvoid main() { gl_FragColor = ${color}; }`;

/** A Shadertoy shader whose colour is `color`, an expression that may use the pixel `p`. */
export const toy = (color) => `void mainImage(out vec4 c, in vec2 p) { c = ${color}; }`;

/** Markup that shows a texture over the whole scene or pass. */
export const show = (src, attributes = '') =>
  shader(
    flat('texture2D(map, uv)', 'uniform sampler2D map;'),
    '',
    `<gl-texture src="${src}" ${attributes}></gl-texture>`,
  );

export const mountPaused = (children, attributes = '') =>
  mountScene(children, `${attributes} paused time="0"`);

export const pictureOf = async (children, attributes) => readPixels(await mountPaused(children, attributes));

/** The red, green and blue at the middle of a scene. */
export const middleOf = async (scene) => pixelAt(await readPixels(scene), 32, 32).slice(0, 3);

/** A fragment shader over the whole of a plain WebGL canvas. `setUp` sets its uniforms. */
export function plainShader(fragment, setUp = () => {}, options = {}) {
  const version = fragment.startsWith('#version 300') ? 2 : 1;
  const [head, input, output] =
    version === 2 ? ['#version 300 es\n', 'in', 'out'] : ['', 'attribute', 'varying'];
  const vertex = `${head}${input} vec2 p; ${output} vec2 uv; void main() { uv = p * .5 + .5; gl_Position = vec4(p, 0, 1); }`;
  return plainWebGl(
    (gl, steps) => {
      steps.program(vertex, fragment);
      steps.buffer([-1, -1, 3, -1, -1, 3], { p: 2 });
      setUp(gl, steps);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    },
    { version, ...options },
  );
}

/** Asserts that, once settled, the page asks for no frames and makes no WebGL calls. */
export async function expectIdle(scene) {
  await scene.renderComplete;
  const [requests, gl] = [watchFrameRequests(), watchGl()];
  const activityDuring = async (count) => {
    const before = requests.count + gl.count();
    await frames(count);
    return requests.count + gl.count() - before;
  };
  await until(async () => !(await activityDuring(3)), 'the scene to settle');
  expect(await activityDuring(4), 'frame requests and WebGL calls').to.equal(0);
}
