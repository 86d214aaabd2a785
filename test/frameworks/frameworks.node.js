// Builds one small app in each framework against the packed library, and drives it in a browser.
import assert from 'node:assert/strict';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { installPackages } from '../../.tools/setup.js';
import { colorsAt, execute, launchBrowser, openPage, pack, serveStatic } from '../support/server/pages.js';

const HERE = import.meta.dirname;
const CACHE = join(HERE, '.cache');
const npx = (...args) => execute(HERE, 'npx', '--no', '--', ...args);

const POINTS = { corner: [0, -0.9], left: [-0.7, 0.7], right: [0.7, 0.7], middle: [0, -0.2] };
const FIRST = { corner: '#000000', left: '#ffff00', right: '#000000', middle: '#0000ff' };
const CHANGED = { corner: '#000080', left: '#000080', right: '#00ffff', middle: '#0000ff' };

let browser, server;

async function renderOnServer() {
  await npx('vite', 'build', '--ssr', 'hydrated/server.ts', '--outDir', '.cache/server');
  const { render } = await import(join(CACHE, 'server/server.js'));
  const page = join(CACHE, 'apps/hydrated/index.html');
  await writeFile(page, (await readFile(page, 'utf8')).replace('<!--rendered-->', await render()));
}

async function expectColors(page, expected) {
  // Frameworks render some time after a click, but before the frame after next.
  await page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
  );
  const colors = await colorsAt(page, ...Object.values(POINTS));
  assert.deepEqual(Object.fromEntries(Object.keys(POINTS).map((name, i) => [name, colors[i]])), expected);
}

async function expectStatus(page, text) {
  await page.waitForFunction((text) => document.querySelector('output').textContent.includes(text), {}, text);
}

describe('frameworks', () => {
  before(async () => {
    installPackages(HERE);
    await rm(CACHE, { recursive: true, force: true });
    await rm(join(HERE, 'node_modules/gl-elements'), { recursive: true, force: true });
    await mkdir(CACHE);
    await execute(HERE, 'npm', 'install', '--no-save', '--ignore-scripts', await pack(CACHE));
    await npx('ngc', '--project', 'angular');
    await npx('vite', 'build');
    await npx('vite', 'build', '--mode', 'auto');
    await renderOnServer();
    server = await serveStatic(join(CACHE, 'apps'));
    browser = await launchBrowser();
  });

  after(async () => {
    server?.close();
    await browser?.close();
  });

  for (const app of ['react', 'vue', 'svelte', 'angular', 'hydrated', 'auto/react', 'auto/vue']) {
    async function open(test) {
      const page = await openPage(test, browser, `${server.url}${app}/index.html`);
      await page.evaluate(() => customElements.whenDefined('gl-scene').then(() => {}));
      return page;
    }

    it(`${app}: binds an attribute, a typed array and a shader string`, async (test) => {
      const page = await open(test);
      await expectColors(page, FIRST);
      await page.click('#change');
      await expectColors(page, CHANGED);
    });

    it(`${app}: reorders a keyed list, and hears clicks on the shape on top`, async (test) => {
      const page = await open(test);
      await expectColors(page, FIRST);
      const clickMiddle = () => page.click('gl-scene', { offset: { x: 50, y: 60 } });
      await clickMiddle();
      await expectStatus(page, 'blue');
      const first = await page.$('gl-triangle');
      await page.click('#reorder');
      await expectColors(page, { ...FIRST, middle: '#ff0000' });
      assert.ok(
        await first.evaluate((shape) => shape === shape.parentNode.lastElementChild),
        'the element moved',
      );
      await clickMiddle();
      await expectStatus(page, 'red');
    });

    it(`${app}: handles gl-error, and keeps the last good picture`, async (test) => {
      const page = await open(test);
      await page.locator('#change').click();
      await expectColors(page, CHANGED);
      await page.click('#break');
      await expectStatus(page, 'misspelt');
      await expectColors(page, CHANGED);
      assert.match(page.messages.shift(), /misspelt/);
    });

    it(`${app}: unmounts, and gives its context back`, async (test) => {
      const page = await open(test);
      await expectColors(page, FIRST);
      const gl = await page.evaluateHandle(() =>
        document.querySelector('gl-scene').shadowRoot.querySelector('canvas').getContext('webgl2'),
      );
      assert.equal(await gl.evaluate((context) => context.isContextLost()), false);
      await page.click('#unmount');
      await page.waitForFunction(
        (context) => !document.querySelector('gl-scene') && context.isContextLost(),
        {},
        gl,
      );
    });
  }

  for (const app of ['react', 'vue', 'svelte', 'hydrated']) {
    it(`${app}: binds false as off, and undefined as the default`, async (test) => {
      const page = await openPage(test, browser, `${server.url}${app}/index.html`);
      const read = async () => {
        await expectColors(page, FIRST);
        return page.$eval('#optional gl-scene', (scene) => {
          const [rotator, light, line, points, path, quad] = scene.children;
          return {
            amounts: [
              rotator.speed,
              light.intensity,
              line.width,
              points.size,
              points.opacity,
              path.strokeWidth,
            ],
            switches: [points.depthTest, points.depthWrite, quad.flipY].map(String),
            antialias: scene.antialias !== false,
          };
        });
      };
      const unset = { amounts: [30, 1, 1, 4, 1, 1], switches: Array(3).fill('undefined'), antialias: true };
      assert.deepEqual(await read(), unset);
      await page.click('#optional button');
      assert.deepEqual(await read(), {
        amounts: Array(6).fill(0.5),
        switches: Array(3).fill('false'),
        antialias: false,
      });
      await page.click('#optional button');
      // Vue itself turns undefined into false for a property that holds a boolean.
      assert.deepEqual(await read(), { ...unset, antialias: app === 'react' || app === 'svelte' });
    });
  }

  it('hydrated: the server sends the tags', async () => {
    const html = await (await fetch(`${server.url}hydrated/index.html`)).text();
    assert.match(html, /<gl-scene [^>]*clear-color="black".*<gl-triangle [^>]*color="red"/s);
  });

  for (const [app, ...checker] of [
    ['react', 'tsc', '--project', 'react'],
    ['vue', 'vue-tsc', '--project', 'vue'],
    ['svelte', 'svelte-check', '--workspace', 'svelte', '--tsconfig', 'tsconfig.json', '--output', 'machine'],
  ]) {
    it(`${app}: type-checks the app, and finds each mistake beside it`, async () => {
      const output = await npx(...checker).catch((error) => error.cause.stdout);
      const errors = [...output.matchAll(/(\w+)\.\w+\((\d+),\d+\): error|ERROR "(\w+)\.\w+" (\d+):/g)];
      const places = errors.map((match) => match.slice(1).filter(Boolean).join(':'));
      const firstLine = app === 'vue' ? 3 : 2;
      assert.deepEqual(
        places,
        [0, 1, 2, 3, 4, 5].map((i) => `mistakes:${firstLine + i}`),
        output,
      );
    });
  }
});
