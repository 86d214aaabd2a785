import '../../../src/entries/index.js';
import { expectNear, pinhole, square } from '../camera/arithmetic.js';
import {
  expect,
  expectError,
  expectPixel,
  frames,
  insert,
  mount,
  mountScene,
  mouse,
  screenshot,
  setViewport,
  until,
  watchFrameRequests,
} from '../../support/index.js';
import { hasBox, label, middleOf } from '../pointer/support.js';

customElements.define(
  'test-caption',
  class extends HTMLElement {
    constructor() {
      super();
      this.attachShadow({ mode: 'open' }).innerHTML =
        `<gl-group position=".5 0">${label()}${square()}<slot></slot></gl-group>`;
    }
  },
);

describe('<gl-label>', () => {
  it('shows over the picture at its point, inside rotators, groups and wrappers', async () => {
    const scene = await mountScene(
      `<gl-camera position="1 1 3"></gl-camera>${square('color="red" scale="9"')}
      <gl-rotator speed="90"><div style="position: relative"><gl-group position=".5 0">${label('position=".2 0"')}</gl-group></div></gl-rotator>`,
      'paused time="1"',
    );
    const element = scene.querySelector('gl-label');
    const toPixel = pinhole({ eye: [1, 1, 3] });
    expectNear(middleOf(element, scene), toPixel([0, 0.7, 0]), 0.05);
    const picture = await screenshot(scene);
    expectPixel(picture, ...toPixel([0, 0.7, 0]), 'blue');
    expectPixel(picture, 32, 40, 'red');
    await scene.step(60);
    expectNear(middleOf(element, scene), toPixel([-0.7, 0, 0]), 0.05);
  });

  it("works in a component's shadow root and slot", async () => {
    const scene = await mountScene(
      `<test-caption>${label('position="0 .5"')}</test-caption>`,
      'dir="rtl" style="padding: 8px"',
    );
    const inner = scene.firstElementChild.shadowRoot;
    expectNear(middleOf(inner.querySelector('gl-label'), scene), [56, 40], 0.05);
    expectNear(middleOf(scene.querySelector('gl-label'), scene), [56, 24], 0.05);
    expect(hasBox(inner.querySelector('gl-mesh'))).to.equal(false);
  });

  it('puts its anchor on the point, a margin away', async () => {
    const scene = await mountScene(label('', 'margin: 2px'));
    const element = scene.firstElementChild;
    const MIDDLES = { center: [32, 32], top: [32, 37], right: [25, 32], 'Bottom-Left': [39, 27] };
    for (const [anchor, middle] of Object.entries(MIDDLES)) {
      element.anchor = anchor;
      await scene.renderComplete;
      expectNear(middleOf(element, scene), middle, 0.05);
    }
    element.anchor = 'north';
    await scene.renderComplete;
    expectError('anchor', 'top left');
  });

  it('is hidden behind the camera and in a hidden group, and the nearer of two is on top', async () => {
    const scene = await mountScene(
      `<gl-camera></gl-camera>${label('position="0 0 1"', 'background: lime')}<gl-group>${label()}</gl-group>`,
    );
    const [near, far] = scene.querySelectorAll('gl-label');
    expectPixel(await screenshot(scene), 32, 32, 'lime');
    near.position = '0 0 4';
    await scene.renderComplete;
    expect([near, far].map(hasBox)).to.deep.equal([false, true]);
    far.parentElement.hidden = true;
    await scene.renderComplete;
    expect(hasBox(far)).to.equal(false);
  });

  it('holds ordinary HTML, which is rendered even while the scene is far off screen', async () => {
    const scene = await mountScene('<gl-label><button>Go</button></gl-label>');
    let clicks = 0;
    scene.querySelector('button').addEventListener('click', () => clicks++);
    await mouse.click(scene, 32, 32);
    expect(clicks).to.equal(1);
    const below = insert('<gl-scene style="margin-top: 3000px"><gl-label>Far</gl-label></gl-scene>');
    await until(() => below.innerText.trim() === 'Far');
  });

  it('gives no box to the shapes beside it, and leaves no trace when removed', async () => {
    const scene = await mountScene(
      `${square()}<gl-group>${square()}${label()}</gl-group><gl-group>${square()}</gl-group>`,
    );
    expect([...scene.querySelectorAll('*')].filter(hasBox).map(({ localName }) => localName)).to.deep.equal([
      'gl-label',
    ]);
    scene.querySelector('gl-label').remove();
    await until(() => !scene.querySelector('[gl-pinned]'));
    expect([...scene.querySelectorAll('*')].filter(hasBox)).to.deep.equal([]);
  });

  it('moves without the picture being drawn again, follows a resize, and then rests', async () => {
    const scene = await mountScene(square() + label());
    const { frames: drawn } = scene.stats;
    scene.lastElementChild.position = '.5 .5';
    await frames(2);
    expectNear(middleOf(scene.lastElementChild, scene), [48, 16], 0.05);
    expect(scene.stats.frames).to.equal(drawn);
    scene.style.width = '128px';
    await until(() => middleOf(scene.lastElementChild, scene)[0] === 96);
    await frames(2);
    const requests = watchFrameRequests();
    await frames(3);
    expect(requests.count).to.equal(0);
  });

  it('adds no attribute to our tags, and outlasts a morph to the same HTML', async () => {
    const tags = `<gl-group position=".5 0">${label()}</gl-group>`;
    const scene = await mountScene(`${tags}<div>${tags}</div>`);
    const source = document.createElement('template');
    source.innerHTML = `${tags}<div>${tags}</div>`;
    expect(scene.firstChild.outerHTML).to.equal(source.content.firstChild.outerHTML);
    // As idiomorph and morphdom do.
    const wanted = source.content.querySelectorAll('*');
    scene.querySelectorAll('*').forEach((element, index) => {
      for (const name of element.getAttributeNames())
        if (!wanted[index].hasAttribute(name)) element.removeAttribute(name);
    });
    await frames();
    for (const element of scene.querySelectorAll('gl-label'))
      expectNear(middleOf(element, scene), [48, 32], 0.05);
  });

  it("follows the scene's padding", async () => {
    const scene = await mountScene(label());
    for (const [padding, middle] of [
      ['6px 0 0 20px', [52, 38]],
      ['0 20px 6px 0', [32, 32]],
    ]) {
      await frames(2);
      scene.style.padding = padding;
      await frames(2);
      expectNear(middleOf(scene.firstChild, scene), middle, 0.05);
    }
  });

  for (const hidden of ['from the start', 'later']) {
    it(`is in place at pixel ratio 2 in a scene that was drawn while hidden ${hidden}`, async () => {
      await setViewport({ pixelRatio: 2 });
      const scene = await mount(
        `<gl-scene ${hidden === 'later' ? 'style="width: 100px"' : 'hidden'}>${square()}${label()}</gl-scene>`,
      );
      scene.hidden = true;
      await frames(2);
      scene.lastChild.position = '.5 0';
      await scene.renderComplete;
      await frames(2);
      scene.hidden = false;
      await frames(3);
      expectNear(middleOf(scene.lastChild, scene), [scene.offsetWidth * 0.75, scene.offsetHeight / 2], 0.05);
    });
  }

  it('may be a subclass, hold another label, and be styled to any display', async () => {
    customElements.define('test-label', class extends customElements.get('gl-label') {});
    const scene = await mountScene(
      `<gl-group><test-label style="display: flex"><p>a${label()}</p><b>b</b></test-label></gl-group>`,
    );
    const displays = ['test-label', 'p', 'b'].map(
      (tag) => getComputedStyle(scene.querySelector(tag)).display,
    );
    expect(displays).to.eql(['flex', 'block', 'block']);
    expect(hasBox(scene.querySelector('gl-label'))).to.equal(true);
  });
});
