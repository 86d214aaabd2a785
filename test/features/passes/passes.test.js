import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  makePicture,
  mountScene,
  readPixels,
  until,
  watchGl,
} from '../../support/index.js';
import {
  expectIdle,
  flat,
  middleOf,
  mountPaused,
  pictureOf,
  script,
  shader,
  show,
  toy,
} from '../shaders/helpers.js';

const reading = (src, color, attributes = '') =>
  shader(
    flat(color.replaceAll('INPUT', 'texture2D(map, uv)'), 'uniform sampler2D map; uniform float u_k;'),
    attributes,
    `<gl-texture src="${src}"></gl-texture>`,
  );
const pass = (id, children, attributes = '') => `<gl-pass id="${id}" ${attributes}>${children}</gl-pass>`;
const COUNTER =
  pass('n', reading('#n', 'INPUT + 1.'), 'type="float"') +
  reading('#n', 'vec4(INPUT.rgb / 255., 1)', 'id="screen"');
const countOf = async (scene) => (await middleOf(scene))[0];
const TRIANGLE = '<gl-triangle colors="red, lime, blue"></gl-triangle>';

describe('<gl-pass>', () => {
  it('draws its children into a texture, not on the screen', async () => {
    expectPixel(await pictureOf(pass('unread', TRIANGLE)), 32, 32, [0, 0, 0, 0]);
    const direct = await pictureOf(TRIANGLE, 'clear-color="navy"');
    expectSamePicture(await pictureOf(pass('a', TRIANGLE, 'clear-color="navy"') + show('#a')), direct, {
      tolerance: 1,
    });
  });

  it('is not cleared under a shader that replaces every pixel', async () => {
    const scene = await mountPaused(COUNTER);
    const gl = watchGl();
    await scene.step(3);
    // The screen's shader is blended, and is drawn for the last step alone.
    expect(gl.count('clear')).to.equal(1);
    expect(await countOf(scene)).to.equal(4);
  });

  const EDITS_THAT_UNCOVER = {
    discards: ['src', 'void main() { if (gl_FragCoord.x < 40.) discard; gl_FragColor = vec4(1); }'],
    'is moved by a vertex shader': [
      'vertex-shader',
      'attribute vec4 p; void main() { gl_Position = p + vec4(1.5, 0, 0, 0); }',
    ],
    'is blended': ['blend', 'normal'],
    'is culled': ['cull', 'front'],
    'is hidden': ['hidden', ''],
  };
  for (const [what, [name, value]] of Object.entries(EDITS_THAT_UNCOVER)) {
    it(`shows its clear-color, and not its last picture, once its shader ${what}`, async () => {
      const clear = shader('void main() { gl_FragColor = vec4(1, 0, 0, 0); }');
      const scene = await mountPaused(
        pass('a', clear, 'clear-color="lime"') + reading('#a', 'vec4(INPUT.rgb, 1)'),
      );
      expect(await middleOf(scene)).to.eql([255, 0, 0]);
      scene.querySelector('gl-shader').setAttribute(name, value);
      expect(await middleOf(scene)).to.eql([0, 255, 0]);
    });
  }

  describe('with feedback that begins late', () => {
    const SEEDED =
      'void mainImage(out vec4 c, vec2 p) { c = iFrame == 0 ? vec4(100) : texture(iChannel0, vec2(.5)) + 1.; }';
    const seeded = (text) =>
      pass('s', `<gl-shader>${text}<gl-texture src="#s"></gl-texture></gl-shader>`, 'type="float"');
    const DISPLAY = reading('#s', 'vec4(INPUT.rgb / 255., 1)');

    it('is idle until it has a text', async () => {
      await expectIdle(await mountScene(seeded('') + DISPLAY));
    });

    it('starts from frame 0 when its text arrives', async () => {
      const scene = await mountPaused(seeded('') + DISPLAY);
      await scene.step(5);
      scene.querySelector('gl-shader').src = SEEDED;
      await scene.step(2);
      expect(await countOf(scene)).to.equal(102);
    });

    it('starts from frame 0 when it replaces other feedback', async () => {
      const scene = await mountPaused(COUNTER);
      await scene.step(5);
      scene.innerHTML = seeded(script(SEEDED)) + DISPLAY;
      expect(await countOf(scene)).to.equal(100);
    });

    it('starts from frame 0, and leaves feedback that is running alone', async () => {
      const scene = await mountPaused(COUNTER);
      await scene.step(5);
      scene.insertAdjacentHTML('beforeend', seeded(script(SEEDED)) + DISPLAY);
      expect(await countOf(scene)).to.equal(100);
      await scene.step(2);
      expect(await countOf(scene)).to.equal(102);
      scene.lastElementChild.remove();
      expect(await countOf(scene)).to.equal(8);
    });
  });

  it('is still shown after a late Shadertoy shader has made it float', async () => {
    const scene = await mountPaused(`${pass('a', '')}<gl-texture-quad src="#a"></gl-texture-quad>`);
    scene.firstElementChild.innerHTML = shader(toy('vec4(1, 0.2, 0, 1)'));
    expect(await middleOf(scene)).to.eql([255, 51, 0]);
  });

  it('post-processes a drawn scene', async () => {
    const { data } = await pictureOf(TRIANGLE, 'clear-color="black"');
    const inverted = makePicture(64, 64, (x, y) =>
      [0, 1, 2].map((part) => 255 - data[(y * 64 + x) * 4 + part]),
    );
    const picture = await pictureOf(
      pass('a', TRIANGLE, 'clear-color="black"') + reading('#a', 'vec4(1. - INPUT.rgb, 1)'),
    );
    expectSamePicture(picture, inverted, { tolerance: 1 });
  });

  it('shows on a quad, upright', async () => {
    const picture = await pictureOf(
      `${pass('a', shader(flat('vec4(0, step(.5, uv.y), 1, 1)')))}<gl-texture-quad src="#a"></gl-texture-quad>`,
    );
    expectPixel(picture, 32, 20, 'cyan');
    expectPixel(picture, 32, 44, 'blue');
  });

  it('has its own size as resolution, and clamps', async () => {
    const inner = shader(flat('vec4(resolution / 255., step(.5, uv.x), 1)', 'uniform vec2 resolution;'));
    const scene = await mountPaused(
      pass('a', inner, 'width="10" height="20"') + reading('#a', 'texture2D(map, vec2(1.2, .5))'),
    );
    expect(await middleOf(scene)).to.eql([10, 20, 255]);
    scene.querySelector('gl-pass').width = 30;
    expect(await middleOf(scene)).to.eql([30, 20, 255]);
  });

  const stored = {
    'unsigned-byte': 'vec4(0, 1, 0, 0)',
    'half-float': 'vec4(-2.5, 1024, 0, 0)',
    float: 'vec4(-2.5, 1024.001, 1e-20, 0)',
  };
  for (const [type, expected] of Object.entries(stored)) {
    it(`stores ${type} values without blending`, async () => {
      const markup = pass(
        'a',
        shader(flat('vec4(-2.5, 1024.001, 1e-20, 0)')),
        `type="${type}" clear-color="red"`,
      );
      expectPixel(
        await pictureOf(markup + reading('#a', `vec4(0, INPUT == ${expected}, 0, 1)`)),
        5,
        5,
        'lime',
      );
    });
  }

  it('inherits uniforms, but not shaders', async () => {
    const markup = `${script(flat('vec4(1, 0, 0, 1)'))}${pass('a', '<gl-triangle color="blue"></gl-triangle>')}
      ${pass('b', reading('#a', 'INPUT + vec4(0, u_k, 0, 0)'))}${show('#b')}`;
    expectPixel(await pictureOf(markup, 'u_k="1"'), 32, 32, 'cyan');
  });

  it('runs a chain in one frame, and redraws only what a change reaches', async () => {
    const scene = await mountScene(
      pass('a', shader(flat('vec4(u_k, 0, 0, 1)', 'uniform float u_k;')), 'u_k="0.2"') +
        pass('b', reading('#a', 'INPUT + vec4(0, u_k, 0, 0)'), 'u_k="0.4"') +
        reading('#b', 'INPUT + vec4(0, 0, u_k, 0)', 'id="c" u_k="0.6"'),
    );
    expect(await middleOf(scene)).to.eql([51, 102, 153]);
    await expectIdle(scene);
    const gl = watchGl();
    for (const [id, draws] of Object.entries({ c: 1, b: 2, a: 3 })) {
      gl.clear();
      scene.querySelector(`#${id}`).setAttribute('u_k', '1');
      await scene.renderComplete;
      expect(gl.count(/^draw(Arrays|Elements)/), `draws after changing ${id}`).to.equal(draws);
    }
    expect(await middleOf(scene)).to.eql([255, 255, 255]);
  });

  it('is not drawn again for a screen that animates', async () => {
    const screen = shader(
      flat('texture2D(map, uv) * time', 'uniform sampler2D map; uniform float time;'),
      '',
      '<gl-texture src="#a"></gl-texture>',
    );
    const scene = await mountPaused(pass('a', TRIANGLE) + screen);
    const gl = watchGl();
    await scene.step(1);
    expect(gl.count(/^draw(Arrays|Elements)/)).to.equal(1);
  });

  it('gives one error when a texture names no element, and the rest draws', async () => {
    const picture = await pictureOf(`${show('#nowhere')}<gl-triangle color="blue"></gl-triangle>`);
    expectError('#nowhere');
    expectPixel(picture, 32, 32, 'blue');
  });
});

