import { versus } from '../kit/targets.js';

const SIDE = 96;

const shader = (index, declarations) => `<script type="x-shader/x-fragment">
  ${declarations}
  void main() {
    vec2 p = gl_FragCoord.xy / u_resolution - 0.5;
    float ring = 14.0 * length(p) + 3.0 * p.y - 8.0 * u_time + ${index % 6}.0;
    gl_FragColor = vec4(0.5 + 0.5 * cos(ring + vec3(0.0, 2.0, 4.0)), 1.0);
  }
</script>`;

function show(count, markup) {
  document.body.innerHTML = Array.from({ length: count }, (_, i) => markup(i)).join('');
  document.body.style.cssText = `display: grid; grid-template-columns: repeat(10, ${SIDE}px)`;
  return [...document.body.children];
}

export default {
  title: '# moving scenes on a page',
  size: 60,
  viewport: { width: 10 * SIDE, height: 6 * SIDE },
  // Each keeps its default: shader-doodle has no other setting.
  antialias: true,
  data: (count) => count,
  hasNoEdges: true,
  targets: [versus('main', ['shader-doodle'], 1), versus('frame', ['shader-doodle'], 1)],
  contenders: {
    async 'gl-elements'(count) {
      const declarations = 'uniform vec2 u_resolution; uniform float u_time;';
      const scene = (i) =>
        `<gl-scene width="${SIDE}" height="${SIDE}" pixel-ratio="1"><gl-shader>${shader(i, declarations)}</gl-shader></gl-scene>`;
      await Promise.all(show(count, scene).map(({ renderComplete }) => renderComplete));
    },

    async 'shader-doodle'(count) {
      const doodle = (i) =>
        `<shader-doodle width="${SIDE}" height="${SIDE}">${shader(i, '')}</shader-doodle>`;
      const doodles = show(count, doodle);
      while (!doodles.every(({ surface }) => surface)) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    },
  },
};
