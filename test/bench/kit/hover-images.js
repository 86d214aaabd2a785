// A page of images that ripple under the pointer, which is elsewhere.
import { versus } from './targets.js';

const COLUMNS = 4;
const [WIDTH, HEIGHT, GAP] = [180, 120, 20];

const RIPPLE = `
  uniform sampler2D src;
  uniform float hover, time;
  vec4 ripple(vec2 uv) { return texture(src, uv + 0.02 * hover * sin(uv.yx * 20.0 + time * 4.0)); }`;

/** A different picture for each. */
function imageUrl(index) {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d');
  const gradient = context.createLinearGradient(0, 0, WIDTH, HEIGHT);
  for (const stop of [0, 1]) gradient.addColorStop(stop, `hsl(${index * 37 + stop * 90} 80% 55%)`);
  Object.assign(context, { fillStyle: gradient }).fillRect(0, 0, WIDTH, HEIGHT);
  return canvas.toDataURL();
}

async function show(count, wrap = (image) => image) {
  const cell = (_, index) => `<div>${wrap(`<img src="${imageUrl(index)}">`)}</div>`;
  document.body.innerHTML = `<main style="display: grid; grid-template-columns: repeat(${COLUMNS}, ${WIDTH}px); gap: ${GAP}px">
    ${Array.from({ length: count }, cell).join('')}
  </main>`;
  await Promise.all([...document.images].map((image) => image.decode()));
}

/** `update` is called for each frame. */
export const hoverImages = (update) => ({
  size: 50,
  viewport: { width: 800, height: 600 },
  data: (count) => count,
  hasNoEdges: true,
  programs: { 'vfx-js': `export { VFX } from '@vfx-js/core';` },
  contenders: {
    async 'gl-elements'(count) {
      const shader = `${RIPPLE} in vec2 uv; out vec4 color; void main() { color = ripple(uv); }`;
      await show(count, (image) => `<gl-effect run="hover" src="${shader}">${image}</gl-effect>`);
      await new Promise(requestAnimationFrame);
      return update;
    },

    async 'vfx-js'(count) {
      const { VFX } = await import(`/.cache/built/hover-${update ? 'scrolling' : 'rest'}-vfx-js.js`);
      await show(count);
      const shader = `precision highp float; ${RIPPLE} uniform vec2 resolution, offset; out vec4 outColor;
        void main() { outColor = ripple((gl_FragCoord.xy - offset) / resolution); }`;
      const vfx = new VFX();
      for (const image of document.images) {
        let hover = 0;
        image.onpointerenter = image.onpointerleave = ({ type }) => (hover = +(type === 'pointerenter'));
        await vfx.add(image, { shader, uniforms: { hover: () => hover } });
      }
      await new Promise(requestAnimationFrame);
      return update;
    },

    /** The same page with no effect, which shows what the browser and the harness cost. */
    async html(count) {
      await show(count);
      return update;
    },
  },
});

export const HALF_OF_VFX = versus('main', ['vfx-js'], 0.5);
