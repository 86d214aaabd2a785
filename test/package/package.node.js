// Installs the package outside the checkout, as its users do, and checks that it draws.
import assert from 'node:assert/strict';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { ROOT } from '../../.tools/bundle.js';
import { installPackages, readJson } from '../../.tools/setup.js';
import { colorsAt, execute, launchBrowser, openPage, pack, serveStatic } from '../support/server/pages.js';
import { compressedTriangle } from './compressed-model.js';

const HERE = import.meta.dirname;
const [MIDDLE, CORNER] = [[0, 0], [-0.9, 0.9]]; // prettier-ignore

let temporary, archive, browser, server;

/** Makes a project of the pages in site/ that has some packages, and bundles some of them into built/. */
async function createProject(name, packages, pages) {
  const root = join(temporary, name);
  await cp(join(HERE, 'site'), root, { recursive: true });
  await writeFile(join(root, 'package.json'), '{ "private": true, "type": "module" }');
  await execute(root, 'npm', 'install', '--prefer-offline', ...packages);
  const rolldownOptions = { input: pages.map((page) => join(root, `${page}.html`)) };
  await build({
    configFile: false,
    root,
    base: './',
    logLevel: 'error',
    build: { outDir: 'built', rolldownOptions },
  });
}

async function expectRedTriangle(test, url) {
  const page = await openPage(test, browser, new URL(url, server.url).href);
  assert.deepEqual(await colorsAt(page, MIDDLE, CORNER), ['#ff0000', '#000000']);
  return page;
}

