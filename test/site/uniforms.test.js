import { parseUniforms } from '../../demo/site/uniforms/declarations.ts';
import { expect, keyboard, mouse, until } from '../support/index.js';
import { openMarkup, scene, useEmptyStorage } from './tab.js';

const shader = (attributes, glsl, children = '') =>
  `<gl-shader${attributes}>${children}<script type="x-shader/x-fragment">${glsl}</script></gl-shader>`;

async function open(markup) {
  const tab = await openMarkup(markup);
  tab.$('.uniforms').open = true;
  const input = (name) => tab.$(`uniform-controls [aria-label="${name}"]`);
  const set = (name, value) => Object.assign(input(name), { value }).dispatchEvent(new Event('input'));
  const range = (name) => ['min', 'value', 'max'].map((key) => Number(input(name)[key]));
  return { tab, input, set, range };
}

describe('uniforms', () => {
  useEmptyStorage();

  it('are read with the defaults and ranges in their comments', () => {
    const found = parseUniforms(`
      uniform float u_speed; // = 0.5 in 0..2
      uniform highp vec3 u_ink;//=#ff8800
      uniform vec2 a /* = vec2(1.) */, b /* = vec2(-.5, 2) in -1.5 .. 2.5 */;
      uniform int c, d; // = 3 stripes
      uniform bool on; // = true
      uniform float plain;
      // = 9, which is on another line
      // uniform float gone;
      uniform float list[3]; uniform sampler2D map; uniform mat4 m;`);
    expect(found.map(({ name, type, value, range }) => [type, name, value, range].join('|'))).to.eql([
      'float|u_speed|0.5|0,2',
      'vec3|u_ink|#ff8800|',
      'vec2|a|1 1|',
      'vec2|b|-0.5 2|-1.5,2.5',
      'int|c|3|',
      'int|d|3|',
      'bool|on|true|',
      'float|plain||',
    ]);
  });

  it('follow a dragged slider, in the picture and in the markup, as one step for Undo', async () => {
    const markup = scene(
      shader(" u_Red='0.25'", 'uniform float u_Red; void main() { gl_FragColor = vec4(u_Red, 0, 0, 1); }'),
    );
    const { tab, input, set, range } = await open(markup);
    expect(range('u_Red')).to.eql([0, 0.25, 1]);
    for (const value of [0.3, 0.4, 0.5]) set('u_Red', value);
    await tab.expectColor([128, 0, 0]);
    tab.focus();
    await tab.pressWithControl('z');
    expect(tab.markup).to.equal(markup);
    await until(() => range('u_Red')[1] === 0.25);

    const { left, top, width, height } = input('u_Red').getBoundingClientRect();
    await mouse.drag(tab.frame, [left + width / 4, top + height / 2], [left + width + 5, top + height / 2]);
    await tab.expectColor('red');
    await keyboard.press('ArrowLeft');
    expect(tab.markup).to.equal(markup.replace("'0.25'", '"0.99"'));
  });

  it('that the markup does not set get an attribute', async () => {
    const glsl = `uniform float u_time; uniform vec2 u_resolution;
      uniform vec3 u_ink; // = #ff8800
      uniform float gain; // = 0.5 in 0..2
      uniform bool u_on;
      void main() { gl_FragColor = vec4(u_on ? u_ink * gain : vec3(0), 1); }`;
    const { tab, input, set, range } = await open(scene(shader('', glsl)));
    expect(tab.texts('uniform-controls code')).to.eql(['u_ink', 'gain', 'u_on']);
    expect([input('u_ink').value, range('gain')]).to.eql(['#ff8800', [0, 0.5, 2]]);
    set('u_ink', '#004080');
    set('gain', 2);
    input('u_on').click();
    expect(tab.markup).to.equal(scene(shader(' u_ink="#004080" uniform-gain="2" u_on="true"', glsl)));
    await tab.expectColor('#0080ff');
  });

  it('are edited where the markup sets them, and left to CSS, a control or an animation that drives them', async () => {
    const glsl =
      'uniform vec4 u_tint; uniform vec2 at; uniform int u_n; uniform float u_a, u_b, u_c; void main() {}';
    const children = `<gl-uniform name="at" value="-3, 40"></gl-uniform><gl-uniform name="u_a" for="a"></gl-uniform>
      <gl-animate attribute="u_b" values="0; 0"></gl-animate>`;
    const markup = `${scene(shader(' u_n=3 u_c="var(--c, 1)"', glsl, children), 'paused u_tint="tomato" ')}<input id="a" value="1">`;
    const { tab, input, set, range } = await open(markup);
    expect(tab.texts('uniform-controls code')).to.eql(['u_tint', 'at', 'u_n']);
    expect(input('u_tint').value).to.equal('#ff6347');
    expect(['at.x', 'at.y', 'u_n'].map(range)).to.eql([[-10, -3, 10], [0, 40, 100], [0, 3, 10]]); // prettier-ignore
    set('u_tint alpha', 0.5);
    set('at.y', 100);
    set('u_n', 4);
    expect(range('at.y')).to.eql([0, 100, 100]);
    expect(tab.markup).to.equal(
      markup.replace('tomato', '#ff634780').replace('-3, 40', '-3 100').replace('=3', '="4"'),
    );
  });
});
