// Each WebGL2 feature, on a batch and on a line, with picking and a lost context.
import {
  expect,
  expectPixel,
  expectSamePicture,
  mountScene,
  pixelAt,
  readPixels,
  shaderTags,
} from '../../support/index.js';
import { show } from '../shaders/helpers.js';
import { expectSurvivesLoss, GREY, plainTriangles, triangle } from './support.js';

const BAR_COLOR = [0.2, 0.4, 0.6, 1];
const PIECES = 48;

/** Two anticlockwise triangles, 8 pixels high, between two values of x. */
const quad = (left, right) =>
  [0, 1, 2, 2, 1, 3].flatMap((corner) => [corner % 2 ? right : left, corner < 2 ? -0.125 : 0.125, 0]);

/** Two ways to draw one bar, whose edges lie between pixels. */
const BARS = {
  'a batch': Array.from({ length: PIECES }, (_, i) => {
    const vertices = quad(...[i, i + 1].map((edge) => -0.75 + (1.5 * edge) / PIECES));
    return `<gl-mesh components="3" vertices="${vertices.join(' ')}" color="${BAR_COLOR.join(' ')}"></gl-mesh>`;
  }).join(''),
  'a line': `<gl-line vertices="-0.75 0, 0.75 0" width="8" color="${BAR_COLOR.join(' ')}"></gl-line>`,
};

const blended = (gl, setUp) => {
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  setUp();
};

/** The bar's attributes; the plain calls that choose its pixels; and those that only colour them. */
const STATES = [
  ['depth-func="greater"', (gl) => (gl.enable(gl.DEPTH_TEST), gl.depthFunc(gl.GREATER))],
  ['depth-func="less"', (gl) => gl.enable(gl.DEPTH_TEST)],
  ['stencil-func="equal 1"', (gl) => gl.stencilFunc(gl.EQUAL, 1, 255)],
  ['stencil-func="notequal 1"', (gl) => gl.stencilFunc(gl.NOTEQUAL, 1, 255)],
  ['scissor="0.25 0.5 0.5 0.5"', (gl) => (gl.enable(gl.SCISSOR_TEST), gl.scissor(16, 32, 32, 32))],
  ['viewport="0.5 0 0.5 1"', (gl) => gl.viewport(32, 0, 32, 64)],
  ['color-mask="r b"', undefined, (gl) => gl.colorMask(1, 0, 1, 0)],
  ['blend-func="one one"', undefined, (gl) => blended(gl, () => gl.blendFunc(gl.ONE, gl.ONE))],
  ['blend-equation="max"', undefined, (gl) => blended(gl, () => gl.blendEquation(gl.MAX))],
  [
    'blend-func="constant-color zero zero one" blend-color="yellow"',
    undefined,
    (gl) =>
      blended(gl, () => {
        gl.blendColor(1, 1, 0, 1);
        gl.blendFuncSeparate(gl.CONSTANT_COLOR, gl.ZERO, gl.ZERO, gl.ONE);
      }),
  ],
];

/** A triangle that writes depth and marks the stencil, and the bar over it. */
function plainBar(...setUps) {
  return plainTriangles((gl, draw, { buffer, uniform }) => {
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.ALWAYS, 1, 255);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
    draw(0);
    gl.disable(gl.DEPTH_TEST);
    for (const setUp of setUps) setUp?.(gl);
    buffer(quad(-0.75, 0.75), { p: 3 });
    gl.uniform4fv(uniform('c'), BAR_COLOR);
    gl.drawArrays(gl.TRIANGLES, 0, 6);
  });
}

const PROBES = [10, 19, 24, 36, 44, 52].flatMap((x) => [29, 34].map((y) => [x, y]));
const pickedBar = (scene) => PROBES.map(([x, y]) => !!scene.pick(x + 0.5, y + 0.5)?.element.closest('#bar'));

const sampling = (type, color) =>
  shaderTags({
    fragment: `#version 300 es
      precision highp float; uniform highp ${type} map; out vec4 color;
      void main() { color = vec4(${color}, 1); }`,
  });

