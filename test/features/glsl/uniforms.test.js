import '../../../src/entries/index.js';
import { expect, expectError, expectWarning, insert, mountScene, solid, toUrl } from '../../support/index.js';
import { cover, expectCenter, fragment, painted } from '../../core/scenes.js';

const modern = (declarations, color, attributes) =>
  cover(
    attributes,
    fragment(`#version 300 es\n${declarations}\nout vec4 result; void main() { result = ${color}; }`),
  );

describe('uniforms', () => {
  for (const [type, text, color] of [
    ['float', '.2', 'vec4(x, 0, 1, 1)'],
    ['int', '-2', 'vec4(float(x) / -10., 0, 1, 1)'],
    ['uint', '4000000000', 'vec4(float(x) / 2e10, 0, 1, 1)'],
    ['bool', '', 'vec4(.2, 0, x, 1)'],
    ['bvec2', 'false true', 'vec4(.2, x, 1)'],
    ['ivec3', '1 0 5', 'vec4(vec3(x) / 5., 1)'],
    ['uvec4', '1 0 5 5', 'vec4(x) / 5.'],
    ['vec3', '#3300ff', 'vec4(x, 1)'],
    ['mat2', '.2 0 1 1', 'vec4(x[0], x[1])'],
    ['mat3x2', '9 9 .2 0 1 1', 'vec4(x[1], x[2])'],
    ['mat4', 'translate(.2 0 1)', 'x[3]'],
  ]) {
    it(`sets a ${type} from "${text}"`, async () => {
      await expectCenter(
        await mountScene(modern(`uniform ${type} x;`, color, `uniform-x="${text}"`)),
        '#3300ff',
      );
    });
  }

  it('sets arrays and structs, whole or by the part', async () => {
    const scene = await mountScene(
      modern(
        'struct L { vec3 tone; float power[2]; }; uniform L lights[2]; uniform float u_Rest[3];',
        'vec4(lights[1].tone * lights[1].power[1], u_Rest[2])',
        'u_rest="0 0 1"',
      ),
    );
    const mesh = scene.firstElementChild;
    mesh.uniforms.lights = [{}, { tone: 'lime', power: [0, 1] }];
    await expectCenter(scene, 'lime');
    mesh.setAttribute('uniform-lights', '[{}, { "tone": "blue", "power": [0, 1] }]');
    mesh.uniforms = { 'lights[1].power[1]': 0.2 };
    await expectCenter(scene, [0, 0, 51]);
  });

  it('sets the members of a uniform block', async () => {
    const scene = await mountScene(
      modern(
        'uniform Block { float first; mat3 turn; vec2 rest[2]; };',
        'vec4(first, turn[2].y, rest[1])',
        'uniform-first=".2" uniform-turn="0 0 0 0 0 0 0 .4 0" uniform-rest="0 0 .6 1"',
      ),
    );
    await expectCenter(scene, [51, 102, 153]);
  });

  it('names the members of a block that has an instance name after the block', async () => {
    const scene = await mountScene(
      modern(
        'layout(std140) uniform Band { vec3 color; float alpha; } band;',
        'vec4(band.color, band.alpha)',
        '',
      ),
    );
    Object.assign(scene.firstElementChild.uniforms, { 'Band.color': '#369', 'Band.alpha': 1 });
    await expectCenter(scene, [51, 102, 153]);
  });

  it('lets the latest write win, and falls back to the built-in value', async () => {
    const scene = await mountScene(
      painted('uniform vec4 u_color;', 'u_color', 'color="white" u_color="red"'),
    );
    const mesh = scene.firstElementChild;
    expect(mesh.uniforms.u_color).to.equal('red');
    mesh.uniforms.u_color = [0, 1, 0, 1];
    await expectCenter(scene, 'lime');
    mesh.setAttribute('u_color', 'blue');
    await expectCenter(scene, 'blue');
    mesh.removeAttribute('u_color');
    await expectCenter(scene, 'white');
  });

  it('does not leak a value between shapes that share a program', async () => {
    const shape = (attributes) => painted('uniform float u_red;', 'vec4(u_red, 0, 1, 1)', attributes);
    const scene = await mountScene(shape('u_red="1"') + shape(''));
    await expectCenter(scene, 'blue');
    expect(scene.stats.programs).to.equal(1);
  });

  it('gives a sampler a URL', async () => {
    const scene = await mountScene(
      painted('uniform sampler2D u_map;', 'texture2D(u_map, vec2(0))', `u_map="${toUrl(solid('red'))}"`),
    );
    await expectCenter(scene, 'red');
    scene.firstElementChild.uniforms.u_map = toUrl(solid('blue'));
    await expectCenter(scene, 'blue');
  });

  it('follows a form control', async () => {
    const form = insert(
      '<form><input id="level" type="range" max="1" step=".2" value=".2"><input id="on" type="checkbox"></form>',
    ).firstElementChild;
    const scene = await mountScene(
      painted(
        'uniform float level; uniform bool on;',
        'vec4(level, on, 0, 1)',
        '',
        '<gl-uniform name="level" for="level"></gl-uniform><gl-uniform name="on" for="#on"></gl-uniform>',
      ),
    );
    await expectCenter(scene, [51, 0, 0]);
    form.elements.level.value = 1;
    form.elements.level.dispatchEvent(new Event('input'));
    form.elements.on.click();
    await expectCenter(scene, 'yellow');
  });

  it('follows a <gl-uniform> as it is changed, renamed and removed', async () => {
    const scene = await mountScene(
      painted('uniform float a, b;', 'vec4(a, b, 0, 1)', '', '<gl-uniform name="a" value="1"></gl-uniform>'),
    );
    const uniform = scene.querySelector('gl-uniform');
    uniform.value = 0.2;
    await expectCenter(scene, [51, 0, 0]);
    uniform.name = 'b';
    await expectCenter(scene, [0, 51, 0]);
    uniform.remove();
    await expectCenter(scene, 'black');
  });

  it('names a value that does not fit its type, once', async () => {
    const scene = await mountScene(painted('uniform vec2 u_at;', 'vec4(u_at, 1, 1)', 'u_at="1 2 3"'));
    await expectCenter(scene, 'blue');
    expectError('u_at', '1 2 3');
  });

  it('says once that nothing sets a sampler', async () => {
    const scene = await mountScene(
      painted('uniform sampler2D lonely;', 'texture2D(lonely, vec2(0))').repeat(3),
    );
    await expectCenter(scene, 'black');
    expectWarning('lonely');
  });
});
