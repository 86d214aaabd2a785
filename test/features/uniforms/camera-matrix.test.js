import '../../../src/entries/index.js';
import {
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  mountScene,
  readPixels,
  shaderTags,
} from '../../support/index.js';
import { expectSurvivesLoss } from '../render-state/support.js';
import { expectIdle } from '../shaders/helpers.js';

const SHAPE = 'color="red" position="0.3 0.2 -0.5" rotation="20 40 0"';
const SIDE = 'position="2 1 2" fov="40"';

/** Enough shapes to be batched. */
const many = (children = '') =>
  Array.from(
    { length: 40 },
    (_, i) => `<gl-triangle unlit ${SHAPE} scale="${0.5 + i / 80}">${children}</gl-triangle>`,
  ).join('');

/** Expects a scene to draw and pick its triangles where another does, also after a lost context. */
async function expectAlike(scene, expected) {
  expectSamePicture(await readPixels(scene), await readPixels(expected), { outliers: 2 });
  const hits = (each) => Array.from({ length: 16 }, (_, i) => !!each.pick(4 * i, 30));
  expect(hits(scene)).to.include(true).and.eql(hits(expected));
  await expectSurvivesLoss(scene);
}

describe('<gl-uniform camera>', () => {
  it('gives each of many shapes its own matrix, for picking too', async () => {
    const vertex = 'attribute vec4 position; uniform mat4 m; void main() { gl_Position = m * position; }';
    const scene = await mountScene(
      `<gl-pass><gl-camera id="side" ${SIDE}></gl-camera></gl-pass>
      <gl-group><gl-uniform name="m" camera="#side"></gl-uniform>${shaderTags({ vertex })}${many()}</gl-group>`,
    );
    await expectAlike(scene, await mountScene(`<gl-camera ${SIDE}></gl-camera>${many()}`));
  });

  it('draws what that camera sees, and follows it', async () => {
    const expected = await mountScene(
      `<gl-camera ${SIDE}></gl-camera><gl-triangle unlit ${SHAPE}></gl-triangle>`,
    );
    for (const [name, placing] of [
      ['u_side', 'gl_Position = u_side * position;'],
      ['u_MvpMatrix', 'vec4 clip = u_MvpMatrix * position; gl_Position = clip;'],
    ]) {
      const vertex = `attribute vec4 position; uniform mat4 ${name}; void main() { ${placing} }`;
      const scene = await mountScene(
        `<gl-uniform name="${name}" camera="#side"></gl-uniform>
        <gl-pass><gl-camera id="side" ${SIDE}></gl-camera></gl-pass>
        <gl-camera></gl-camera>
        <gl-triangle unlit ${SHAPE}>${shaderTags({ vertex })}</gl-triangle>`,
      );
      for (const position of ['2 1 2', '-1 2 3']) {
        expected.querySelector('gl-camera').position = scene.querySelector('#side').position = position;
        expectSamePicture(await readPixels(scene), await readPixels(expected), { outliers: 2 });
      }
      await expectIdle(scene);
      scene.remove();
    }
  });

  it('makes a shadow with the depth of a pass', async () => {
    const vertex = `#version 300 es
      in vec4 position; uniform mat4 u_light; out vec4 v_light;
      void main() { v_light = u_light * position; gl_Position = position; }`;
    const fragment = `#version 300 es
      uniform sampler2DShadow map; in vec4 v_light; out vec4 color;
      void main() { color = vec4(vec3(texture(map, v_light.xyz / v_light.w * .5 + .5)), 1); }`;
    const scene = await mountScene(
      `<gl-pass id="depths" width="128" height="128">
        <gl-camera id="light" position="0 0 4" fov="60" near="1" far="9"></gl-camera>
        <gl-plane position="0.25 0.25 2" scale="0.25"></gl-plane>
      </gl-pass>
      <gl-plane scale="2">${shaderTags({ vertex, fragment })}
        <gl-uniform name="u_light" camera="light"></gl-uniform>
        <gl-texture src="#depths" output="depth"></gl-texture>
      </gl-plane>`,
    );
    // Halfway to the light, the square's shadow is twice as large and twice as far out.
    const picture = await readPixels(scene);
    for (const [x, y, color] of [
      [42, 10, 'black'],
      [54, 22, 'black'],
      [38, 16, 'white'],
      [48, 26, 'white'],
      [58, 16, 'white'],
    ])
      expectPixel(picture, x, y, color);
  });

  it('gives one error for what is no camera, or no mat4', async () => {
    const vertex =
      'attribute vec4 position; uniform mat3 m; void main() { gl_Position = vec4(m * position.xyz, 1); }';
    const scene = await mountScene(
      `<gl-camera id="eye"></gl-camera><gl-triangle id="self">${shaderTags({ vertex })}<gl-uniform name="m" camera="#eye"></gl-uniform></gl-triangle>`,
    );
    expectError('gives a mat4, and the uniform is a mat3');
    Object.assign(scene.querySelector('gl-uniform'), { camera: '#self', value: 'none' });
    await scene.renderComplete;
    expectError('is not a <gl-camera>');
  });
});

describe('<gl-scene strict>', () => {
  it('leaves built-in shaders alone, and picks a shape where it is drawn', async () => {
    const camera = `<gl-camera ${SIDE}></gl-camera>`;
    const builtIn = `${camera}${many()}<gl-line vertices="-1 0, 1 0.5" width="4"></gl-line>`;
    await expectAlike(await mountScene(builtIn, 'strict'), await mountScene(builtIn));
    const vertex = 'attribute vec4 position; void main() { gl_Position = position; }';
    await expectAlike(
      await mountScene(camera + many(shaderTags({ vertex })), 'strict antialias="false"'),
      await mountScene('<gl-triangle color="red"></gl-triangle>', 'antialias="false"'),
    );
  });

  it('applies only the matrices that the vertex shader takes', async () => {
    const shape = (matrix, attributes = SHAPE) =>
      `<gl-triangle unlit ${attributes}>${shaderTags({
        vertex: `attribute vec4 position; uniform mat4 modelMatrix, viewProjection; void main() { gl_Position = ${matrix} position; }`,
      })}</gl-triangle>`;
    const camera = `<gl-camera ${SIDE}></gl-camera>`;
    for (const [matrix, same] of [
      ['', '<gl-triangle color="red"></gl-triangle>'],
      ['modelMatrix *', `<gl-triangle ${SHAPE}></gl-triangle>`],
      ['viewProjection *', `${camera}<gl-triangle unlit color="red"></gl-triangle>`],
    ]) {
      const scene = await mountScene(camera + shape(matrix));
      const helped = await readPixels(scene);
      scene.strict = true;
      expectSamePicture(await readPixels(scene), await readPixels(await mountScene(same)), { outliers: 2 });
      scene.strict = false;
      expectSamePicture(await readPixels(scene), helped);
    }
  });
});
