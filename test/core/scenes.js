// Markup and checks that the tests of the core share.
import { expectPixel, readPixels } from '../support/index.js';

export const COVER = 'vertices="-1 -1, 3 -1, -1 3"';

/** A triangle over the whole scene. */
export const cover = (attributes = '', children = '') =>
  `<gl-mesh ${COVER} ${attributes}>${children}</gl-mesh>`;

export const fragment = (source) => `<script slot="fragment" type="x-shader/x-fragment">${source}</script>`;

/** A shape over the whole scene, in the colour that a GLSL 1.00 expression gives. */
export const painted = (declarations, color, attributes = '', children = '') =>
  cover(attributes, fragment(`${declarations}\nvoid main() { gl_FragColor = ${color}; }`) + children);

export async function expectCenter(scene, color, tolerance) {
  const picture = await readPixels(scene);
  expectPixel(picture, picture.width >> 1, picture.height >> 1, color, tolerance);
}

/** Adds 1/255 to its red each frame, starting from `seed`, and shows it. */
export const counter = (id, seed = 0) => `
  <gl-pass id="${id}" type="float">
    ${painted(
      'uniform sampler2D last; uniform int frame;',
      `vec4(frame == 0 ? ${seed}. / 255. : texture2D(last, vec2(.5)).r + 1. / 255., 0, 0, 1)`,
      `texture="#${id}"`,
    )}
  </gl-pass>
  <gl-texture-quad src="#${id}" scale="2"></gl-texture-quad>`;

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const create = (markup) => {
  const template = document.createElement('template');
  template.innerHTML = markup;
  return document.importNode(template.content.firstElementChild, true);
};

/** The member of `list` that any whole number stands for. */
export const pick = (list, number) => list[number % list.length];
