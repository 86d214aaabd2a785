import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  frames,
  keyboard,
  mountScene,
  mouse,
  quadrants,
  readPixels,
  solid,
  toUrl,
  until,
} from '../../support/index.js';
import { expectIdle, middleOf, mountPaused, pictureOf, plainShader, script, shader, toy } from './helpers.js';
import { SHADERTOY_SHADERS } from './shadertoy-samples.js';

/** A player written plainly: the inputs, the text, and a main that calls it. */
function plainShadertoy(source, time) {
  return plainShader(
    `#version 300 es
    precision highp float; precision highp int;
    #define HW_PERFORMANCE 1
    uniform vec3 iResolution; uniform float iTime; uniform int iFrame; uniform vec4 iMouse; out vec4 result_;
    ${source.includes('mainImage(O') ? '' : 'void mainImage(out vec4, vec2); void main() { mainImage(result_, gl_FragCoord.xy); result_.a = 1.; }'}
    ${source}
    ${source.includes('mainImage(O') ? 'void main() { mainImage(result_, gl_FragCoord.xy); result_.a = 1.; }' : ''}`,
    (gl, { uniform }) => {
      gl.uniform3f(uniform('iResolution'), 64, 64, 1);
      gl.uniform1f(uniform('iTime'), time);
    },
  );
}

const texture = (src, attributes = '') => `<gl-texture src="${src}" ${attributes}></gl-texture>`;
const holds = (condition) => toy(`${condition} ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1)`);
const GREEN = [0, 255, 0];

describe('Shadertoy shaders', () => {
  for (const [name, source] of Object.entries(SHADERTOY_SHADERS)) {
    it(`draw as in a plain player, with ${name}`, async () => {
      expectSamePicture(await pictureOf(shader(source), 'time="2"'), await plainShadertoy(source, 2), {
        tolerance: 1,
      });
    });
  }

  const firstFrame = {
    iResolution: 'iResolution == vec3(64, 48, 1)',
    'iTime and iGlobalTime': 'iTime == 2.5 && iGlobalTime == 2.5',
    'iTimeDelta and iFrameRate': 'abs(iTimeDelta * 60. - 1.) < 1e-4 && abs(iFrameRate - 60.) < .01',
    'iFrame, iMouse and iSampleRate': 'iFrame == 0 && iMouse == vec4(0) && iSampleRate == 44100.',
    'unbound channels': 'iChannelResolution[3] == vec3(0) && iChannelTime[2] == 0.',
  };
  for (const [name, condition] of Object.entries(firstFrame)) {
    it(`start with ${name}`, async () => {
      expect(await middleOf(await mountPaused(shader(holds(condition)), 'height="48" time="2.5"'))).to.eql(
        GREEN,
      );
    });
  }

  it('get the date', async () => {
    const day = (date) => [date.getFullYear() - 2000, date.getMonth(), date.getDate()];
    const before = day(new Date());
    const scene = await mountPaused(shader(toy('(iDate - vec4(2000, 0, 0, 0)) / 255.')));
    expect([before, day(new Date())]).to.deep.include(await middleOf(scene));
  });

  it('may declare the inputs themselves, with or without a main', async () => {
    const source = `uniform vec3 iResolution; uniform float iTime;\n${holds('iResolution.x * iTime == 128.')}`;
    for (const main of ['', 'void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }']) {
      expect(await middleOf(await mountPaused(shader(source + main), 'time="2"'))).to.eql(GREEN);
    }
  });

  it('take uniforms of their own', async () => {
    const picture = await pictureOf(
      shader(`uniform vec3 u_tint;\n${toy('vec4(u_tint, 1)')}`, 'u_tint="teal"'),
    );
    expectPixel(picture, 1, 1, 'teal');
  });

  it('are opaque on screen, and keep alpha and floats in a pass', async () => {
    const scene = await mountPaused(`
      <gl-pass id="a">${shader(toy('vec4(-3.5, 1e6, .1, .25)'))}</gl-pass>
      ${shader(toy('texelFetch(iChannel0, ivec2(p), 0) == vec4(-3.5, 1e6, .1, .25) ? vec4(0, 1, 0, 0) : vec4(0)'), '', texture('#a'))}`);
    expectPixel(await readPixels(scene), 5, 5, 'lime');
  });

  const discards = {
    mainImage: 'void mainImage(out vec4 c, vec2 p) { c = vec4(0, 1, 0, 0); if (p.x > 32.) discard; }',
    'a macro': `#define CUT(x) if (x) discard; else\nvoid mainImage(out vec4 c, vec2 p) { CUT(p.x > 32.) c.g = 1.; }`,
    'a function, as the only way out of loops': `
      bool hits(float x) { if (x > 32.) discard; return x < 32.; }
      void mainImage(out vec4 c, vec2 p) {
        for (;;) if (hits(p.x)) break;
        while (!hits(p.x));
        do c.g = 1.; while (!hits(p.x));
      }`,
  };
  for (const [name, source] of Object.entries(discards)) {
    it(`are black on screen where they discard, in ${name}`, async () => {
      const picture = await pictureOf(shader(source), 'clear-color="blue"');
      expectPixel(picture, 10, 5, 'lime');
      expectPixel(picture, 50, 5, 'black');
    });
  }

  it('leave out what they discard in a pass, or with `blend`', async () => {
    const inPass = `<gl-pass id="a" clear-color="blue">${shader(discards.mainImage)}</gl-pass>
      ${shader(toy('texture(iChannel0, p / 64.)'), '', texture('#a'))}`;
    for (const markup of [inPass, shader(discards.mainImage, 'blend="normal"')])
      expectPixel(await pictureOf(markup, 'clear-color="blue"'), 50, 5, 'blue');
  });

  it('report errors on their own line', async () => {
    await mountPaused(shader('\n\nvoid mainImage(out vec4 c, in vec2 p) {\n  c = oops;\n}'));
    expect(expectError('oops').line).to.equal(2);
  });

  it('are told apart from the sound and cube map tabs, which get an error', async () => {
    await mountPaused(shader('vec2 mainSound(int s, float t) { return vec2(0); }'));
    expectError('mainSound');
    await mountPaused(shader('void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(1); }'));
    expectError('mainCubemap');
  });
});

