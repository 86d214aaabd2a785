import '../../src/index.js';
import {
  afterTest,
  emulateMedia,
  expect,
  expectError,
  expectPixel,
  frames,
  insert,
  itInChromium,
  mount,
  mouse,
  screenshot,
  until,
  watchFrameRequests,
} from '../support/index.js';
import { cover, expectCenter, painted } from './scenes.js';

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

  itInChromium('follow the colour scheme', async () => {
    const scene = await themed(
      'section { color-scheme: light dark }',
      cover('color="light-dark(red, blue)"'),
    );
    await expectCenter(scene, 'red');
    await expectToFollow(scene, () => emulateMedia({ colorScheme: 'dark' }), 'blue');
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
