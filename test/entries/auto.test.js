import '../../src/entries/index.js';
import {
  expect,
  expectPixel,
  expectSamePicture,
  mount,
  mouse,
  quadrants,
  readPixels,
  release,
  requestCount,
  serve,
  toPng,
  until,
} from '../support/index.js';
import { Gltf } from '../features/models/fixtures.js';
import { openPage, pictureOf, scene } from './pages.js';

const FRAGMENT = 'void main() { gl_FragColor = vec4(gl_FragCoord.xy / 64., 0, 1); }';
const TRIANGLE = '<gl-triangle color="red"></gl-triangle>';

describe('auto.js', () => {
  let picture;
  before(async () => (picture = await serve('a.png', await toPng(quadrants()), { type: 'image/png' })));

  const PAGES = {
    'a shader': [() => `<gl-shader>${FRAGMENT}</gl-shader>`, ['shaders', 'glsl']],
    'a triangle in a rotator': [() => `<gl-rotator>${TRIANGLE}</gl-rotator>`, ['shapes']],
    'a texture attribute': [() => `<gl-triangle texture="${picture}"></gl-triangle>`, ['shapes', 'textures']],
    'a shader attribute': [
      () => `<gl-triangle fragment-shader="${FRAGMENT}"></gl-triangle>`,
      ['shapes', 'glsl'],
    ],
    'a variable': [() => '<gl-triangle color="var(--ink)"></gl-triangle>', ['shapes', 'theme']],
    'a scissor': [() => '<gl-triangle scissor="0 0 .5 1"></gl-triangle>', ['shapes', 'render-state']],
    'many shapes': [() => TRIANGLE.repeat(20), ['shapes', 'batching']],
    'a lit solid': [() => '<gl-camera></gl-camera><gl-sphere></gl-sphere>', ['camera', 'lighting', 'solids']],
    'a plot': [
      () =>
        '<gl-camera bounds="0 0 4 4" pan-zoom></gl-camera><gl-line vertices="1 1, 3 2" width="5"></gl-line>',
      ['camera', 'controls', 'lines', 'glsl'],
    ],
    'a chart': [
      () => `<gl-camera bounds="1 0 100 4" x-scale="log"></gl-camera><gl-axis grid></gl-axis>
        <gl-points vertices="2 1, 30 2" color="red"></gl-points>`,
      ['camera', 'points', 'theme'],
    ],
    'a buffer': [
      () => `<gl-shader>uniform sampler2D u_buffer0;
        #ifdef BUFFER_0
        ${FRAGMENT}
        #else
        void main() { gl_FragColor = texture2D(u_buffer0, gl_FragCoord.yx / 64.); }
        #endif</gl-shader>`,
      ['shaders', 'glsl', 'passes'],
    ],
    'faint points': [
      () => `<gl-points vertices="${'0 0,'.repeat(200)}" size="20" opacity=".02" color="navy"></gl-points>`,
      ['points', 'passes'],
    ],
  };
  const OPTIONAL =
    'batching camera controls diagnostics glsl lighting lines models passes points pointer render-state shaders shapes solids textures theme'.split(
      ' ',
    );

  for (const [name, [markup, wanted]] of Object.entries(PAGES)) {
    it(`fetches only what ${name} needs, each file once, and draws as the whole library does`, async () => {
      const { scene: lazy, features, messages } = await openPage(scene(markup()));
      await until(() => lazy.stats.frames > 0 && wanted.every((feature) => features().includes(feature)));
      expect(features().filter((feature) => OPTIONAL.includes(feature))).to.have.members(wanted);
      const whole = await mount(scene(markup()));
      expectSamePicture(await pictureOf(lazy), await readPixels(whole));
      expect(lazy.stats.drawCalls).to.equal(whole.stats.drawCalls);
      expect(messages).to.eql([]);
    });
  }

  it('starts the download of a model that is near the screen before the tag is defined, and only once', async () => {
    for (const [margin, early] of [
      [0, true],
      [20000, false],
    ]) {
      const url = await new Gltf().square().serve();
      const spy = `<script>const { fetch: real } = window;
        fetch = (...request) => ((window.early ??= !customElements.get('gl-model')), real(...request));</script>`;
      const {
        scene: lazy,
        view,
        features,
      } = await openPage(
        `${spy}<div style="height: ${margin}px"></div>${scene(`<gl-model src="${url}" color="red"></gl-model>`)}`,
      );
      await view.customElements.whenDefined('gl-model');
      expectPixel(await pictureOf(lazy), 32, 32, 'red');
      expect([view.early, await requestCount(url)]).to.eql([early, 1]);
      expect(features()).not.to.include.oneOf(['glsl', 'obj']);
    }
  });

  it("fetches what a model's meshes and labels may need before the model has arrived", async () => {
    const url = await serve('model.glb', new Gltf().square().glb(), { held: true });
    const inside = '<gl-material color="red"></gl-material><gl-label occlude></gl-label>';
    const { scene: lazy, features } = await openPage(scene(`<gl-model src="${url}">${inside}</gl-model>`));
    await until(() => ['batching', 'occlusion'].every((feature) => features().includes(feature)));
    await release(url);
    expectPixel(await pictureOf(lazy), 32, 32, 'red');
  });

  it('draws its first frame whole', async () => {
    const { scene: lazy } = await openPage(scene('<gl-triangle color="var(--ink)"></gl-triangle>'));
    await lazy.renderComplete;
    expect(lazy.stats.frames).to.equal(1);
  });

  it('defines every tag of the manifest when it appears', async () => {
    const { modules } = await (await fetch('/custom-elements.json')).json();
    const { page, view } = await openPage('');
    for (const { tagName } of modules.map(({ declarations }) => declarations[0])) {
      page.body.append(page.createElement(tagName));
      await view.customElements.whenDefined(tagName);
      expect(page.body.lastChild.constructor.observedAttributes, tagName).not.to.be.empty;
    }
  });

  it('fetches the render state for its first value, and keeps the last of those set meanwhile', async () => {
    const {
      scene: lazy,
      features,
      messages,
    } = await openPage(scene('<gl-triangle scale="4" color="white"></gl-triangle>'));
    await lazy.renderComplete;
    const shape = lazy.firstChild;
    shape.colorMask = undefined;
    await lazy.renderComplete;
    expect(features()).not.to.include('render-state');
    shape.scissor = '0 0 0 0';
    shape.scissor = null;
    shape.colorMask = 'RED ALPHA';
    expectPixel(await pictureOf(lazy), 32, 32, 'red');
    expect([shape.scissor, shape.colorMask, messages]).to.eql([undefined, 'r a', []]);
  });

  it('fetches what a property calls for, and has renderComplete wait for it', async () => {
    const { scene: lazy } = await openPage(scene('<gl-triangle scale="4"></gl-triangle>'));
    await lazy.renderComplete;
    const shape = lazy.firstChild;
    shape.color = 'var(--ink)';
    expectPixel(await pictureOf(lazy), 32, 32, 'teal');
    shape.fragmentShader = 'uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(.9)); }';
    shape.uniforms.map = picture;
    expectPixel(await pictureOf(lazy), 32, 32, 'lime');
  });

  it('lets a later value win over one that was waiting for its feature', async () => {
    const { scene: lazy } = await openPage(scene(TRIANGLE));
    await lazy.renderComplete;
    Object.assign(lazy.firstChild, { color: 'var(--ink)' }).color = [0, 0, 1];
    expectPixel(await pictureOf(lazy), 32, 32, 'blue');
  });

  it('keeps the properties of a tag that is added before its feature has come', async () => {
    const { scene: lazy, page } = await openPage(scene(''));
    lazy.append(Object.assign(page.createElement('gl-circle'), { color: 'blue' }));
    expectPixel(await pictureOf(lazy), 32, 32, 'blue');
  });

  for (const mode of ['open', 'closed']) {
    it(`finds tags in ${mode} shadow roots, made before it or after`, async () => {
      const { view, page } = await openPage(`<div></div><script>
        window.early = document.querySelector('div').attachShadow({ mode: '${mode}' });
        early.innerHTML = '${scene(TRIANGLE)}';
      </script>`);
      const lazy = view.early.firstChild;
      expectPixel(await pictureOf(lazy), 32, 32, 'red');
      lazy.appendChild(page.createElement('div')).attachShadow({ mode }).innerHTML =
        '<gl-circle color="blue"></gl-circle>';
      expectPixel(await pictureOf(lazy), 32, 32, 'blue');
    });
  }

  it('explains a mistake, with code that it fetches only then', async () => {
    const { scene: lazy, messages } = await openPage(scene(''));
    lazy.innerHTML =
      '<gl-triangle colour="red"></gl-triangle><gl-shader>void main() {\nfloat a = 1.\ngl_FragColor = vec4(a); }</gl-shader>';
    await lazy.renderComplete;
    expect(messages).to.have.length(2);
    expect(messages.join()).to.include('Did you mean color').and.include('line 2');
  });

  it('can pick once renderComplete has resolved', async () => {
    const { scene: lazy } = await openPage(scene(TRIANGLE));
    await lazy.renderComplete;
    expect(lazy.pick(32, 32).element.localName).to.equal('gl-triangle');
  });

  it('sends a click to a shape on a page that has no script', async () => {
    const {
      scene: lazy,
      frame,
      features,
    } = await openPage(scene(`<gl-triangle onclick="this.id = 'hit'"></gl-triangle>`));
    await until(() => lazy.stats.frames > 0);
    await mouse.move(frame, 200, 100);
    await until(() => features().includes('pointer'));
    await mouse.move(frame, 30, 30);
    await until(() => lazy.pick(32, 32));
    await mouse.click(frame, 32, 32);
    await until(() => lazy.firstChild.id === 'hit');
  });
});
