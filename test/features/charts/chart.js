// Reads a chart as its reader would: by the text on the page, and where that is.
import { expect, mount } from '../../support/index.js';

export const mountChart = (children, attributes = '') =>
  mount(
    `<gl-scene ${attributes} lang="en-US" width="320" height="200" pixel-ratio="1" antialias="false">${children}</gl-scene>`,
  );

/** The parts of some name in a tag, each with its text, and its box and middle from the top left of the scene. */
export function partsOf(element, part = 'tick') {
  const origin = element.closest('gl-scene').getBoundingClientRect();
  return [...element.shadowRoot.querySelectorAll(`[part=${part}]`)]
    .filter(({ textContent, offsetWidth }) => textContent && offsetWidth)
    .map((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      const [left, top] = [x - origin.x, y - origin.y];
      const box = { left, top, right: left + width, bottom: top + height };
      return { element: each, text: each.textContent, ...box, x: left + width / 2, y: top + height / 2 };
    });
}

export const textsOf = (element, part) =>
  partsOf(element, part).map(({ text }) => text.replace(/[^\S\n]/g, ' '));

/** Asserts that no text of a scene's axes and legends leaves it or lies on another, and that no axis repeats itself. */
export function expectLegible(scene, note = '') {
  const guides = [...scene.querySelectorAll('gl-axis, gl-legend')];
  const all = guides.flatMap((guide) =>
    ['tick', 'label', 'category'].flatMap((part) => partsOf(guide, part)),
  );
  for (const guide of guides) expect([...new Set(textsOf(guide))], note).to.eql(textsOf(guide));
  all.forEach((a, index) => {
    const margins = [a.left, a.top, scene.clientWidth - a.right, scene.clientHeight - a.bottom];
    expect(Math.min(...margins), `${note}: room round ${a.text}`).to.be.above(-1);
    for (const b of all.slice(index + 1)) {
      const apart = Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
      expect(apart, `${note}: from ${a.text} to ${b.text}`).to.be.above(-1.1);
    }
  });
}
