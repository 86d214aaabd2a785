import { square } from '../camera/arithmetic.js';
import { expect, expectSamePicture, pixelAt, readPixels } from '../support/index.js';

/** Asserts, on a grid, that the pick names the shape whose id is the colour of the picture there. */
export async function expectPicksMatchPicture(scene) {
  const picture = await readPixels(scene);
  const seen = new Set();
  for (let y = 1; y < 64; y += 7) {
    for (let x = 2; x < 64; x += 7) {
      const pixel = pixelAt(picture, x, y);
      const shown = pixel[3]
        ? ['red', 'lime', 'blue'][pixel.indexOf(Math.max(...pixel.slice(0, 3)))]
        : undefined;
      expect(scene.pick(x + 0.5, y + 0.5)?.element.id, `at ${x}, ${y}`).to.equal(shown);
      seen.add(shown);
    }
  }
  expect(seen.size).to.equal(scene.querySelectorAll('#red, #lime, #blue').length + 1);
  expectSamePicture(await readPixels(scene), picture);
}

export const colored = (color, attributes = '', children = '') =>
  square(`id="${color}" color="${color}" ${attributes}`, children);

export function collect(target, type) {
  const events = [];
  target.addEventListener(type, (event) => events.push(event));
  return events;
}

export const label = (attributes = '', style = '') =>
  `<gl-label ${attributes} style="width: 10px; height: 6px; background: blue; ${style}"></gl-label>`;

/** The middle of an element, from the scene's top left. */
export function middleOf(element, scene) {
  const [box, { left, top }] = [element, scene].map((each) => each.getBoundingClientRect());
  return [box.left + box.width / 2 - left, box.top + box.height / 2 - top];
}

export const hasBox = (element) => element.getClientRects().length > 0;