const LAYERS = '<gl-texture name="map" width="1" height="1" depth="2" data="1 0 0, 0 0 1"></gl-texture>';
const PASS = `<gl-pass id="source" outputs="2"><gl-plane scale="2" position="0 0 -0.5" depth-test>${shaderTags(
  {
    fragment: `#version 300 es
    precision highp float; layout(location = 1) out vec4 second; void main() { second = vec4(0, 1, 0, 1); }`,
  },
)}</gl-plane></gl-pass>`;
const ofPass = (output) => `${PASS}<gl-texture name="map" src="#source" output="${output}"></gl-texture>`;

/** What the bar inherits, and the colour that it then has. */
const TEXTURES = {
  'a 3D texture': [LAYERS + sampling('sampler3D', 'texture(map, vec3(.5)).rgb'), [128, 0, 128]],
  'a texture array': [LAYERS + sampling('sampler2DArray', 'texture(map, vec3(.5, .5, 1)).rgb'), 'blue'],
  'an integer texture': [
    '<gl-texture name="map" width="1" height="1" data="1000 400 0"></gl-texture>' +
      sampling('usampler2D', 'vec3(texelFetch(map, ivec2(0), 0)) / 1000.'),
    [255, 102, 0],
  ],
  "a pass's second output": [ofPass(1) + sampling('sampler2D', 'texture(map, vec2(.5)).rgb'), 'lime'],
  "a pass's depth": [ofPass('depth') + sampling('sampler2D', 'texture(map, vec2(.5)).rrr'), [64, 64, 64]],
};

for (const [kind, bar] of Object.entries(BARS)) {
  describe(kind, () => {
    for (const [attributes, cut, paint] of STATES) {
      it(`is drawn, picked and restored with ${attributes}`, async () => {
        const scene = await mountScene(
          triangle(0, 'depth-test stencil-func="always 1" stencil-op="keep keep replace"') +
            `<gl-group id="bar" ${attributes}>${bar}</gl-group>`,
          GREY,
        );
        expectSamePicture(await readPixels(scene), await plainBar(cut, paint), { tolerance: 1 });
        expect(scene.stats.drawCalls).to.be.at.most(3);
        const covered = await plainBar(cut);
        const isBar = PROBES.map(([x, y]) => pixelAt(covered, x, y)[2] > 100);
        expect(pickedBar(scene)).to.include(true).and.eql(isBar);
        await expectSurvivesLoss(scene);
        expect(pickedBar(scene)).to.eql(isBar);
      });
    }

    for (const [name, [inherited, color]] of Object.entries(TEXTURES)) {
      it(`is drawn, picked and restored with ${name}`, async () => {
        const scene = await mountScene(`<gl-group id="bar">${inherited}${bar}</gl-group>`, GREY);
        const picture = await readPixels(scene);
        for (const [x, y] of PROBES) expectPixel(picture, x, y, color);
        expect(pickedBar(scene)).to.not.include(false);
        await expectSurvivesLoss(scene);
      });
    }

    it("writes a pass's depth, again after a lost context", async () => {
      const scene = await mountScene(
        `<gl-pass id="p" outputs="2"><gl-group id="bar" depth-func="less" position="0 0 -0.5">${bar}</gl-group></gl-pass>` +
          show('#p', 'output="depth"'),
      );
      const picture = await readPixels(scene);
      const reds = [20, 27, 28, 35, 36].map((y) => pixelAt(picture, 32, y)[0]);
      expect(reds).to.eql([255, 255, 64, 64, 255]);
      expect(pickedBar(scene)).to.not.include(false);
      await expectSurvivesLoss(scene);
    });
  });
}

it('culls a batch by front-face, but never lines or points, which have no back', async () => {
  const dot = '<gl-points vertices="0 0" size="2000" color="0.2 0.4 0.6"></gl-points>';
  const curve = '<gl-curve from="-1" width="8" color="0.2 0.4 0.6"></gl-curve>';
  for (const shapes of [...Object.values(BARS), curve, dot]) {
    const scene = await mountScene(`<gl-group id="bar" front-face="cw">${shapes}</gl-group>`, GREY);
    for (const cull of ['back', 'front']) {
      for (const shape of scene.firstElementChild.children) shape.cull = cull;
      const shows = cull === 'front' || shapes !== BARS['a batch'];
      expectPixel(await readPixels(scene), 32, 32, shows ? [51, 102, 153] : [51, 51, 51]);
      expect(pickedBar(scene)).to.eql(PROBES.map(() => shows));
    }
    scene.remove();
  }
});
