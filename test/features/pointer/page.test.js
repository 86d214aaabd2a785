import '../../../src/entries/index.js';
import { expectNear, square } from '../camera/arithmetic.js';
import {
  afterTest,
  expect,
  expectPixel,
  frames,
  insert,
  itWith,
  mount,
  mountScene,
  mouse,
  readPixels,
  touch,
  until,
} from '../../support/index.js';
import { collect } from './support.js';

/** What a listener hears until the test ends, as `read` gives it at the time. */
function hear(target, types, read, capture = false) {
  const heard = [];
  const stop = new AbortController();
  afterTest(() => stop.abort());
  for (const type of types.split(' '))
    target.addEventListener(type, (event) => heard.push(read(event)), { capture, signal: stop.signal });
  return heard;
}

const MOUSE_SHADER = `<gl-shader><script type="x-shader/x-fragment">
  void mainImage(out vec4 color, vec2 p) { color = vec4(iMouse.xy / iResolution.xy, 0, 1); }
</script></gl-shader>`;

describe('the page around a scene', () => {
  it("hears each of the browser's moves at once and in order, over many points", async () => {
    const scene = await mountScene('<gl-points size="4"></gl-points>');
    const points = scene.firstChild;
    // A point for each pixel, with the rest of 200,000 out of sight.
    points.vertices = Float32Array.from({ length: 400_000 }, (_, i) =>
      i < 8192 ? ((i % 2 ? i >> 7 : (i >> 1) % 64) + 0.5) / 32 - 1 : 9,
    );
    const onPoints = collect(points, 'pointermove');
    await mouse.move(scene, 5, 30);
    await until(() => onPoints.length);
    const moves = hear(window, 'pointermove', (event) => [event.clientX, event.isTrusted]);
    const captured = hear(window, 'pointermove', (event) => event.clientX, true);
    const onScene = collect(scene, 'pointermove');
    const expected = [];
    for (let x = 10; x < 50; x += 2) {
      expected.push([x, true]);
      await mouse.move(scene, x, 30);
      await until(() => captured.includes(x));
      expect(moves).to.eql(expected);
    }
    const { index } = scene.pick(48, 30);
    await until(() => onPoints.at(-1).index === index && onScene.at(-1).index === index);
    expect(moves).to.eql(expected);
    expect(captured).to.eql(captured.toSorted());
  });

  it('hears a move over a shape once, from that shape, as frameworks expect at their root', async () => {
    const scene = await mountScene(`<gl-group>${square('id="shape"')}</gl-group>`);
    const own = collect(scene.querySelector('#shape'), 'pointermove');
    const moves = hear(document, 'pointermove', (event) => ({
      names: [
        event.target.id,
        ...event
          .composedPath()
          .slice(0, 2)
          .map((each) => each.localName),
      ],
      point: event.point,
    }));
    await mouse.move(scene, 20, 32);
    await until(() => own.length);
    expect(moves.at(-1).names[0]).to.equal('shape');
    moves.length = 0;
    await mouse.move(scene, 40, 24);
    await until(() => own.length === 2);
    expect(moves.map(({ names }) => names)).to.eql([['shape', 'gl-mesh', 'gl-group']]);
    expectNear(moves[0].point, [0.25, 0.25, 0]);
    await mouse.move(scene, 2, 2);
    await until(() => moves.at(-1).names[0] === '');
    expect(own).to.have.length(2);
  });

  for (const mode of ['open', 'closed']) {
    it(`sees nothing inside a component whose shadow root is ${mode}`, async () => {
      const host = insert('<div id="host"></div>').firstChild;
      const root = host.attachShadow({ mode });
      root.innerHTML = `<gl-scene width="64" height="64">${square('id="shape"')}</gl-scene>`;
      await root.firstChild.renderComplete;
      const [inner, outer] = [root, window].map((at) => hear(at, 'pointermove click', (e) => e.target.id));
      await mouse.move(host, 30, 32);
      await until(() => inner.at(-1) === 'shape');
      inner.length = outer.length = 0;
      await mouse.move(host, 32, 32);
      await until(() => inner.length);
      await mouse.down();
      await mouse.up();
      expect([new Set(inner), new Set(outer)]).to.eql([new Set(['shape']), new Set(['host'])]);
    });
  }

  it('hears presses, clicks and leaving once, with a capturing listener too', async () => {
    const scene = await mountScene(square('id="shape"'));
    const overs = collect(scene.firstChild, 'pointerover');
    await mouse.move(scene, 32, 32);
    await until(() => overs.length);
    const types = 'pointerdown pointerup click pointerout';
    const listeners = [window, document, scene.parentNode].map((target) =>
      hear(target, types, (event) => `${event.type} ${event.target.id}`, true),
    );
    await mouse.down();
    await mouse.up();
    await mouse.move(scene, 300, 300);
    await until(() => listeners[2].includes('pointerout shape'));
    for (const heard of listeners) expect(heard).to.eql(types.split(' ').map((type) => `${type} shape`));
  });

  it('gets a click after a press that swaps the canvas', async () => {
    const scene = await mount(`<gl-scene width="64" height="64">${MOUSE_SHADER}</gl-scene>`);
    const canvas = scene.shadowRoot.querySelector('canvas');
    const clicks = collect(scene, 'click');
    scene.addEventListener('pointerdown', () =>
      scene.insertAdjacentHTML('beforeend', '<gl-line vertices="-1 -1, 1 -1"></gl-line>'),
    );
    await mouse.move(scene, 32, 20);
    await mouse.down();
    await until(() => !canvas.isConnected);
    await mouse.up();
    await frames();
    expect(clicks).to.have.length(1);
  });

  it('may be zoomed by CSS', async () => {
    const container = await mount('<div></div>');
    container.innerHTML = `<div style="zoom: 1.5"><gl-scene width="64" height="64" style="padding: 8px; display: block">
      ${MOUSE_SHADER}${square('id="shape" position=".5 .5" scale=".2"')}</gl-scene></div>`;
    const scene = container.querySelector('gl-scene');
    await scene.renderComplete;
    const clicks = collect(scene, 'click');
    await mouse.click(container, (8 + 48) * 1.5, (8 + 16) * 1.5);
    expect([clicks[0].target.id, clicks[0].offsetX, clicks[0].offsetY]).to.eql(['shape', 56, 24]);
    expectNear(clicks[0].point, [0.5, 0.5, 0], 0.01);
    expectPixel(await readPixels(scene), 5, 5, [191, 191, 0], 4);
  });

  it('can turn pointer-events off and on with a class', async () => {
    insert('<style>.still gl-mesh { pointer-events: none }</style>');
    const scene = await mountScene(`${square()}<gl-group>${square('id="inner"')}</gl-group>`);
    for (const still of [false, true, false]) {
      scene.parentNode.classList.toggle('still', still);
      expect(scene.pick(32, 32)?.element.id).to.equal(still ? undefined : 'inner');
    }
  });

  itWith('touchScrolling')('scrolls with a swipe up, but leaves one sideways to a shader', async () => {
    const scene = await mountScene(MOUSE_SHADER, 'width="200" height="200"');
    insert('<div style="height: 3000px"></div>');
    afterTest(() => scrollTo(0, 0));
    await frames(2);
    await touch.start(scene, 20, 100);
    for (const x of [60, 100, 160]) await touch.move(scene, x, 100);
    await touch.end();
    expectPixel(await readPixels(scene), 5, 5, [204, 128, 0], 2);
    await touch.start(scene, 100, 180);
    for (const y of [130, 110]) await touch.move(scene, 100, y);
    await touch.end();
    await until(() => scrollY > 0);
  });

  itWith('touch')("hears a finger's moves once, while the shape that it holds gets them", async () => {
    const scene = await mountScene(square('id="shape"'), 'style="touch-action: none"');
    const own = collect(scene.firstChild, 'pointermove');
    const moves = hear(window, 'pointermove', (event) => [event.target.id, event.isTrusted]);
    await touch.start(scene, 32, 32);
    await touch.move(scene, 96, 32);
    await touch.end();
    expect(moves).to.eql([['shape', true]]);
    expect(own).to.have.length(1);
    expectNear(own[0].point, [2, 0, 0]);
  });
});
