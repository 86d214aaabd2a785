// A shader that software GL draws a few times a second, and the ways to show it.
import { context, shadertoy } from './webgl.js';

export const SIZE = { width: 800, height: 600 };

/** A ray march through fog. Time barely moves it, so that pictures from different moments can be compared. */
export const source = (steps) => `void mainImage(out vec4 color, in vec2 pixel) {
  vec3 ray = normalize(vec3((2.0 * pixel - iResolution.xy) / iResolution.y, 1.5));
  vec3 point = vec3(0.3, 0.1, 1e-4 * iTime), glow = vec3(0.0);
  for (int i = 0; i < ${steps}; i++) {
    float fog = abs(dot(sin(point), cos(point.yzx)));
    glow += (1.0 + cos(point.z + vec3(0.0, 2.0, 4.0))) * fog;
    point += ray * (5.0 + fog) / ${steps}.0;
  }
  color = vec4(0.6 * glow / ${steps}.0, 1.0);
}`;

export function glElements(steps, attributes = '') {
  document.body.innerHTML = `<gl-scene width="${SIZE.width}" height="${SIZE.height}" ${attributes}>
    <gl-shader><script type="x-shader/x-fragment">${source(steps)}</script></gl-shader>
  </gl-scene>`;
}

export const webgl = (steps) => shadertoy(context(SIZE), source(steps));

/** What the two scenarios share. */
export const SLOW_SHADER = {
  size: 130,
  data: (steps) => steps,
  viewport: SIZE,
  antialias: false,
  hasNoEdges: true,
};