describe('feedback', () => {
  it('starts at zero and advances exactly once for each step', async () => {
    const scene = await mountPaused(COUNTER);
    expect(await countOf(scene)).to.equal(1);
    await scene.step();
    expect(await countOf(scene)).to.equal(2);
    await scene.step(100);
    expect(await countOf(scene)).to.equal(102);
    expect(scene.time).to.be.closeTo(101 / 60, 1e-9);
  });

  it('stands still when a paused scene is drawn again', async () => {
    const scene = await mountPaused(COUNTER);
    await scene.step(4);
    scene.clearColor = 'red';
    scene.querySelector('gl-pass gl-shader').setAttribute('u_k', '2');
    expect(await countOf(scene)).to.equal(5);
    await expectIdle(scene);
  });

  it('runs with the clock, in step with frame', async () => {
    const screen = shader(
      flat(
        'vec4(0, texture2D(map, uv).r == float(frame + 1), frame > 3, 1)',
        'uniform sampler2D map; uniform int frame;',
      ),
      '',
      '<gl-texture src="#n"></gl-texture>',
    );
    const scene = await mountScene(COUNTER + screen);
    await frames(6);
    await until(async () => (await middleOf(scene))[2] === 255);
    expect(await middleOf(scene)).to.eql([0, 255, 255]);
  });

  it('restarts when time is set', async () => {
    const scene = await mountPaused(COUNTER);
    await scene.step(7);
    scene.time = 0;
    expect(await countOf(scene)).to.equal(1);
  });

  it('keeps its contents through a resize', async () => {
    const scene = await mountPaused(COUNTER);
    await scene.step(7);
    scene.width = 96;
    await frames(2);
    await scene.step(1);
    expect((await readPixels(scene)).width).to.equal(96);
    expect(await countOf(scene)).to.equal(9);
  });

  it('gives a pass the previous frame of a later one', async () => {
    const scene = await mountPaused(
      pass('a', reading('#b', 'INPUT + 1.'), 'type="float"') +
        pass('b', reading('#a', 'INPUT * 2.'), 'type="float"') +
        reading('#b', 'vec4(INPUT.rgb / 255., 1)'),
    );
    for (const expected of [2, 6, 14, 30]) {
      expect(await countOf(scene)).to.equal(expected);
      await scene.step();
    }
  });

  it('finds a later pass that is added after its reader', async () => {
    const scene = await mountPaused('');
    scene.insertAdjacentHTML('beforeend', pass('a', reading('#b', 'INPUT + 1.'), 'type="float"'));
    await new Promise((resolve) => setTimeout(resolve));
    // As under the HTML parser, observers now hear of the new pass before it has found its scene.
    scene.append(new Text());
    scene.insertAdjacentHTML(
      'beforeend',
      pass('b', show('#a'), 'type="float"') + reading('#b', 'vec4(INPUT.rgb / 255., 1)'),
    );
    await scene.step(2);
    expect(await countOf(scene)).to.equal(3);
  });

  it('moves particles that a vertex shader reads', async () => {
    const vertex = `#version 300 es
      uniform sampler2D state;
      void main() {
        gl_Position = vec4((texelFetch(state, ivec2(gl_VertexID, 0), 0).xy + .5) / 32. - 1., 0, 1);
        gl_PointSize = 1.;
      }`;
    const scene = await mountPaused(
      `
      ${pass('state', reading('#state', 'INPUT + vec4(gl_FragCoord.x + .5, 2, 0, 0)'), 'type="float" width="4" height="1"')}
      <gl-mesh mode="points" count="4" color="red">
        <script type="x-shader/x-vertex">${vertex}</script><gl-texture src="#state"></gl-texture>
      </gl-mesh>`,
      'clear-color="black"',
    );
    await scene.step(9);
    const expected = makePicture(64, 64, (x, y) => [
      y === 63 - 20 && [10, 20, 30, 40].includes(x) ? 255 : 0,
      0,
      0,
    ]);
    expectSamePicture(await readPixels(scene), expected);
  });
});
