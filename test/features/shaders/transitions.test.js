import {
  expect,
  expectPixel,
  expectSamePicture,
  makePicture,
  plainWebGl,
  quadrants,
  readPixels,
  solid,
  toCanvas,
  toUrl,
} from '../../support/index.js';
import { expectIdle, mountPaused, pictureOf, shader } from './helpers.js';

const transitions = await (await fetch('/node_modules/gl-transitions/gl-transitions.json')).json();
const FROM = makePicture(32, 32, (x, y) => [x * 8, y * 8, 40]);
const TO = makePicture(32, 32, (x, y) => [200, 255 - x * 7, y * 6]);
const EXTRA = makePicture(32, 32, (x, y) => [x * 4 + y * 4, 0, 0]);
const PICTURES = `from="${toUrl(FROM)}" to="${toUrl(TO)}"`;
const FADE = 'vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }';

/** What these shaders declare, but the package's table leaves out or gets wrong. */
const CORRECTIONS = {
  burn: [{ color: 'vec3' }, { color: [0.9, 0.4, 0.2] }],
  displacement: [{ displacementMap: 'sampler2D' }],
  luma: [{ luma: 'sampler2D' }],
  luminance_melt: [{}, { direction: true }],
};
for (const { name, paramsTypes, defaultParams } of transitions) {
  Object.assign(paramsTypes, CORRECTIONS[name]?.[0]);
  Object.assign(defaultParams, CORRECTIONS[name]?.[1]);
}

/** Takes the defaults from the package's own table, where the library reads them from the comments. */
async function plainTransition(
  gl,
  { program, buffer, uniform, texture },
  { glsl, paramsTypes, defaultParams },
) {
  // A sampler is lowp by default, which some drivers take at its word.
  const fragment = `precision highp float; precision highp sampler2D;
    varying vec2 uv; uniform float progress, ratio; uniform sampler2D from_, to_;
    vec4 getFromColor(vec2 p) { return texture2D(from_, p); }
    vec4 getToColor(vec2 p) { return texture2D(to_, p); }
    ${glsl.replaceAll(/\buv\b/g, 'uv_')}
    void main() { gl_FragColor = transition(uv); }`;
  program(
    'attribute vec2 p; varying vec2 uv; void main() { uv = p * .5 + .5; gl_Position = vec4(p, 0, 1); }',
    fragment,
  );
  buffer([-1, -1, 3, -1, -1, 3], { p: 2 });
  const clamp = { wrapS: 'CLAMP_TO_EDGE', wrapT: 'CLAMP_TO_EDGE' };
  texture('from_', toCanvas(FROM), clamp);
  texture('to_', toCanvas(TO), { ...clamp, unit: 1 });
  gl.uniform1f(uniform('progress'), 0.5);
  gl.uniform1f(uniform('ratio'), 1.5);
  for (const [name, type] of Object.entries(paramsTypes)) {
    const values = [defaultParams[name]].flat().map(Number);
    if (type === 'sampler2D') texture(name, toCanvas(EXTRA), { unit: 2 });
    else gl[`uniform${values.length}${/^[ib]/.test(type) ? 'i' : 'f'}v`](uniform(name), values);
  }
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  return readPixels(await new Promise((resolve) => gl.canvas.toBlob(resolve)));
}

describe('the gl-transitions package', () => {
  it('has 125 shaders', () => expect(transitions).to.have.length(125));

  // In groups, because making two contexts for each takes longer than the drawing.
  for (let start = 0; start < transitions.length; start += 25) {
    const group = transitions.slice(start, start + 25);
    it(`matches plain WebGL halfway through, from ${group[0].name} to ${group.at(-1).name}`, async () => {
      const scene = await mountPaused('', 'width="48" height="32"');
      const extra = `<gl-texture src="${toUrl(EXTRA)}"></gl-texture>`;
      const compare = async (gl, steps) => {
        for (const transition of group) {
          scene.innerHTML = shader(transition.glsl, `${PICTURES} progress="0.5"`, extra);
          const [actual, expected] = [await readPixels(scene), await plainTransition(gl, steps, transition)];
          // A few pass through one flat colour at this point.
          const check = () => expectSamePicture(actual, expected, { tolerance: 1, blank: true });
          expect(check, transition.name).to.not.throw();
        }
      };
      await plainWebGl(compare, { width: 48, height: 32 });
    }).timeout(120_000);
  }
});

describe('a transition', () => {
  it('follows progress, from and to, and is otherwise idle', async () => {
    const scene = await mountPaused(
      shader(FADE, `from="${toUrl(quadrants(64))}" to="${toUrl(solid('blue'))}"`),
    );
    const element = scene.firstElementChild;
    expectSamePicture(await readPixels(scene), quadrants(64));
    element.progress = '0.5';
    expectPixel(await readPixels(scene), 5, 5, [128, 0, 128]);
    element.setAttribute('progress', '1');
    element.to = toCanvas(solid('teal'));
    expectPixel(await readPixels(scene), 5, 5, 'teal');
    scene.paused = false;
    await expectIdle(scene);
  });

  it('stretches its pictures, or crops them with fit="cover"', async () => {
    const wide = toUrl(makePicture(128, 64, (x) => (x < 32 || x >= 96 ? [255, 0, 0] : [0, 0, 255])));
    const scene = await mountPaused(shader(FADE, `from="${wide}" to="${wide}"`));
    expectPixel(await readPixels(scene), 5, 5, 'red');
    scene.firstElementChild.fit = 'cover';
    expectPixel(await readPixels(scene), 5, 5, 'blue');
  });

  const defaults = {
    'after the statement': 'uniform vec2 a; // = vec2(0.2, .4)\nuniform vec2 b; //=vec2(0.6) ; // why = 3',
    'after each name': 'uniform vec2 a /* = vec2(.2, 4e-1) */, b /* = vec2(0.6) */;',
    'shared by names':
      'uniform vec2 b, unused; // = vec2(0.6, 1.0);\nuniform highp vec2 a; /* = vec2(0.2, 0.4) */',
  };
  for (const [name, declarations] of Object.entries(defaults)) {
    it(`reads defaults ${name}`, async () => {
      const source = `${declarations}\nvec4 transition(vec2 uv) { return vec4(a, b.x, 1); }`;
      expectPixel(await pictureOf(shader(source, PICTURES)), 5, 5, [51, 102, 153]);
    });
  }

  it('puts a given value before a default, and a default before a built-in name', async () => {
    const source = `uniform float time; // = 0.2\nuniform float width; // = 0.4
      vec4 transition(vec2 uv) { return vec4(time, width, 0, 1); }`;
    const scene = await mountPaused(shader(source, `${PICTURES} uniform-width="1"`));
    expectPixel(await readPixels(scene), 5, 5, [51, 255, 0]);
    scene.firstElementChild.removeAttribute('uniform-width');
    expectPixel(await readPixels(scene), 5, 5, [51, 102, 0]);
  });
});
