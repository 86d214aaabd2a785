import { SIDE } from '../kit/data.js';
import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';
import { context, shadertoy } from '../kit/webgl.js';

const image = (body) => `
  vec4 at(vec2 pixel) { return texture(iChannel0, pixel / iResolution.xy); }
  void mainImage(out vec4 color, in vec2 p) { ${body} }`;
const blur = (step) => image(`color = (at(p - ${step}) + 2.0 * at(p) + at(p + ${step})) / 4.0;`);

// Ink is dropped, spread both ways and carried along. Each pass reads the one before, and the first reads
// the last. No ink falls at time 0, so that it does not matter how many frames mounting took.
const PASSES = [
  image(`vec2 cell = fract(p / 128.0 + iTime * 3.0) - 0.5;
    float drop = smoothstep(0.2, 0.1, length(cell)) * step(0.001, iTime);
    color = at(p) * 0.9 + drop * vec4(p / iResolution.xy, 0.5, 1.0) * 0.5;`),
  blur('vec2(2.0, 0.0)'),
  blur('vec2(0.0, 2.0)'),
  image('color = at(p + 6.0 * sin(p.yx / 40.0));'),
];
const SCREEN = image('color = vec4(at(p).rgb, 1.0);');

function floatTarget(gl) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, SIDE, SIDE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return { texture, framebuffer };
}

export default {
  title: 'A four-pass feedback shader',
  hasNoEdges: true,
  targets: [versus('frame', ['webgl'], 1.05)],
  contenders: {
    async 'gl-elements'() {
      const shader = (source, input) => `<gl-shader>
        <script type="x-shader/x-fragment">${source}</script><gl-texture src="#pass${input}"></gl-texture>
      </gl-shader>`;
      const passes = PASSES.map(
        (source, i) => `<gl-pass id="pass${i}">${shader(source, (i + 3) % 4)}</gl-pass>`,
      );
      await glScene(passes.join('') + shader(SCREEN, 3));
    },

    webgl() {
      const gl = context();
      gl.getExtension('EXT_color_buffer_float');
      gl.getExtension('OES_texture_float_linear');
      const targets = PASSES.map(() => floatTarget(gl));
      const draws = [...PASSES, SCREEN].map((source) => shadertoy(gl, source));
      return (time) => {
        for (let i = 0; i < draws.length; i++) {
          gl.bindFramebuffer(gl.FRAMEBUFFER, targets[i]?.framebuffer ?? null);
          gl.bindTexture(gl.TEXTURE_2D, targets[(i + 3) % 4].texture);
          draws[i](time);
        }
      };
    },
  },
};
