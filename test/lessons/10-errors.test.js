import {
  afterTest,
  expect,
  expectError,
  expectPixel,
  frames,
  mountScene,
  screenshot,
  shaderTags,
} from '../support/index.js';
import { expectDrawing, PLACE, RED, redShape, transformedTriangle, VARYING_COLOR } from './lesson.js';

const GOOD = '<gl-triangle color="red"></gl-triangle>';
const broken = (shaders) =>
  `<gl-triangle id="culprit" position="0.4 0.4">${shaderTags(shaders)}</gl-triangle>`;

const BAD_VERTEX = `

  attribute vec4 a_Position;
  // A comment counts as a line.
  void main() {
    gl_Position = a_Position * zoom;
  }`;

const BAD_FRAGMENT = `
  void main() {

    gl_FragColor = vec3(1.0, 0.0, 0.0);
  }`;

describe('lesson 10: errors', () => {
  for (const [stage, shaders, line, text] of [
    ['vertex', { vertex: BAD_VERTEX, fragment: RED }, 4, 'gl_Position = a_Position * zoom;'],
    ['vertex', { vertex: BAD_VERTEX }, 4, 'gl_Position = a_Position * zoom;'],
    ['fragment', { vertex: PLACE, fragment: BAD_FRAGMENT }, 3, 'gl_FragColor = vec3(1.0, 0.0, 0.0);'],
    ['fragment', { fragment: BAD_FRAGMENT }, 3, 'gl_FragColor = vec3(1.0, 0.0, 0.0);'],
  ]) {
    const other = shaders.vertex && shaders.fragment ? "the lesson's" : 'built in';
    it(`names the element, stage and line of a ${stage} error, with the other stage ${other}`, async () => {
      const scene = await expectDrawing(broken(shaders) + GOOD, redShape());
      const error = expectError();
      expect(error.target === scene.querySelector('#culprit'), 'the target is the shape').to.equal(true);
      expect(error.line).to.equal(line);
      for (const report of [error.message, error.logged]) {
        expect(report).to.include('gl-triangle').and.include('culprit').and.include(text);
        expect(report)
          .to.match(new RegExp(stage, 'i'))
          .and.match(new RegExp(`line ${line}\\b`));
      }
    });
  }

  it('names the line of a link error, and draws the rest', async () => {
    await expectDrawing(GOOD + broken({ vertex: PLACE, fragment: VARYING_COLOR }), redShape());
    const error = expectError(/link/i, 'gl-triangle', 'varying vec4 v_Color;');
    expect(error.line).to.equal(2);
    expect(error.logged).to.include('varying vec4 v_Color;');
  });

  it('reports once, however many frames follow', async () => {
    await mountScene(`<gl-rotator>${broken({ fragment: BAD_FRAGMENT })}${GOOD}</gl-rotator>`);
    await frames(5);
    expectError(/fragment/i);
  });

  it('draws once the shader is mended, and keeps that picture through the next mistake', async () => {
    const scene = await mountScene(broken({ fragment: BAD_FRAGMENT }));
    expectError(/fragment/i);
    const expected = await transformedTriangle('translate(0.4px, 0.4px)');
    scene.querySelector('script').textContent = RED;
    await expectDrawing(scene, expected);
    scene.querySelector('script').textContent = BAD_FRAGMENT;
    await expectDrawing(scene, expected);
    expectError(/fragment/i);
  });

  const FALLBACK = '<div slot="fallback" style="width: 64px; height: 64px; background: blue"></div>';

  it('hides the fallback while WebGL works', async () => {
    expectPixel(await screenshot(await mountScene(GOOD + FALLBACK)), 32, 32, 'red');
  });

  it('shows the fallback where the browser refuses WebGL2', async () => {
    // The browser really refuses: a canvas that has one kind of context never gives another.
    const { prototype } = HTMLCanvasElement;
    const { getContext } = prototype;
    afterTest(() => (prototype.getContext = getContext));
    prototype.getContext = function (...args) {
      getContext.call(this, '2d');
      return getContext.apply(this, args);
    };
    const scene = await mountScene(GOOD + FALLBACK);
    expectPixel(await screenshot(scene), 32, 32, 'blue');
    expectError('WebGL');
  });
});