describe('the package', () => {
  before(async () => {
    installPackages(HERE);
    temporary = await mkdtemp(join(tmpdir(), 'gl-elements-'));
    archive = await pack(temporary);
    await createProject(
      'packed',
      [archive, 'lit@3'],
      ['bundled', 'bundled-auto', 'bundled-model', 'two-tags', 'own-lit'],
    );
    await writeFile(join(temporary, 'triangle.glb'), await compressedTriangle());
    server = await serveStatic(temporary);
    browser = await launchBrowser();
  });

  after(async () => {
    server?.close();
    await browser?.close();
    await rm(temporary, { recursive: true });
  });

  const inProject = (...path) => join(temporary, 'packed', ...path);

  it('satisfies publint', () => execute(HERE, 'npx', '--no', '--', 'publint', '--strict', archive));

  it('satisfies Are the Types Wrong, for each tag too', async () => {
    const tags = readJson(join(ROOT, 'custom-elements.json')).modules.flatMap(({ declarations }) =>
      declarations.filter(({ tagName }) => tagName).map(({ tagName }) => `${tagName}.js`),
    );
    await execute(
      HERE,
      'npx',
      '--no',
      '--',
      'attw',
      archive,
      '--profile',
      'esm-only',
      '--include-entrypoints',
      ...tags,
    );
  });

  it('types tags, properties and events', async () => {
    const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
    await execute(inProject(), 'node', tsc, '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts');
  });

  it('has editor data for every tag', () => {
    const installed = (path) => readJson(inProject('node_modules/gl-elements', path));
    const { customElements, 'web-types': webTypes } = installed('package.json');
    const tags = installed(customElements).modules.flatMap(({ declarations }) =>
      declarations.flatMap(({ tagName }) => tagName ?? []),
    );
    const names = (list) => list.map(({ name }) => name);
    for (const listed of [
      installed('dist/html-data.json').tags,
      installed(webTypes).contributions.html.elements,
    ]) {
      assert.deepEqual(names(listed), tags);
      assert.ok(names(listed.find(({ name }) => name === 'gl-scene').attributes).includes('clear-color'));
    }
  });

  it('imports in Node', async () => {
    const script = `
      import { Matrix4 } from 'gl-elements';
      import 'gl-elements/auto';
      import 'gl-elements/gl-scene.js';
      console.log(new Matrix4().setTranslate(1, 2, 3).elements.slice(12).join());`;
    assert.equal(await execute(inProject(), 'node', '--input-type=module', '--eval', script), '1,2,3,1\n');
  });

  it('draws from a bundle', (test) => expectRedTriangle(test, 'packed/built/bundled.html'));

  it('loads features on demand from a bundle', async (test) => {
    const page = await expectRedTriangle(test, 'packed/built/bundled-auto.html');
    assert.equal(await page.evaluate(() => Boolean(customElements.get('gl-box'))), false);
  });

  it('registers only the tags that a bundle imports', async (test) => {
    const page = await openPage(test, browser, `${server.url}packed/built/two-tags.html`);
    assert.deepEqual(await colorsAt(page, MIDDLE), ['#ff0000']);
    assert.equal(await page.evaluate(() => Boolean(customElements.get('gl-triangle'))), false);
  });

  it('draws from the classic script, with that one request', async (test) => {
    server.requests.length = 0;
    await expectRedTriangle(test, 'packed/head.html');
    assert.deepEqual(server.requests, [
      '/packed/head.html',
      '/packed/node_modules/gl-elements/dist/gl-elements.min.js',
    ]);
  });

  it('draws from file://', (test) => expectRedTriangle(test, pathToFileURL(inProject('head.html'))));

  it('draws when the script comes after the tags, and twice', async (test) => {
    const page = await expectRedTriangle(test, 'packed/twice.html');
    assert.ok(
      await page.evaluate('GlElements === first && customElements.get("gl-scene") === GlElements.GlScene'),
    );
  });

  it("works beside the page's own Lit", async (test) => {
    const page = await expectRedTriangle(test, 'packed/built/own-lit.html');
    assert.equal(await page.evaluate('reactiveElementVersions.length'), 2);
    await page.$eval('my-figure', (figure) => Object.assign(figure, { color: 'blue' }).updateComplete);
    assert.deepEqual(await colorsAt(page, MIDDLE), ['#0000ff']);
  });

  async function serveUnderPolicy(test, extra = '') {
    const policy = `default-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'; ${extra}`;
    const strict = await serveStatic(temporary, { 'Content-Security-Policy': policy });
    test.after(strict.close);
    return strict.url;
  }

  it('works under a strict content security policy with Trusted Types', async (test) => {
    const page = await openPage(test, browser, `${await serveUnderPolicy(test)}packed/strict.html`);
    const [middle, background, model] = await colorsAt(page, MIDDLE, [0.9, 0.9], CORNER);
    assert.deepEqual([middle, background], ['#ff0000', '#0000ff']);
    assert.notEqual(model, background);
    await page.$eval('gl-triangle', (shape) => (shape.color = '<b>red</b>'));
    await page.$eval('gl-scene', (scene) => scene.renderComplete);
    assert.match(await page.$eval('gl-scene', (scene) => scene.shadowRoot.textContent), /<b>red/);
    assert.match(page.messages.shift(), /<b>red/);
  });

  it('decodes a compressed model once that policy allows WebAssembly', async (test) => {
    const url = await serveUnderPolicy(test, "script-src 'self' 'wasm-unsafe-eval'");
    await expectRedTriangle(test, `${url}packed/model.html`);
  });

  it('decodes a compressed model from a bundle', (test) =>
    expectRedTriangle(test, 'packed/built/bundled-model.html'));

  it('loads the decoder from beside a script on another origin', async (test) => {
    const cdn = await serveStatic(inProject(), { 'Access-Control-Allow-Origin': '*' });
    test.after(cdn.close);
    const html = await readFile(inProject('model.html'), 'utf8');
    await writeFile(inProject('cdn.html'), html.replace('src="node_modules', `src="${cdn.url}node_modules`));
    await expectRedTriangle(test, 'packed/cdn.html');
    assert.ok(cdn.requests.some((path) => path.includes('draco')));
  });

  it('draws when installed from a git URL', async (test) => {
    await createProject('cloned', [`git+${pathToFileURL(ROOT)}`], ['bundled']);
    await expectRedTriangle(test, 'cloned/head.html');
    await expectRedTriangle(test, 'cloned/built/bundled.html');
  });
});
