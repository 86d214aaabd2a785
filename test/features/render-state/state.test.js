import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  mountScene,
  readPixels,
} from '../../support/index.js';
import { expectIdle } from '../shaders/helpers.js';
import { expectSurvivesLoss, GREY, plainTriangles, triangle } from './support.js';

const constants = (gl, words) => words.split(' ').map((word) => gl[word]);

describe('fixed-function state', () => {
  /** Sets the middle triangle's properties in turn, with the matching plain calls before and after it. */
  async function compare(cases, { shared = '', setUp = () => {}, alpha = 1 } = {}) {
    const scene = await mountScene([0, 1, 2].map((index) => triangle(index, shared)).join(''), GREY);
    const middle = scene.children[1];
    middle.opacity = alpha;
    for (const [properties, before, after] of cases) {
      Object.assign(middle, properties);
      const expected = await plainTriangles((gl, draw) => {
        setUp(gl);
        draw(0);
        before(gl);
        draw(1, alpha);
        after(gl);
        draw(2);
      });
      expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
      for (const name in properties) middle[name] = null;
    }
    return scene;
  }

  it('has every depth function', async () => {
    const names = ['NEVER', 'LESS', 'EQUAL', 'LEQUAL', 'GREATER', 'NOTEQUAL', 'GEQUAL', 'ALWAYS'];
    await compare(
      names.map((name) => [
        { depthFunc: name },
        (gl) => gl.depthFunc(gl[name]),
        (gl) => gl.depthFunc(gl.LEQUAL),
      ]),
      { shared: 'depth-test', setUp: (gl) => gl.enable(gl.DEPTH_TEST) },
    );
  });

  it('turns the depth test on for depth-func, unless depth-test says no', async () => {
    const scene = await mountScene(
      `<gl-group depth-func="less">${triangle(0)}${triangle(1)}${triangle(2, 'depth-test="false"')}</gl-group>`,
      GREY,
    );
    const expected = await plainTriangles((gl, draw) => {
      gl.enable(gl.DEPTH_TEST);
      [0, 1].forEach((index) => draw(index));
      gl.disable(gl.DEPTH_TEST);
      draw(2);
    });
    expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
  });

  it('culls by front-face', async () => {
    const scene = await mountScene(
      triangle(0, 'cull="back"') +
        triangle(1, 'cull="back" front-face="cw"') +
        triangle(2, 'cull="back" front-face="gl.CW"'),
      GREY,
    );
    const expected = await plainTriangles((gl, draw) => {
      gl.enable(gl.CULL_FACE);
      draw(0);
      gl.frontFace(gl.CW);
      [1, 2].forEach((index) => draw(index));
    });
    expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
    expect(scene.pick(32, 32).element).to.equal(scene.children[2]);
  });

  it('masks channels, however the mask is written', async () => {
    const mask = (colorMask, ...flags) => [
      { colorMask },
      (gl) => gl.colorMask(...flags),
      (gl) => gl.colorMask(1, 1, 1, 1),
    ];
    const scene = await compare([
      mask('r g', 1, 1, 0, 0),
      mask('GB', 0, 1, 1, 0),
      mask('red, alpha', 1, 0, 0, 1),
      mask([false, true, false, true], 0, 1, 0, 1),
      mask('none', 0, 0, 0, 0),
    ]);
    scene.children[2].colorMask = 'g';
    expect(scene.pick(32, 32).element).to.equal(scene.children[2]);
    scene.children[2].colorMask = 'none';
    expect(scene.pick(32, 32).element).to.equal(scene.children[1]);
  });

  for (const alpha of [1, 0.4]) {
    it(`blends by factors and equations, at an alpha of ${alpha}`, async () => {
      const blend = (properties, factors, equations = 'FUNC_ADD FUNC_ADD') => [
        properties,
        (gl) => {
          gl.enable(gl.BLEND);
          gl.blendColor(0, 0.5, 1, 0.25);
          gl.blendFuncSeparate(...constants(gl, factors));
          gl.blendEquationSeparate(...constants(gl, equations));
        },
        (gl) => gl.disable(gl.BLEND),
      ];
      const normal = 'SRC_ALPHA ONE_MINUS_SRC_ALPHA ONE ONE_MINUS_SRC_ALPHA';
      await compare(
        [
          blend({ blendFunc: 'src-alpha one' }, 'SRC_ALPHA ONE SRC_ALPHA ONE'),
          blend({ blendFunc: 'gl.ONE, gl.ONE', blend: 'multiply' }, 'ONE ONE ONE ONE'),
          blend(
            { blendFunc: 'ONE_MINUS_DST_COLOR src-color zero one', blend: 'none' },
            'ONE_MINUS_DST_COLOR SRC_COLOR ZERO ONE',
          ),
          blend(
            { blendFunc: 'constant-color one zero one', blendColor: [0, 0.5, 1, 0.25] },
            'CONSTANT_COLOR ONE ZERO ONE',
          ),
          blend({ blendEquation: 'max' }, normal, 'MAX MAX'),
          blend(
            { blendEquation: 'FUNC_REVERSE_SUBTRACT add', blendFunc: 'one one' },
            'ONE ONE ONE ONE',
            'FUNC_REVERSE_SUBTRACT FUNC_ADD',
          ),
          blend(
            { blendEquation: 'subtract max', blend: 'add' },
            'SRC_ALPHA ONE ONE ONE',
            'FUNC_SUBTRACT MAX',
          ),
        ],
        { alpha },
      );
    });
  }

  it('blends an opaque shape under a 3D camera, and each pixel of a line once', async () => {
    const scene = await mountScene(
      `<gl-camera></gl-camera>
      <gl-plane unlit color="#400000" blend-func="one one" position="0 0 0.5"></gl-plane>
      <gl-plane unlit color="#004000" scale="9"></gl-plane>
      <gl-line vertices="-1 1, 1 1, -1 1.01" width="6" color="#000040" blend-func="one one"></gl-line>`,
    );
    const picture = await readPixels(scene);
    expectPixel(picture, 32, 32, '#404000');
    expectPixel(picture, ...scene.project([0, 1]), '#004040');
  });

  it('batches shapes whose state is equal, and comes back from a lost context', async () => {
    const many = (index, attributes) => triangle(index, attributes).repeat(5);
    const scene = await mountScene(
      many(0, 'blend-equation="max"') +
        `<gl-group blend-equation="MAX">${many(1)}</gl-group>` +
        many(2, 'blend-equation="min"'),
      GREY,
    );
    expect(scene.stats.drawCalls).to.equal(2);
    const expected = await plainTriangles((gl, draw) => {
      gl.enable(gl.BLEND);
      for (const index of [0, 1, 2]) {
        gl.blendEquation(index < 2 ? gl.MAX : gl.MIN);
        draw(index);
      }
    });
    expectSamePicture(await readPixels(scene), expected, { tolerance: 1 });
    await expectSurvivesLoss(scene);
    await expectIdle(scene);
  });

  it('reaches copies and outlines, but not the shapes inside a shape or a pass', async () => {
    const scene = await mountScene(
      `<gl-plane id="source" position="-0.5 0.5" color="white" color-mask="r">
        <gl-plane scale="0.2" color="white"></gl-plane>
      </gl-plane>
      <gl-use href="#source" position="1 0"></gl-use>
      <gl-path d="M -1 -0.5 H 0" stroke="white" stroke-width="8" color-mask="g"></gl-path>
      <gl-group color-mask="r b">
        <gl-pass id="inner"><gl-plane scale="2" color="white"></gl-plane></gl-pass>
      </gl-group>
      <gl-texture-quad src="#inner" position="0.5 -0.5"></gl-texture-quad>`,
      'clear-color="black"',
    );
    const picture = await readPixels(scene);
    for (const [x, y, color] of [
      [4, 4, 'red'],
      [16, 16, 'white'],
      [36, 4, 'red'],
      [48, 16, 'white'],
      [16, 48, 'lime'],
      [48, 48, 'white'],
    ])
      expectPixel(picture, x, y, color);
  });

  it('gives one error for a bad value, which then has no effect', async () => {
    const scene = await mountScene(triangle(0), GREY);
    const [shape] = scene.children;
    const before = await readPixels(scene);
    for (const [name, value, message] of [
      ['depth-func', 'lesser', 'is not one of never'],
      ['color-mask', 'r x', 'some of r, g, b and a'],
      ['blend-func', 'one', 'needs 2 or 4 words, not 1'],
      ['blend-func', 'constant-color constant-alpha', 'WebGL forbids'],
      ['stencil-func', 'equal 256', 'more than 255'],
      ['stencil-op', 'replace', 'needs 3 words'],
      ['viewport', '0 0 300 150', 'shares of the target'],
      ['scissor', '0 0 -1 1', 'negative'],
    ]) {
      shape.setAttribute(name, value);
      expectSamePicture(await readPixels(scene), before);
      expectError(name, message);
      shape.removeAttribute(name);
      expect(scene.errors).to.eql([]);
    }
    shape.stencilFunc = 'gl.EQUAL, 1, 0xff';
    expect(shape.stencilFunc).to.equal('equal 1 255');
  });
});
