import fc from 'fast-check';
import '../../../src/entries/index.js';
import {
  expect,
  expectSamePicture,
  mountScene,
  paintCanvas,
  readPixels,
  watchGl,
} from '../../support/index.js';
import { create, pick } from '../../core/scenes.js';
import { paintSquares, range, square } from '../../core/squares.js';

const squares = (count) =>
  range(count)
    .map((i) => square(i))
    .join('');

describe('shapes that come and go', () => {
  it('cost the upload of their own indices, and of no others', async () => {
    const scene = await mountScene(squares(3000));
    const gl = watchGl();
    scene.children[10].remove();
    scene.append(create(square(3000)));
    await scene.renderComplete;
    const indices = gl
      .named(/^buffer/)
      .filter(({ args }) => args[0] === WebGL2RenderingContext.ELEMENT_ARRAY_BUFFER);
    expect(indices.map(({ name, args }) => [name, args[4]])).to.eql([
      ['bufferSubData', 6],
      ['bufferSubData', 6],
    ]);
    expectSamePicture(await readPixels(scene), await readPixels(paintSquares(range(3001).toSpliced(10, 1))));
  });

  it('leave few empty triangles behind', async () => {
    const scene = await mountScene(squares(600));
    const gl = watchGl();
    while (scene.childElementCount > 20) {
      for (let i = 0; i < 10; i++) scene.children[(7 * i) % scene.childElementCount].remove();
      await scene.renderComplete;
      expect(gl.named('drawElements').at(-1).args[1]).to.be.at.most(7 * scene.childElementCount);
    }
  });

  it('keep their buffers and program while they are hidden', async () => {
    const scene = await mountScene(`${square(0)}<gl-sphere></gl-sphere>`);
    const gl = watchGl();
    for (const hidden of [true, false]) {
      scene.lastElementChild.hidden = hidden;
      await scene.renderComplete;
    }
    expect(gl.named(/^(bufferData|linkProgram)/)).to.eql([]);
  });
});

/** A shape's state, in whole pixels and quarter turns, so that Canvas 2D paints it exactly. */
const fresh = () => ({ x: 32, y: 32, width: 8, height: 4, turned: 0, color: null, hidden: false });

const EDITS = {
  add(states, _, parent, a) {
    const element = create(
      '<gl-mesh mode="triangle-fan" vertices="-.5 -.5, .5 -.5, .5 .5, -.5 .5"></gl-mesh>',
    );
    states.set(element, fresh());
    element.scale = [8 / 32, 4 / 32];
    EDITS.move(states, element, parent, a);
  },
  move: (_, element, parent, a) => parent.insertBefore(element, pick([...parent.children, null], a)),
  remove: (_, element) => element.remove(),
  hide: (states, element) => (states.get(element).hidden = element.hidden = !element.hidden),
  position(states, element, _, a, b) {
    const { x, y } = Object.assign(states.get(element), { x: a % 64, y: b % 64 });
    element.position = [x / 32 - 1, 1 - y / 32];
  },
  scale(states, element, _, a, b) {
    const { width, height } = Object.assign(states.get(element), {
      width: 2 + 2 * (a % 12),
      height: 2 + 2 * (b % 12),
    });
    element.scale = [width / 32, height / 32, 1];
  },
  turn: (states, element) => (element.rotation = states.get(element).turned ^= 90),
  color: (states, element, _, a, b) =>
    (element.color = states.get(element).color = [(a % 6) / 5, (b % 6) / 5, 0.2, a % 5 ? 1 : 0.6]),
  named: (states, element) => ((element.color = 'blue'), (states.get(element).color = [0, 0, 1, 1])),
  uncolor: (states, element) => (element.color = states.get(element).color = null),
};
const KINDS = [...Object.keys(EDITS), 'add', 'color', 'color', 'position', 'draw', 'draw', 'draw'];
const GREY = [0.5, 0.5, 0.5, 1];

function paint(states, elements) {
  return paintCanvas(64, 64, (context) => {
    context.fillRect(0, 0, 64, 64);
    for (const { x, y, width, height, turned, color, hidden } of elements.map((element) =>
      states.get(element),
    )) {
      const [across, down] = turned ? [height, width] : [width, height];
      const [red, green, blue, alpha] = color ?? GREY;
      context.fillStyle = `color(srgb ${red} ${green} ${blue} / ${alpha})`;
      if (!hidden) context.fillRect(x - across / 2, y - down / 2, across, down);
    }
  });
}

describe('random edits through properties', function () {
  this.timeout(120_000);

  it('paint what Canvas 2D does and read back as written, across groups, scenes and copies', async () => {
    const number = fc.noBias(fc.nat(9999));
    const edit = fc.tuple(fc.noBias(fc.constantFrom(...KINDS)), number, number, number, number);
    const scenes = [
      await mountScene('<gl-group id="copied"></gl-group><gl-group></gl-group>', 'clear-color="black"'),
      await mountScene('<gl-group></gl-group><gl-use href="#copied"></gl-use>', 'clear-color="black"'),
    ];
    const groups = scenes.flatMap((scene) => [...scene.querySelectorAll('gl-group')]);
    const shown = [
      [groups[0], groups[1]],
      [groups[2], groups[0]],
    ];
    const property = fc.asyncProperty(fc.array(edit, { minLength: 80, maxLength: 80 }), async (edits) => {
      const states = new Map();
      for (const group of groups) group.replaceChildren();
      for (let i = 0; i < 9; i++) EDITS.add(states, null, pick(groups, i), i);
      for (const [kind, element, group, a, b] of edits) {
        if (kind === 'draw') await pick(scenes, a).renderComplete;
        else EDITS[kind](states, pick([...states.keys()], element), pick(groups, group), a, b);
      }
      for (const [index, scene] of scenes.entries()) {
        const expected = paint(
          states,
          shown[index].flatMap((group) => [...group.children]),
        );
        expectSamePicture(await readPixels(scene), await readPixels(expected), { tolerance: 3, blank: true });
      }
      for (const [element, { x, y, color }] of states) {
        expect(element.color).to.eql(color ?? GREY);
        expect(element.position).to.eql([x / 32 - 1, 1 - y / 32, 0]);
      }
    });
    await fc.assert(property, { seed: 2027, numRuns: 20, endOnFailure: true });
  });
});
