import { glElements, SIZE, SLOW_SHADER, source, webgl } from '../kit/slow-shader.js';
import { atMost, versus } from '../kit/targets.js';

export default {
  ...SLOW_SHADER,
  title: 'An 800×600 shader of # steps, from its third second on',
  realTime: { settle: 3000, span: 3000, rounds: 1 },
  // Ours has fewer pixels, on purpose.
  picture: { levels: 16, share: 0.02 },
  targets: [
    atMost('pageFrame', 1000 / 30),
    atMost('frame', 1000 / 30),
    versus('pageFrame', ['shader-doodle', 'paper-shaders'], 0.1),
  ],
  programs: { 'paper-shaders': `export { ShaderMount } from '@paper-design/shaders';` },
  contenders: {
    'gl-elements': (steps) => glElements(steps),

    'shader-doodle'(steps) {
      document.body.innerHTML = `<shader-doodle shadertoy width="${SIZE.width}" height="${SIZE.height}">
        <script type="x-shader/x-fragment">${source(steps)}</script>
      </shader-doodle>`;
    },

    async 'paper-shaders'(steps) {
      const { ShaderMount } = await import('/.cache/built/slow-shader-paper-shaders.js');
      document.body.innerHTML = `<div style="width: ${SIZE.width}px; height: ${SIZE.height}px"></div>`;
      const fragment = `#version 300 es
        precision highp float;
        uniform mediump vec2 u_resolution; uniform float u_time; out vec4 result;
        #define iResolution u_resolution
        #define iTime u_time
        ${source(steps)}
        void main() { mainImage(result, gl_FragCoord.xy); }`;
      // It draws at a pixel ratio of 2 or more unless it is told otherwise.
      new ShaderMount(document.body.firstChild, fragment, {}, { antialias: false }, 1, 0, 1);
    },

    webgl,
  },
};
