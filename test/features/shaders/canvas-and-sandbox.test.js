import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  makePicture,
  missingUrl,
  mountScene,
  mouse,
  pixelAt,
  quadrants,
  readPixels,
  requestCount,
  serve,
  solid,
  toPng,
  toUrl,
} from '../../support/index.js';
import { expectIdle, flat, middleOf, mountPaused, pictureOf, script, shader, show } from './helpers.js';

const ramp = (width, height, color) =>
  makePicture(width, height, (x, y) =>
    color((x + 0.5) / width, 1 - (y + 0.5) / height).map((part) => part * 255),
  );

describe('glslCanvas shaders', () => {
  it('get u_resolution, u_time and v_texcoord', async () => {
    const source = `#ifdef GL_ES\nprecision mediump float;\n#endif
      uniform vec2 u_resolution; uniform float u_time; varying vec2 v_texcoord;
      void main() { gl_FragColor = vec4(gl_FragCoord.x / u_resolution.x, v_texcoord.y, u_time, 1.0); }`;
    expectSamePicture(
      await pictureOf(shader(source), 'time="0.4"'),
      ramp(64, 64, (x, y) => [x, y, 0.4]),
      { tolerance: 1 },
    );
  });

  it('get u_tex0, u_tex1 and their sizes', async () => {
    const source = flat(
      'texture2D(u_tex1, uv) * (u_tex0Resolution == vec2(4, 2) ? 1. : 0.)',
      'uniform sampler2D u_tex0, u_tex1; uniform vec2 u_tex0Resolution;',
    );
    const textures = [solid('red', 4, 2), quadrants(64)].map(
      (picture) => `<gl-texture src="${toUrl(picture)}"></gl-texture>`,
    );
    expectSamePicture(await pictureOf(shader(source, '', textures.join(''))), quadrants(64));
  });

  for (const type of ['vec2', 'vec3']) {
    it(`get a ${type} u_mouse that follows hover`, async () => {
      const scene = await mountScene(
        shader(flat('vec4(u_mouse.xy / 255., 0, 1)', `uniform ${type} u_mouse;`)),
      );
      await mouse.move(scene, 10, 14);
      expectPixel(await readPixels(scene), 5, 5, [10, 50, 0]);
    });
  }

  const BUFFERS = `uniform sampler2D u_buffer0, u_buffer1; uniform float u_step; varying vec2 v_texcoord;
    void main() {
    #ifdef BUFFER_0
      gl_FragColor = texture2D(u_buffer0, v_texcoord) + u_step;
    #elif defined( BUFFER_1 )
      gl_FragColor = texture2D(u_buffer0, v_texcoord) * -2.;
    #else
      gl_FragColor = vec4(texture2D(u_buffer0, v_texcoord).r / 255., texture2D(u_buffer1, v_texcoord).a / -255., 0, 1);
    #endif
    }`;

  it('run BUFFER_n as float feedback, in order, with the same uniforms', async () => {
    const scene = await mountPaused(shader(BUFFERS, 'u_step="3"'));
    expect(await middleOf(scene)).to.eql([3, 6, 0]);
    await scene.step(4);
    expect(await middleOf(scene)).to.eql([15, 30, 0]);
    scene.firstElementChild.setAttribute('u_step', '10');
    await scene.step(1);
    expect(await middleOf(scene)).to.eql([25, 50, 0]);
  });

  it('read their buffers without filtering', async () => {
    const source = `uniform sampler2D u_buffer0; void main() {
      #ifdef BUFFER_0
        gl_FragColor = vec4(step(32., gl_FragCoord.x));
      #else
        gl_FragColor = vec4(texture2D(u_buffer0, vec2(32.2 / 64., .5)).rgb, 1);
      #endif
      }`;
    expect(await middleOf(await mountPaused(shader(source)))).to.eql([255, 255, 255]);
  });

  const naming = (url) =>
    flat(
      'texture2D(u_wood, uv) * (u_woodResolution.x > 0. ? 1. : 0.)',
      `// uniform sampler2D u_old; // old.png\nuniform sampler2D u_wood; // ${url} is oak\nuniform vec2 u_woodResolution;`,
    );

  it('load the file that a comment after a sampler names, and follow its edits', async () => {
    const scene = await mountPaused(shader(naming(await serve('a.png', await toPng(quadrants(64))))));
    expectSamePicture(await readPixels(scene), quadrants(64));
    scene.querySelector('script').textContent = naming(await serve('B.PNG', await toPng(solid('blue'))));
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
    await expectIdle(scene);
  });

  it('give that file to their buffers, from an inherited text too', async () => {
    const url = await serve('a.png', await toPng(solid([10, 20, 0])));
    const source = `uniform sampler2D u_buffer0, u_ink; // ${url}
      void main() {
        gl_FragColor = texture2D(u_buffer0, vec2(.5));
      #ifdef BUFFER_0
        gl_FragColor += texture2D(u_ink, vec2(.5));
      #endif
      }`;
    const scene = await mountPaused(`${script(source)}<gl-shader></gl-shader>`);
    await scene.step(2);
    expect(await middleOf(scene)).to.eql([30, 60, 0]);
  });

  it('prefer any texture that is given to that file, and do not ask for it', async () => {
    const [url, blue] = [await serve('a.png', ''), toUrl(solid('blue'))];
    for (const markup of [
      shader(naming(url), `texture="${blue}"`),
      shader(naming(url), `u_wood="${blue}"`),
      `<gl-texture src="${blue}"></gl-texture>${shader(naming(url))}`,
    ])
      expect(await middleOf(await mountPaused(markup))).to.eql([0, 0, 255]);
    expect(await requestCount(url)).to.equal(0);
  });

  it('report that file while it is missing and needed', async () => {
    const scene = await mountPaused(shader(naming(missingUrl('a.png'))));
    expectError('u_wood', 'a.png', '404');
    scene.firstElementChild.texture = toUrl(solid('blue'));
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
    expect(scene.errors).to.eql([]);
  });

  const faults = { 'a buffer': ['+ u_step', 4], 'every buffer and the screen': ['varying', 1] };
  for (const [name, [text, line]] of Object.entries(faults)) {
    it(`give one error for a fault in ${name}, and keep running`, async () => {
      const scene = await mountPaused(shader(BUFFERS, 'u_step="3"'));
      await scene.step(1);
      scene.querySelector('script').textContent = BUFFERS.replace(text, 'oops');
      await scene.step(1);
      expect(expectError('oops').line).to.equal(line);
      expect(await middleOf(scene)).to.eql([9, 18, 0]);
    });
  }

  it('get their buffers from an inherited text too, and follow its edits', async () => {
    const scene = await mountPaused(
      `${script(BUFFERS)}<gl-group><gl-shader></gl-shader></gl-group>`,
      'u_step="3"',
    );
    await scene.step(1);
    expect(await middleOf(scene)).to.eql([6, 12, 0]);
    scene.querySelector('script').textContent = BUFFERS.replace('varying', 'oops');
    await scene.step(1);
    expect(expectError('oops').line).to.equal(1);
    expect(await middleOf(scene)).to.eql([9, 18, 0]);
    scene.querySelector('gl-group').fragmentShader = flat('vec4(0, 0, 1, 1)');
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
    expect(scene.stats.targets).to.equal(0);
    scene.querySelector('script').textContent = BUFFERS;
    scene.querySelector('gl-group').fragmentShader = null;
    expect(await middleOf(scene)).to.eql([3, 6, 0]);
  });

  it('drop their buffers when the text no longer has them', async () => {
    const scene = await mountScene(shader(BUFFERS, 'u_step="1"'));
    scene.querySelector('script').textContent = flat('vec4(0, 0, 1, 1)');
    await expectIdle(scene);
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
  });

  it('are not taken for buffers by a comment or by a macro of their own', async () => {
    const source = `// #ifdef BUFFER_1\n#define BUFFER_0 1.\n${flat('vec4(0, BUFFER_0, 0, 1)')}`;
    const scene = await mountScene(shader(source));
    expect(await middleOf(scene)).to.eql([0, 255, 0]);
    expect(scene.stats.drawCalls).to.equal(1);
  });
});

