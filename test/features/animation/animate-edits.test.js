import {
  emulateMedia,
  expect,
  expectError,
  expectPixel,
  expectSamePicture,
  itWith,
  mountScene,
  readPixels,
  shaderTags,
} from '../../support/index.js';
import '../lines/support.js';

const PAUSED = 'paused time="0.5"';
const TONED = shaderTags({
  fragment: 'uniform vec3 u_tone; void main() { gl_FragColor = vec4(u_tone, 1); }',
});
const animated = (name, values, timing = '') =>
  `<gl-animate attribute="${name}" values="${values}" ${timing}></gl-animate>`;

describe('setting what is being animated', () => {
  for (const [name, values, first, second, children = ''] of [
    ['position', '0 0; .4 .4', '-.2 0', '-.5 -.3'],
    ['color', 'red; blue', 'gold', 'lime'],
    ['vertices', '0 0, 1 0, 0 1; 0 0, .5 0, 0 .5', '0 0, -1 0, 0 1', '0 0, -1 0, 0 -1'],
    ['u_tone', 'red; blue', 'gold', 'lime', TONED],
  ]) {
    const shape = (value, inside = '') =>
      `<gl-triangle ${name}="${value}">${children}${inside}</gl-triangle>`;
    const draw = async (markup) => readPixels(await mountScene(markup, PAUSED));

    for (const [how, set] of Object.entries({
      attribute: (element) => element.setAttribute(name, second),
      property: (element) => (children ? (element.uniforms = { [name]: second }) : (element[name] = second)),
    })) {
      it(`leaves ${name} to the animation, and the new ${how} comes back after it`, async () => {
        const scene = await mountScene(shape(first, animated(name, values)), PAUSED);
        const animation = scene.querySelector('gl-animate');
        set(scene.firstChild);
        expectSamePicture(await readPixels(scene), await draw(shape(second, animated(name, values))));
        animation.duration = 3;
        await scene.renderComplete;
        animation.remove();
        expectSamePicture(await readPixels(scene), await draw(shape(second)));
      });
    }
  }

  it('brings back the default of an attribute that was removed meanwhile', async () => {
    const scene = await mountScene(`<gl-box scale="3">${animated('scale', '1; 2')}</gl-box>`, PAUSED);
    const box = scene.firstChild;
    box.removeAttribute('scale');
    await scene.renderComplete;
    expect(box.scale).to.eql([1.5, 1.5, 1.5]);
    box.replaceChildren();
    await scene.renderComplete;
    expect(box.scale).to.eql([1, 1, 1]);
  });
});

describe('a bad value in gl-animate', () => {
  for (const [name, values, message, children = ''] of [
    ['color', 'red; gren', '"gren" is not a CSS colour'],
    ['emissive', 'rde; bleu', '"rde" is not a CSS colour'],
    ['u_tone', 'red; blue; gren', '"gren" is not a CSS colour', TONED],
    ['position', '1; 2', 'needs 2 to 3 numbers'],
    ['blend', 'add; screen', '"screen" is not one of'],
  ]) {
    it(`is told at once on values, for ${name}="${values}"`, async () => {
      const scene = await mountScene(
        `<gl-triangle color="lime" u_tone="lime">${children}${animated(name, values)}</gl-triangle>`,
        'paused',
      );
      expectError('<gl-animate> values:', message);
      expectPixel(await readPixels(scene), 32, 32, 'lime');
    });
  }

  it('is not the none of a path', async () => {
    const scene = await mountScene(
      `<gl-path d="M-1 -1H1V1H-1Z">${animated('color', 'red; none')}</gl-path>`,
      'paused',
    );
    expectPixel(await readPixels(scene), 32, 32, 'red');
  });
});

describe('gl-animate under reduced motion', () => {
  const xOf = async (animations, attributes) =>
    (await mountScene(`<gl-triangle>${animations}</gl-triangle>`, attributes)).firstChild.position[0];
  const moving = (values, timing) => animated('position', values, `duration="1000" ${timing}`);

  itWith('emulateMedia')('shows where it ends, if it does', async () => {
    await emulateMedia({ reducedMotion: 'reduce' });
    const once = moving('1 0; 2 0', 'iterations="1"');
    expect(await xOf(once)).to.equal(2);
    expect(await xOf(moving('1 0; 2 0', 'iterations="2" direction="alternate"'))).to.equal(1);
    expect(await xOf(moving('5 0; 7 0', 'iterations="1" delay="9"') + once)).to.equal(7);
    expect(await xOf(moving('1 0; 2 0', ''))).to.equal(1);
    expect(await xOf(once, 'motion="always"')).to.be.closeTo(1, 0.1);
    expect(await xOf(once, 'paused time="500"')).to.equal(1.5);
  });
});