describe("Shadertoy's Common tab", () => {
  it('sees the inputs, and reaches passes and the screen', async () => {
    const common =
      '#define Main void mainImage(out vec4 Q, vec2 U)\nfloat quarter() { return iResolution.x / 256.; }';
    const picture = await pictureOf(`${script(common, 'slot="common"')}
      <gl-pass id="a">${shader('Main { Q = vec4(quarter()); }')}</gl-pass>
      ${shader('Main { Q = vec4(texture(iChannel0, vec2(.5)).x, 3. * quarter(), 0, 1); }', '', texture('#a'))}`);
    expectPixel(picture, 5, 5, [64, 191, 0]);
  });
});

describe("Shadertoy's channels", () => {
  const [red, blue] = [toUrl(solid('red', 4, 2)), toUrl(solid('blue', 8, 6))];

  it('are upright', async () => {
    const source = toy('texture(iChannel0, p / iResolution.xy)');
    expectSamePicture(await pictureOf(shader(source, '', texture(toUrl(quadrants(64))))), quadrants(64));
  });

  it('go in order even when one is unused, or by name', async () => {
    const source = toy('texture2D(iChannel1, p) + vec4(0, iChannelResolution[1] == vec3(8, 6, 1), 0, 0)');
    for (const children of [texture(red) + texture(blue), texture(blue, 'name="iChannel1"')]) {
      expectPixel(await pictureOf(shader(source, '', children)), 5, 5, 'cyan');
    }
  });

  it('tell their size without being sampled', async () => {
    const scene = await mountPaused(
      shader(holds('iChannelResolution[0].xy == vec2(4, 2)'), '', texture(red)),
    );
    expect(await middleOf(scene)).to.eql(GREEN);
  });

  it('are cubes where six pictures are bound', async () => {
    const faces = ['red', 'lime', 'blue', 'yellow', 'cyan', 'magenta'];
    const source = `void mainImage(out vec4 c, vec2 p) {
      int face = int(p.x) / 10; vec3 way = vec3(0); way[face / 2 % 3] = face % 2 == 0 ? 1. : -1.;
      c = texture(iChannel1, way) + texture(iChannel0, p) * 0.;
    }`;
    const cube = texture(faces.map((face) => toUrl(solid(face))).join(' '));
    const picture = await pictureOf(shader(source, '', texture(red) + cube));
    faces.forEach((face, index) => expectPixel(picture, index * 10 + 5, 5, face));
  });

  it('give one error, which names the channel, for a volume that is not given', async () => {
    await mountPaused(shader(toy('texture(iChannel2, vec3(p, 1))')));
    expectError('iChannel2 is a 2D texture', 'a volume a depth');
  });

  it('read the keyboard: held, just pressed and toggled', async () => {
    const row = (y) => `texelFetch(iChannel0, ivec2(65, ${y}), 0).x`;
    const scene = await mountPaused(
      shader(toy(`vec4(${row(0)}, ${row(1)}, ${row(2)}, 1)`), '', '<gl-texture keyboard></gl-texture>'),
    );
    expect(await middleOf(scene)).to.eql([0, 0, 0]);
    await keyboard.down('a');
    await scene.step(2);
    expect(await middleOf(scene)).to.eql([255, 0, 255]);
    await keyboard.up('a');
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
    await keyboard.press('a');
    await scene.step(2);
    expect(await middleOf(scene)).to.eql([0, 0, 0]);
  });

  it('show a key as just pressed for exactly one frame', async () => {
    const count = toy('texelFetch(iChannel0, ivec2(0), 0) + texelFetch(iChannel1, ivec2(66, 1), 0).x');
    const scene = await mountScene(`
      <gl-pass id="a" width="1" height="1">${shader(count, '', `${texture('#a')}<gl-texture keyboard></gl-texture>`)}</gl-pass>
      ${shader(toy('texelFetch(iChannel0, ivec2(0), 0) / 255.'), '', texture('#a'))}`);
    await keyboard.down('b');
    await frames(5);
    expect(await middleOf(scene)).to.eql([1, 1, 1]);
  });
});