describe('GLSL Sandbox shaders', () => {
  const HEAD = `#extension GL_OES_standard_derivatives : enable
    precision highp float; uniform float time; uniform vec2 mouse, resolution; uniform sampler2D backbuffer;`;

  it('get time, resolution and a mouse that starts at the centre', async () => {
    const scene = await mountPaused(
      shader(`${HEAD} void main(void) { gl_FragColor = vec4(mouse, time * resolution.x / 64., 1); }`),
      'time="0.2"',
    );
    expectPixel(await readPixels(scene), 5, 5, [128, 128, 51]);
    await mouse.move(scene, 16, 16);
    expectPixel(await readPixels(scene), 5, 5, [64, 191, 51]);
  });

  it('get surfacePosition and surfaceSize, with derivatives too', async () => {
    const source = `${HEAD} uniform vec2 surfaceSize; varying vec2 surfacePosition;
      void main() { gl_FragColor = vec4(surfacePosition / surfaceSize + .5, surfaceSize.x * dFdx(surfacePosition.x) * 4., 1); }`;
    expectSamePicture(
      await pictureOf(shader(source), 'height="32"'),
      ramp(64, 32, (x, y) => [x, y, 0.25]),
      { tolerance: 1 },
    );
  });

  it('get the previous frame, in 8 bits, as backbuffer', async () => {
    const source = `${HEAD} void main() {
      vec2 at = gl_FragCoord.xy / resolution;
      gl_FragColor = vec4(texture2D(backbuffer, at).rgb + vec3(2, .3, at.y > .5) / 255., 1);
    }`;
    const scene = await mountPaused(shader(source));
    await scene.step(9);
    const picture = await readPixels(scene);
    expectPixel(picture, 5, 5, [20, 0, 10], 0);
    expectPixel(picture, 5, 60, [20, 0, 0], 0);
  });

  const HALF_CLEAR = `void main() {
    if (gl_FragCoord.x > 32.) discard;
    gl_FragColor = vec4(.4, .2, 0, .2);
  }`;
  const overBlue = async (source, attributes) => {
    const picture = await pictureOf(shader(source, attributes), 'clear-color="blue"');
    return [10, 50].map((x) => pixelAt(picture, x, 5).slice(0, 3));
  };

  const sandboxes = {
    "the site's template": HEAD + HALF_CLEAR,
    'a shortened template': `#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform float time; uniform vec2 resolution; ${HALF_CLEAR}`,
    surfacePosition: `varying vec2 surfacePosition; ${HALF_CLEAR}`,
    'a backbuffer': HEAD + HALF_CLEAR.replace('.2);', '.2) + 1e-4 * texture2D(backbuffer, mouse);'),
  };
  for (const [name, source] of Object.entries(sandboxes)) {
    it(`show over black where they are clear or discard, with ${name}`, async () => {
      expect(await overBlue(source)).to.eql([[102, 51, 0], [0, 0, 0]]); // prettier-ignore
    });
  }

  it('are told from other shaders, which blend, as does one with `blend`', async () => {
    for (const [source, attributes] of [
      [HALF_CLEAR],
      [`uniform float time; uniform vec2 resolution; ${HALF_CLEAR}`],
      [`precision highp float; uniform float u_time; uniform vec2 u_resolution; ${HALF_CLEAR}`],
      [`${HEAD} uniform float edge; ${HALF_CLEAR.replace('32.', 'edge')}`, 'uniform-edge="32"'],
      [`${HEAD} varying vec2 uv; ${HALF_CLEAR.replace('32.', '32. + 0. * uv.x')}`],
      [HEAD + HALF_CLEAR, 'blend="premultiplied"'],
    ])
      expect(await overBlue(source, attributes), source).to.eql([[102, 51, 204], [0, 0, 255]]); // prettier-ignore
  });

  it('fade by opacity, and keep their alpha in a pass', async () => {
    const faded = await pictureOf(shader(HEAD + HALF_CLEAR, 'opacity=".5"'), 'clear-color="blue"');
    expectPixel(faded, 10, 5, [51, 25, 128]);
    expectPixel(faded, 50, 5, [0, 0, 128]);
    const passed = await pictureOf(
      `<gl-pass id="a">${shader(HEAD + HALF_CLEAR)}</gl-pass>${show('#a')}`,
      'clear-color="blue"',
    );
    expectPixel(passed, 10, 5, [102, 51, 204]);
    expectPixel(passed, 50, 5, 'blue');
  });

  it('are idle if they declare time and backbuffer but use neither', async () => {
    await expectIdle(await mountScene(shader(`${HEAD} void main() { gl_FragColor = vec4(1); }`)));
  });

  it('keep their backbuffer in step inside a pass', async () => {
    const source = `${HEAD} void main() { gl_FragColor = texture2D(backbuffer, vec2(.5)) + vec4(.2, 0, 0, 1); }`;
    const scene = await mountPaused(`<gl-pass id="a">${shader(source)}</gl-pass>${show('#a')}`);
    await scene.step(2);
    expect(await middleOf(scene)).to.eql([153, 0, 0]);
  });

  for (const holder of ['itself', 'the scene']) {
    it(`add an inherited texture to their backbuffer, with the text on ${holder}`, async () => {
      const text = script(`${HEAD} uniform sampler2D ink;
        void main() { gl_FragColor = texture2D(backbuffer, vec2(.5)) + texture2D(ink, vec2(.5)); }`);
      const [outside, inside] = holder === 'itself' ? ['', text] : [text, ''];
      const ink = `<gl-texture name="ink" src="${toUrl(solid([10, 20, 0]))}"></gl-texture>`;
      const scene = await mountPaused(`${ink}${outside}<gl-shader>${inside}</gl-shader>`);
      await scene.step(2);
      expect(await middleOf(scene)).to.eql([30, 60, 0]);
    });
  }

  it('take a given backbuffer instead', async () => {
    const source = `${HEAD} void main() { gl_FragColor = texture2D(backbuffer, vec2(.5)); }`;
    const given = `<gl-texture name="backbuffer" src="${toUrl(solid('teal'))}"></gl-texture>`;
    expectPixel(await pictureOf(shader(source, '', given)), 5, 5, 'teal');
  });
});
