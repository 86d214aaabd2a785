import {
  expect,
  expectError,
  expectPixel,
  frames,
  insert,
  mountScene,
  readPixels,
  release,
  serve,
  solid,
  toUrl,
  until,
} from '../../support/index.js';
import { flat, middleOf, script, shader, show } from '../shaders/helpers.js';

const BLUE = [0, 0, 255];
const PASS = '<gl-pass id="later" clear-color="blue"></gl-pass>';
const sceneOf = (children) => `<gl-scene width="64" height="64" pixel-ratio="1">${children}</gl-scene>`;

/** Markup that refers to `#later`, and markup with that id. Together they draw blue. */
const PAIRS = {
  'an <img>': [show('#later'), `<img id="later" src="${toUrl(solid('blue'))}">`],
  'a scene': [show('#later'), '<gl-scene id="later" clear-color="blue"></gl-scene>'],
  'a shape': [
    '<gl-use href="#later"></gl-use>',
    sceneOf('<gl-triangle id="later" color="blue"></gl-triangle>'),
  ],
  'a control': [
    shader(
      flat('vec4(0, 0, b, 1)', 'uniform float b;'),
      '',
      '<gl-uniform name="b" for="later"></gl-uniform>',
    ),
    '<input id="later" value="1">',
  ],
  'a shader': ['<gl-shader src="#later"></gl-shader>', script(flat('vec4(0, 0, 1, 1)'), 'id="later"')],
  'an include': [
    shader(flat('BLUE', '\n#include "#later"')),
    script('const vec4 BLUE = vec4(0, 0, 1, 1);', 'id="later"'),
  ],
};

describe('a texture follows a <gl-pass>', () => {
  it('into its scene, and out again', async () => {
    const other = await mountScene(PASS);
    const scene = await mountScene(show('#later'));
    expectError('another scene');
    scene.append(other.firstChild);
    expect(await middleOf(scene)).to.eql(BLUE);
    expect(scene.errors).to.eql([]);
    other.append(scene.lastChild);
    expect(await middleOf(scene)).to.eql([0, 0, 0]);
    expectError('another scene');
  });

  it('that it was given before the pass was in the page', async () => {
    const scene = await mountScene('<gl-texture-quad></gl-texture-quad>');
    const pass = Object.assign(document.createElement('gl-pass'), { clearColor: 'blue' });
    scene.firstChild.src = pass;
    await Promise.resolve();
    scene.prepend(pass);
    expect(await middleOf(scene)).to.eql(BLUE);
  });
});

it('a <gl-use> follows a shape that is moved into a scene', async () => {
  const shape = insert('<gl-triangle id="later" color="blue"></gl-triangle>').firstChild;
  const scene = await mountScene('<gl-use href="#later"></gl-use>');
  expectError('not a shape or group inside');
  scene.insertAdjacentHTML('beforeend', '<gl-group hidden></gl-group>');
  scene.lastChild.append(shape);
  expect(await middleOf(scene)).to.eql(BLUE);
});

describe('an id further down a page that is being parsed gives no error:', () => {
  const pairs = { ...PAIRS, 'a pass': [show('#later') + PASS, ''] };
  for (const [kind, [user, target]] of Object.entries(pairs)) {
    it(kind, async () => {
      const pause = await serve('pause.js', '', { held: true, type: 'text/javascript' });
      const page = `<!doctype html><script src="/dist/gl-elements.min.js"></script>
        <script>errors = []; addEventListener('gl-error', ({ detail }) => errors.push(detail.message))</script>
        ${sceneOf(user)}<script id="pause" src="${pause}"></script>${target}`;
      const url = await serve('page.html', page, { type: 'text/html' });
      const view = insert(`<iframe src="${url}"></iframe>`).firstChild.contentWindow;
      await until(() => view.document.getElementById('pause'));
      const scene = view.document.querySelector('gl-scene');
      const complete = scene.renderComplete;
      await frames(2);
      expect(scene.errors).to.have.length(0);
      await release(pause);
      await complete;
      const png = new Blob([await (await scene.toBlob()).arrayBuffer()]);
      expectPixel(await readPixels(png), 32, 32, BLUE);
      expect([...view.errors]).to.eql([]);
    });
  }
});

describe('an id that is rendered a moment later gives no error:', () => {
  for (const [kind, [user, target]] of Object.entries(PAIRS)) {
    it(kind, async () => {
      const scene = insert(sceneOf(user)).firstChild;
      await new Promise((resolve) => setTimeout(resolve, 50));
      insert(target);
      expect(await middleOf(scene)).to.eql(BLUE);
    });
  }
});

describe('an id that nothing takes gives one error', () => {
  it('after a moment', async () => {
    const scene = insert(sceneOf(show('#never'))).firstChild;
    await until(() => scene.errors.length);
    await frames();
    expectError('no element has the id #never');
  });

  it('by the time that the scene is complete', async () => {
    const scene = insert(sceneOf(show('#never'))).firstChild;
    await frames();
    await scene.renderComplete;
    expectError('no element has the id #never');
  });
});
