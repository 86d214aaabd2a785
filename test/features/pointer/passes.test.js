import '../../../src/entries/index.js';
import { expectNear, pinhole, square } from '../camera/arithmetic.js';
import {
  expect,
  frames,
  mountScene,
  mouse,
  pixelAt,
  readPixels,
  shaderTags,
  until,
  watchGl,
} from '../../support/index.js';
import { collect, colored, hasBox, label, middleOf } from './support.js';

const COLORS = ['red', 'lime', 'blue'];
const SHAPES =
  colored('red', 'position="-.5 .4" scale=".8" rotation="20"') +
  colored('lime', 'position=".3 .2" scale=".7"', label('', 'pointer-events: none')) +
  colored('blue', 'position="-.2 -.55" scale="1.2 .6"');
const world = (attributes = '', children = SHAPES) =>
  `<gl-pass id="world" clear-color="black" ${attributes}>${children}</gl-pass>`;
const COPY = 'uniform sampler2D u_in; varying vec2 uv; void main() { gl_FragColor = texture2D(u_in, uv); }';
const effect = (attributes) => `<gl-shader ${attributes}>${COPY}</gl-shader>`;
const quad = (attributes, children = '') =>
  `<gl-texture-quad id="pane" src="#world" ${attributes}>${children}</gl-texture-quad>`;
const FADE = 'vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }';

/** The shape whose colour a pixel has, `pane` for the pass's black background, or nothing. */
function nameOf([red, green, blue, alpha]) {
  if (!alpha) return undefined;
  return red + green + blue ? COLORS[[red, green, blue].indexOf(255)] : 'pane';
}

/** Asserts, wherever the picture is even, that a pick names what is seen; and that the label is on its shape. */
async function expectPointerMatchesPicture(scene) {
  const picture = await readPixels(scene);
  const seen = new Set();
  const lime = [];
  for (let y = 1; y < 63; y++) {
    for (let x = 1; x < 63; x++) {
      const around = [-1, 1].flatMap((across) =>
        [-1, 1].map((down) => pixelAt(picture, x + across, y + down)),
      );
      const pixel = pixelAt(picture, x, y);
      if (pixel[1] > 127) lime.push([x + 0.5, y + 0.5]);
      if (x % 4 !== 1 || y % 4 !== 1 || around.some((other) => `${other}` !== `${pixel}`)) continue;
      expect(scene.pick(x + 0.5, y + 0.5)?.element.id, `at ${x}, ${y}`).to.equal(nameOf(pixel));
      seen.add(nameOf(pixel));
    }
  }
  expect([...seen]).to.include.members([...COLORS, 'pane']);
  const middle = [0, 1].map((axis) => lime.reduce((sum, place) => sum + place[axis], 0) / lime.length);
  expectNear(middleOf(scene.querySelector('gl-label'), scene), middle, 1.1);
}

