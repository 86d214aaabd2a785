import '../../../src/entries/index.js';
import { expectNear, square } from '../camera/arithmetic.js';
import {
  expect,
  frames,
  insert,
  itWith,
  liveContexts,
  mount,
  mountScene,
  mouse,
  pixelAt,
  readPixels,
  setViewport,
  shaderTags,
  touch,
  until,
  watchFrameRequests,
  watchGl,
} from '../../support/index.js';
import { collect } from './support.js';

const TYPES = ['over', 'enter', 'move', 'down', 'up', 'out', 'leave']
  .map((name) => `pointer${name}`)
  .concat('click');
const PAIR = `<gl-group id="group">${square('id="a" position="-.5 0"')}${square('id="b" position=".5 0"')}</gl-group>`;
const SVG_PAIR = `<svg width="64" height="64" style="display: block"><g id="group">
  <rect id="a" y="16" width="32" height="32"/><rect id="b" x="32" y="16" width="32" height="32"/></g></svg>`;

/** What the elements with an id hear, as `listener type target`. */
function listen(root) {
  const heard = [];
  for (const element of root.querySelectorAll('[id]')) {
    for (const type of TYPES) {
      element.addEventListener(type, ({ target, relatedTarget }) => {
        // Before a click on an SVG group, WebKit has the pointer cross to the group, which has no area.
        const to = type === 'pointerover' ? target : relatedTarget;
        if (root.localName !== 'svg' || to?.id !== 'group') heard.push(`${element.id} ${type} ${target.id}`);
      });
    }
  }
  return heard;
}