describe('iMouse', () => {
  it('moves only while pressed, and remembers where the press began', async () => {
    const scene = await mountScene(
      shader(
        toy(
          'vec4(p.x < 32. ? vec3(iMouse.xy, 0) : vec3(abs(iMouse.z), abs(iMouse.w), iMouse.z > 0.), 1) / 255.',
        ),
      ),
    );
    const expectMouse = async (now, start) => {
      const picture = await readPixels(scene);
      expectPixel(picture, 5, 5, [...now, 0]);
      expectPixel(picture, 40, 5, start, 0);
    };
    await mouse.move(scene, 10, 14);
    await expectMouse([0, 0], [0, 0, 0]);
    await mouse.down();
    await mouse.move(scene, 30, 24);
    await expectMouse([30, 40], [10, 50, 1]);
    await mouse.up();
    await mouse.move(scene, 5, 5);
    await expectMouse([30, 40], [10, 50, 0]);
    await mouse.move(scene, 200, 200);
    await expectIdle(scene);
  });

  it('has a positive w for exactly one frame of each press', async () => {
    const scene = await mountScene(`
      <gl-pass id="a" width="8" height="8">${shader(toy('texelFetch(iChannel0, ivec2(0), 0) + float(iMouse.w > 0.)'), '', texture('#a'))}</gl-pass>
      ${shader(toy('texelFetch(iChannel0, ivec2(0), 0) / 255.'), '', texture('#a'))}`);
    for (const presses of [1, 2]) {
      await mouse.move(scene, 10, 10);
      await mouse.down();
      await frames(4);
      await mouse.up();
      expect(await middleOf(scene)).to.eql([presses, presses, presses]);
    }
  });

  it('lets w rise and fall again in a scene that is otherwise still', async () => {
    const scene = await mountScene(`<gl-triangle></gl-triangle>${shader(holds('iMouse.w > 0.'))}`);
    await mouse.move(scene, 10, 10);
    const shown = [];
    const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    scene.loop.addEventListener('drawn', () => {
      copy.drawImage(scene.output.binding.canvas, 0, 0);
      shown.push(copy.getImageData(0, 0, 1, 1).data[1]);
    });
    await mouse.down();
    await until(() => shown.includes(255));
    await until(() => shown.at(-1) === 0);
    expect(shown.filter(Boolean)).to.have.length(1);
  });
});