describe('shapes and labels in a pass', () => {
  const WAYS = {
    'a full-screen shader': world() + effect('id="pane" texture="#world"'),
    'a sampler set by a uniform': world() + effect('id="pane" u_in="#world"'),
    'an array of samplers': `${world()}<gl-shader id="pane"><gl-uniform name="u_in[0]" value="#world"></gl-uniform>
      ${COPY.replace('u_in;', 'u_in[1];').replace('(u_in', '(u_in[0]')}</gl-shader>`,
    'a Shadertoy shader': `${world()}<gl-shader id="pane" texture="#world">
      void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / iResolution.xy); }</gl-shader>`,
    'a chain of effects': `${world()}<gl-pass id="blur">${effect('texture="#world"')}</gl-pass>
      ${effect('id="pane" texture="#blur"')}`,
    'a transition that crops it': `${world('width="80" height="64"')}<gl-pass id="next"></gl-pass>
      <gl-shader id="pane" from="#world" to="#next" fit="cover">${FADE}</gl-shader>`,
    'a quad, in coarse pixels': world('width="32" height="16"') + quad('scale="2" filter="nearest"'),
    'a quad with a fragment shader': world() + quad('scale="2"', shaderTags({ fragment: COPY })),
    'a turned and mirrored quad': world() + quad('position=".1 -.1" rotation="30" scale="-1.3 1.5"'),
    'a quad that flips it': world() + quad('scale="2" flip-y'),
    'a quad with its own corners':
      world() + quad('vertices="-1 .9, -.8 -.9, .7 .9, .9 -.9" uv="1 0, 0 0, 1 1, 0 1"'),
    'a quad that contains it': world('width="96" height="64"') + quad('scale="2" fit="contain"'),
    'a quad that it covers': world('width="64" height="80"') + quad('scale="1.8" fit="cover"'),
    'a quad seen in perspective': `${world()}<gl-camera position="1 .5 5" fov="25"></gl-camera>${quad('scale="2"')}`,
    'a quad in another pass': `${world()}<gl-pass id="room">${quad('scale="1.7" rotation="90"')}</gl-pass>
      <gl-texture-quad src="#room" scale="-2 2"></gl-texture-quad>`,
  };
  for (const [name, markup] of Object.entries(WAYS)) {
    it(`are where the picture shows them, through ${name}`, async () => {
      await expectPointerMatchesPicture(await mountScene(markup));
    });
  }

  it('are seen by the camera of the pass, at its shape', async () => {
    const scene = await mountScene(
      world('width="128" height="64"', `<gl-camera position="1 1 3"></gl-camera>${square('id="wall"')}`) +
        quad('scale="2 1" position="0 .5"'),
    );
    const pass = scene.querySelector('gl-pass');
    const point = [0.25, -0.3, 0];
    const place = pinhole({ eye: [1, 1, 3], width: 64, height: 32 })(point);
    expectNear(pass.project(point), place);
    expectNear(pass.unproject(...place, point), point);
    const hit = scene.pick(...place);
    expect(hit).to.have.all.keys('element', 'index', 'point');
    expect(hit.element.id).to.equal('wall');
    expectNear(hit.point, point, 0.02);
    expect(pass.project([2, 2, 6])).to.equal(null);
  });

  it('are found within a radius in CSS pixels, whatever the size of the pass', async () => {
    const scene = await mountScene(
      world('width="256" height="32"', square('id="target" scale=".5"')) +
        effect('id="pane" texture="#world"'),
    );
    for (const place of [
      [14, 32],
      [32, 13],
    ]) {
      expect(scene.pick(...place, { radius: 9 }).element.id).to.equal('pane');
      expect(scene.pick(...place, { radius: 13 }).element.id).to.equal('target');
    }
  });

  it('get events once each, and a drag keeps to the pane where it began', async () => {
    const scene = await mountScene(
      world('', square('id="handle"')) +
        quad('position="-.5 0"') +
        '<gl-texture-quad src="#world" position=".5 0"></gl-texture-quad>',
    );
    const handle = scene.querySelector('#handle');
    const [clicks, moves] = ['click', 'pointermove'].map((type) => collect(scene, type));
    handle.addEventListener('pointerdown', (event) => handle.setPointerCapture(event.pointerId));
    await mouse.move(scene, 20, 28);
    await mouse.down();
    await mouse.up();
    await until(() => clicks.length);
    expect(clicks.map(({ target }) => target.id)).to.eql(['handle']);
    await mouse.down();
    await mouse.move(scene, 48, 32);
    await until(() => moves.at(-1)?.offsetX === 48);
    expectNear(moves.at(-1).point, [2, 0, 0]);
    scene.querySelector('gl-pass').hidden = true;
    await mouse.move(scene, 50, 32);
    await until(() => moves.at(-1).offsetX === 50);
    await mouse.up();
  });

  it('light their `hover` uniform by coverage, with that of the pane', async () => {
    const lit = shaderTags({
      fragment: 'uniform float hover; void main() { gl_FragColor = vec4(hover, 0, 0, 1); }',
    });
    const glow = `uniform float hover; ${COPY.replace(', uv);', ', uv) + vec4(0, hover, 0, 0);')}`;
    const scene = await mountScene(
      world('', square('position="-.5 0"', lit) + square('position=".5 0"', lit)) +
        quad('scale="2"', shaderTags({ fragment: glow })),
    );
    await mouse.move(scene, 16, 32);
    await until(async () => `${pixelAt(await readPixels(scene), 16, 32)}` === '255,255,0,255');
    expect([...pixelAt(await readPixels(scene), 48, 32)]).to.eql([0, 255, 0, 255]);
  });

  it('follow a transition to the picture that it is nearer to', async () => {
    const slide = (name) => `<gl-pass id="${name}-slide">${colored(name, '', label())}</gl-pass>`;
    const scene = await mountScene(
      `${slide('red')}${slide('lime')}<gl-shader from="#red-slide" to="#lime-slide">${FADE}</gl-shader>`,
    );
    for (const [progress, name] of [
      [0.2, 'red'],
      [0.8, 'lime'],
    ]) {
      scene.querySelector('gl-shader').progress = progress;
      expect(scene.pick(20, 20).element.id).to.equal(name);
      await scene.renderComplete;
      await frames(1);
      const shown = [...scene.querySelectorAll('gl-label')].filter(hasBox);
      expect(shown.map(({ parentElement }) => parentElement.id)).to.eql([name]);
    }
  });

  it('are reached in feedback, under a shader that covers the pass', async () => {
    const scene = await mountScene(
      world(
        '',
        `${colored('red')}<gl-shader texture="#world" blend="normal" opacity=".5">${COPY}</gl-shader>`,
      ) + quad('scale="2"'),
    );
    expect([scene.pick(32, 32), scene.pick(4, 4)].map(({ element }) => element.id)).to.eql(['red', 'pane']);
  });

  it('leave the pointer to the pane if the pass has `pointer-events: none`, and keep it if the pane has', async () => {
    const scene = await mountScene(world('', colored('red')) + effect('id="pane" texture="#world"'));
    const [pass, pane] = scene.children;
    pass.style.pointerEvents = 'none';
    expect(scene.pick(32, 32).element).to.equal(pane);
    pass.style.pointerEvents = '';
    pane.style.pointerEvents = 'none';
    expect(scene.pick(32, 32).element.id).to.equal('red');
    expect(scene.pick(4, 4)).to.equal(null);
  });

  it('cost a pick no draw call where the passes hold only shaders', async () => {
    const scene = await mountScene(
      world('', '<gl-shader>void main() { gl_FragColor = vec4(1); }</gl-shader>') +
        effect('id="pane" texture="#world"'),
    );
    const gl = watchGl();
    expect(scene.pick(32, 32).element.id).to.equal('pane');
    expect(gl.named(/^draw|linkProgram/)).to.eql([]);
  });

  it('lose their label outside what the pane shows, and while nothing shows the pass', async () => {
    const scene = await mountScene(world('width="128" height="64"', label()) + quad('fit="cover"'));
    const [pass, pane] = scene.children;
    const pinned = pass.firstElementChild;
    const isShownAfter = async (change) => {
      change();
      await scene.renderComplete;
      await frames(1);
      return hasBox(pinned);
    };
    expect(await isShownAfter(() => (pinned.position = '.45 .9'))).to.equal(true);
    expect(await isShownAfter(() => (pinned.position = '.55 .9'))).to.equal(false);
    expect(await isShownAfter(() => (pinned.position = '.45 1.1'))).to.equal(false);
    pinned.position = null;
    expect(await isShownAfter(() => (pane.hidden = true))).to.equal(false);
    expect([pass.project([0, 0]), pass.unproject(32, 32)]).to.eql([null, null]);
    expect(await isShownAfter(() => (pane.hidden = false))).to.equal(true);
  });

  const OPAQUE_TO_THE_POINTER = {
    'a solid': '<gl-plane id="pane" texture="#world" scale="2"></gl-plane>',
    'a quad that is no parallelogram': quad('vertices="-.5 1, -1 -1, .5 1, 1 -1"'),
    'a quad with a vertex shader': quad(
      '',
      shaderTags({
        vertex: `attribute vec2 position, uv; varying vec2 v_uv;
          void main() { v_uv = uv; gl_Position = vec4(2. * position, 0, 1); }`,
      }),
    ),
  };
  for (const [name, markup] of Object.entries(OPAQUE_TO_THE_POINTER)) {
    it(`are only a picture on ${name}`, async () => {
      const scene = await mountScene(world('', colored('red', '', label())) + markup);
      expect(scene.pick(32, 32).element.id).to.equal('pane');
      expect(hasBox(scene.querySelector('gl-label'))).to.equal(false);
    });
  }
});
