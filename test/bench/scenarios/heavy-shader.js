import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';
import { context, shadertoy } from '../kit/webgl.js';

// A ray march through a glowing lattice, with no early exit.
const SOURCE = `void mainImage(out vec4 color, in vec2 pixel) {
  vec3 ray = normalize(vec3((2.0 * pixel - iResolution.xy) / iResolution.y, 1.5));
  vec3 point = vec3(0.3, 0.1, 4.0 * iTime), glow = vec3(0.0);
  for (int i = 0; i < 16; i++) {
    float gap = abs(dot(sin(point), cos(point.yzx))) * 0.4 + 0.05;
    glow += (1.0 + cos(point.z * 2.0 + vec3(0.0, 2.0, 4.0))) * 0.003 / gap;
    point += ray * gap;
  }
  color = vec4(glow, 1.0);
}`;

export default {
  title: 'A heavy full-screen shader',
  hasNoEdges: true,
  targets: [versus('frame', ['webgl'], 1.05)],
  contenders: {
    async 'gl-elements'() {
      await glScene(`<gl-shader><script type="x-shader/x-fragment">${SOURCE}</script></gl-shader>`);
    },

    webgl: () => shadertoy(context(), SOURCE),
  },
};
