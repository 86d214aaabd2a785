import { expect, expectError, mountScene, shaderTags } from '../../support/index.js';
import { flat, middleOf, mountPaused, shader, toy } from '../shaders/helpers.js';

describe('a default in a comment', () => {
  const cases = {
    'float a; // = 0.5 in 0..2': 'a == .5',
    'float a;//=-.5e1, which is slow': 'a == -5.',
    'int a, b; // = 3 stripes': 'a == 3 && b == 3',
    'float a /* = 1 */, b /* = 2 */;': 'a == 1. && b == 2.',
    'bool a; // = true': 'a',
    'vec2 a; // = vec2(2.)': 'a == vec2(2)',
    'ivec2 a; // = ivec2(4, -1)': 'a == ivec2(4, -1)',
    'vec3 a; // = #ff00ff, the ink': 'a == vec3(1, 0, 1)',
    'vec4 a; // = rgb(0 255 0 / 0)': 'a == vec4(0, 1, 0, 0)',
    'vec4 a[3]; // = red, #00f': 'a[0] == vec4(1, 0, 0, 1) && a[1] == vec4(0, 0, 1, 1) && a[2] == vec4(0)',
    'float width; // = 0.25': 'width == .25',
    'float width; // = pixels across': 'width == 64.',
    'vec3 a; // = 1 2': 'a == vec3(0)',
    'float a;\n// = 1': 'a == 0.',
  };
  it('is read in each form, and prose is not', async () => {
    const scene = await mountPaused(shader(flat('vec4(0)')));
    for (const [declaration, condition] of Object.entries(cases)) {
      scene.firstElementChild.src = flat(`vec4(0, ${condition}, 0, 1)`, `uniform ${declaration}\n`);
      expect(await middleOf(scene), declaration).to.eql([0, 255, 0]);
    }
  });

  it('gives way to a value, and comes back when that is removed or bad', async () => {
    const scene = await mountPaused(
      shader('uniform vec3 u_ink; // = blue\n' + toy('vec4(u_ink, 1)'), 'u_ink="red"'),
    );
    expect(await middleOf(scene)).to.eql([255, 0, 0]);
    scene.firstElementChild.removeAttribute('u_ink');
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
    scene.firstElementChild.setAttribute('u_ink', 'no-colour');
    expect(await middleOf(scene)).to.eql([0, 0, 255]);
    expectError('u_ink');
  });

  it('fills the elements of an array that are not set', async () => {
    const source = flat('vec4(a[0], a[1], 0, 1)', 'uniform float a[2]; // = 1, 0\n');
    const scene = await mountPaused(shader(source));
    scene.firstElementChild.uniforms['a[1]'] = 1;
    expect(await middleOf(scene)).to.eql([255, 255, 0]);
  });

  it('serves both stages of any shape', async () => {
    const tags = shaderTags({
      vertex: `attribute vec4 position; uniform float u_size; // = 2
        void main() { gl_Position = vec4(position.xy * u_size, 0, 1); }`,
      fragment: flat('u_ink', 'uniform vec4 u_ink; // = lime\n'),
    });
    expect(await middleOf(await mountScene(`<gl-triangle>${tags}</gl-triangle>`))).to.eql([0, 255, 0]);
  });
});