describe('pointer events on shapes', () => {
  const GESTURES = {
    mouse: [
      (root) => mouse.move(root, 10, 5),
      (root) => mouse.move(root, 10, 30),
      (root) => mouse.move(root, 12, 30),
      () => mouse.down(),
      () => mouse.up(),
      () => mouse.down(),
      (root) => mouse.move(root, 50, 30),
      (root) => mouse.move(root, 50, 60),
      () => mouse.up(),
      (root) => mouse.move(root, 50, 30),
      (root) => mouse.move(root, 100, 30),
      (root) => mouse.move(root, 10, 30),
      () => mouse.down(),
      (root) => mouse.move(root, 50, 30),
      () => mouse.up(),
    ],
    touch: [(root) => touch.tap(root, 10, 30)],
  };
  for (const [name, steps] of Object.entries(GESTURES)) {
    (name === 'touch' ? itWith('touch') : it)(`come as they do to SVG shapes, by ${name}`, async () => {
      const svg = await mount(SVG_PAIR);
      const expected = listen(svg);
      const counts = [];
      await frames(3);
      for (const step of steps) {
        await step(svg);
        await frames(2);
        counts.push(expected.length);
      }
      await mouse.move(svg, 100, 100);
      expected.length = counts.at(-1);
      svg.remove();
      const scene = await mountScene(PAIR);
      const heard = listen(scene);
      await frames(3);
      for (const [index, step] of steps.entries()) {
        await step(scene);
        await until(() => heard.length >= counts[index], `${expected.slice(heard.length)} after ${heard}`);
      }
      expect(expected.length).to.be.above(10);
      expect(heard).to.deep.equal(expected);
    });
  }

  it('reach a listener at the root once, with the point, the index and the keys', async () => {
    const scene = await mountScene(PAIR);
    const seen = [];
    scene.parentElement.addEventListener('click', (event) => seen.push([event.target, event]));
    await mouse.click(scene, 48, 24);
    await mouse.click(scene, 48, 4);
    expect(seen.map(([target]) => target.localName)).to.deep.equal(['gl-mesh', 'gl-scene']);
    expect(seen[0][1]).to.include({
      index: 0,
      offsetX: 48,
      offsetY: 24,
      button: 0,
      shiftKey: false,
      detail: 1,
    });
    expectNear(seen[0][1].point, [0.5, 0.25, 0]);
  });

  it('work a label around the scene once', async () => {
    const scene = await mount(
      `<label><gl-scene width="64" height="64">${PAIR}</gl-scene><input type="checkbox"></label>`,
    );
    const changes = collect(scene.nextElementSibling, 'change');
    await mouse.click(scene, 48, 32);
    expect(changes).to.have.length(1);
  });

  it('land on the right pixel under a CSS transform at pixel ratio 2', async () => {
    await setViewport({ pixelRatio: 2 });
    const scene = await mount(`<div style="transform: rotate(90deg) scale(2); width: 64px; margin: 50px">
      <gl-scene width="64" height="64" style="display: block">${PAIR}</gl-scene></div>`);
    const clicks = collect(scene, 'click');
    await mouse.click(scene, 80, 96);
    expectNear(clicks[0].point, [0.5, 0.25, 0], 0.01);
  });

  it('go on to a shape that has captured the pointer, with points at its depth', async () => {
    const scene = await mountScene(square('position="0 0 .5" scale=".3"'));
    const shape = scene.firstElementChild;
    const [moves, ups] = [collect(shape, 'pointermove'), collect(shape, 'pointerup')];
    shape.addEventListener('pointerdown', ({ pointerId }) => shape.setPointerCapture(pointerId));
    await mouse.drag(scene, [32, 32], [96, 16]);
    expectNear(moves.at(-1).point, [2, 0.5, 0.5], 1e-4);
    expect(ups).to.have.length(1);
  });

  it('follow a shape that moves under a still pointer, and show its cursor', async () => {
    const scene = await mountScene(square('position="5 0" style="cursor: help"'));
    const shape = scene.firstElementChild;
    const [enters, leaves] = [collect(shape, 'pointerenter'), collect(shape, 'pointerleave')];
    await mouse.move(scene, 32, 32);
    shape.position = '0 0';
    await until(() => enters.length);
    expect(getComputedStyle(scene.shadowRoot.querySelector('canvas')).cursor).to.equal('help');
    shape.remove();
    await until(() => leaves.length);
  });

  it('cost nothing until pointed at, and a hover neither waits for the GPU nor draws a frame', async () => {
    const gl = watchGl();
    const scene = await mountScene(PAIR);
    expect([gl.count('readPixels'), scene.stats.targets, scene.stats.programs]).to.deep.equal([0, 0, 1]);
    const moves = collect(scene.querySelector('#a'), 'pointermove');
    const requests = watchFrameRequests();
    await mouse.move(scene, 10, 30);
    await until(() => moves.length);
    expect(gl.named('readPixels').map(({ args }) => args[6]))
      .to.include(0)
      .and.satisfy((into) => into.every((offset) => offset === 0));
    expect(requests.count).to.equal(0);
    await frames(3);
    gl.clear();
    await frames(10);
    expect(gl.calls).to.have.length(0);
  });

  it('come back after a lost context', async () => {
    const scene = await mountScene(PAIR);
    const moves = collect(scene.querySelector('#b'), 'pointermove');
    const gl = liveContexts().at(-1);
    const lose = gl.getExtension('WEBGL_lose_context');
    const lost = collect(gl.canvas, 'webglcontextlost');
    await mouse.move(scene, 10, 30);
    lose.loseContext();
    await until(() => lost.length);
    await frames();
    expect(scene.pick(10, 30)).to.equal(null);
    lose.restoreContext();
    await until(() => scene.pick(10, 30));
    await mouse.move(scene, 50, 30);
    await until(() => moves.length);
  });
});

describe('the hover uniform', () => {
  const fragment = 'uniform float u_hover; void main() { gl_FragColor = vec4(u_hover, 0, 0, 1); }';
  const reds = async (scene) => {
    const picture = await readPixels(scene);
    return [10, 50].map((x) => pixelAt(picture, x, 30)[0]).join();
  };

  for (const covered of [false, true]) {
    it(`follows coverage${covered ? ', under content that lies over the scene' : ''}`, async () => {
      const scene = await mountScene(shaderTags({ fragment }) + PAIR);
      if (covered) insert('<p style="position: absolute; inset: 0; margin: 0"></p>');
      await mouse.move(scene, 10, 30);
      await until(async () => (await reds(scene)) === '255,0');
      await mouse.move(scene, 50, 30);
      await until(async () => (await reds(scene)) === '0,255');
      await mouse.move(scene, 100, 30);
      await until(async () => (await reds(scene)) === '0,0');
    });
  }
});
