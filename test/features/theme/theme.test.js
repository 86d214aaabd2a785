import '../../../src/entries/index.js';
import {
  afterTest,
  emulateMedia,
  expect,
  expectError,
  expectPixel,
  frames,
  insert,
  itWith,
  mount,
  mouse,
  screenshot,
  until,
  watchFrameRequests,
} from '../../support/index.js';
import { cover, expectCenter, painted } from '../../core/scenes.js';

const themed = (css, children, attributes = '') =>
  mount(
    `<style>${css}</style><section><gl-scene width="32" height="32" ${attributes}>${children}</gl-scene></section>`,
  );

/** Makes a change, and checks the screen without asking the scene for anything. */
async function expectToFollow(scene, change, color) {
  await frames(2);
  const { frames: before } = scene.stats;
  await change();
  await until(() => scene.stats.frames > before);
  expectPixel(await screenshot(scene), 16, 16, color);
}

describe("colours from the page's theme", () => {
  it('follow a class on an ancestor', async () => {
    const scene = await themed('section { --ink: red } .night { --ink: blue }', cover('color="var(--ink)"'));
    await expectCenter(scene, 'red');
    await expectToFollow(scene, () => scene.parentNode.classList.add('night'), 'blue');
  });

  it('follow currentColor, a new style sheet and :hover', async () => {
    const scene = await themed(
      'section { color: red } section:hover { color: lime !important }',
      '',
      'clear-color="currentColor"',
    );
    await mouse.move(document.body, 400, 400);
    await expectToFollow(scene, () => insert('<style>section { color: blue }</style>'), 'blue');
    await expectToFollow(scene, () => mouse.move(scene, 5, 5), 'lime');
  });

  it('follow numbers in uniforms, with fallbacks', async () => {
    const scene = await themed(
      '',
      painted('uniform vec2 u_mix;', 'vec4(u_mix, 0, 1)', 'u_mix="var(--a, var(--b, 1)) 0"'),
    );
    await expectCenter(scene, 'red');
    await expectToFollow(scene, () => scene.parentNode.style.setProperty('--b', '.2'), [51, 0, 0]);
  });

  it('follow variables that are declared inside the scene', async () => {
    const scene = await themed(
      'gl-group { --ink: red } .on { --ink: lime } [data-dark] gl-group { --ink: blue }',
      `<gl-group>${cover('colors="var(--ink), var(--ink), var(--ink)"')}</gl-group>`,
    );
    afterTest(() => delete document.documentElement.dataset.dark);
    await expectToFollow(scene, () => scene.firstElementChild.classList.add('on'), 'lime');
    await expectToFollow(scene, () => (document.documentElement.dataset.dark = ''), 'blue');
  });

  itWith('emulateMedia')('follow the colour scheme', async () => {
    const scene = await themed(
      'section { color-scheme: light dark }',
      cover('color="light-dark(red, blue)"'),
    );
    await expectCenter(scene, 'red');
    await expectToFollow(scene, () => emulateMedia({ colorScheme: 'dark' }), 'blue');
  });

  for (const [value, before, after] of [
    ['rgb(var(--ink))', '255,0,0', '0,0,255'],
    ['hsl(var(--ink))', '0 100% 50%', '240 100% 50%'],
    ['var(--none, rgb(calc(255 * (1 - var(--ink))) 0 calc(255 * var(--ink))))', '0', '1'],
  ]) {
    it(`follow ${value}`, async () => {
      const scene = await themed(
        `section { --ink: ${before} } .night { --ink: ${after} }`,
        cover(`color="${value}"`),
      );
      await expectCenter(scene, 'red');
      await expectToFollow(scene, () => scene.parentNode.classList.add('night'), 'blue');
    });
  }

  it("take light-dark() with functions in it, by the shape's own scheme", async () => {
    const scene = await themed(
      '.night gl-mesh { color-scheme: dark }',
      cover('color="light-dark(rgb(255, 0, 0), color-mix(in srgb, rgb(0 0 255), hsl(240 100% 50%)))"'),
    );
    await expectCenter(scene, 'red');
    await expectToFollow(scene, () => scene.parentNode.classList.add('night'), 'blue');
  });

  it('follow a change that is made while the scene is not displayed', async () => {
    const scene = await themed('section { --ink: red } .night { --ink: blue }', cover('color="var(--ink)"'));
    const section = scene.parentNode;
    section.hidden = true;
    await frames(2);
    section.className = 'night';
    await expectToFollow(scene, () => (section.hidden = false), 'blue');
    section.hidden = true;
    await frames(2);
    section.className = '';
    await expectCenter(scene, 'red');
  });

  it('follow a variable inside the scene through a class outside, a style sheet and :hover', async () => {
    const scene = await themed(
      'gl-group { --ink: red } .night gl-group { --ink: blue } section:hover gl-mesh { --ink: lime }',
      `<div><gl-group>${cover('color="var(--ink)"')}</gl-group></div><gl-group></gl-group>`,
    );
    await mouse.move(document.body, 400, 400);
    await expectToFollow(scene, () => scene.parentNode.classList.add('night'), 'blue');
    const { sheet } = scene.parentNode.previousSibling;
    await expectToFollow(scene, () => sheet.insertRule('gl-mesh { --ink: yellow }'), 'yellow');
    scene.lastChild.append(scene.querySelector('gl-mesh'));
    await scene.renderComplete;
    await frames(2);
    await expectToFollow(scene, () => mouse.move(scene, 5, 5), 'lime');
  });

  it('reach the last of very many shapes, each with its own variable', async () => {
    const shapes = Array.from({ length: 400 }, (_, i) => cover(`color="var(--ink-${i}, red)"`));
    const scene = await themed('.night { --ink-399: blue }', shapes.join(''));
    await expectToFollow(scene, () => scene.parentNode.classList.add('night'), 'blue');
    expect([...scene.children].filter((tag) => tag.getClientRects().length).length).to.be.at.most(100);
  });

  it('cost in proportion to the number of variables', async () => {
    const time = async (count) => {
      const shape = (_, i) => `<gl-triangle scale=".01" color="var(--ink-${i}, red)"></gl-triangle>`;
      const markup = Array.from({ length: count }, shape).join('');
      const scene = await themed('', '<gl-triangle></gl-triangle>');
      const start = performance.now();
      scene.innerHTML = markup;
      await scene.renderComplete;
      await frames(2);
      scene.remove();
      return performance.now() - start;
    };
    // Twice the proportion, for a busy machine.
    expect((await time(2000)) / (await time(200))).to.be.below(20);
  });

  it('are not polled', async () => {
    await themed('section { --ink: red }', cover('color="var(--ink)"'));
    await frames(3);
    const requests = watchFrameRequests();
    await frames(5);
    expect(requests.count).to.equal(0);
  });

  it('name a variable that is not declared, and take it once it is', async () => {
    const scene = await themed('', cover('color="var(--ink)"'));
    expectError('--ink');
    await expectToFollow(scene, () => scene.parentNode.style.setProperty('--ink', 'lime'), 'lime');
  });
});
