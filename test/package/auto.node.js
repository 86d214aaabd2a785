// dist/auto.js on the network: from another origin, under a policy, slow, and failing.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { bundleAuto } from '../../.tools/bundle.js';
import { PAGES } from '../../.tools/size-pages.js';
import { colorsAt, launchBrowser, openPage, serveStatic } from '../support/server/pages.js';

const SCENE = `<gl-scene width="100" height="100" clear-color="black">
  <gl-triangle color="red"></gl-triangle><gl-points vertices="-.8 .8" size="20" color="lime"></gl-points>
</gl-scene>`;
const [TRIANGLE, POINT] = [[0, 0], [-0.8, 0.8]]; // prettier-ignore
const html = (markup, src = 'auto.js', attributes = '') =>
  `<!doctype html><script type="module" src="${src}" ${attributes}></script>${markup}`;

describe('auto.js on the network', () => {
  let library, browser;
  before(async () => {
    library = Object.fromEntries([...(await bundleAuto())].map(([path, code]) => [basename(path), code]));
    browser = await launchBrowser();
  });
  after(() => browser?.close());

  async function serve(test, files, headers) {
    const server = await serveStatic(import.meta.dirname, headers, files);
    test.after(server.close);
    return server;
  }
  const open = async (test, files, headers) =>
    openPage(test, browser, `${(await serve(test, files, headers)).url}index.html`);
  const expectDrawn = async (page) =>
    assert.deepEqual(await colorsAt(page, TRIANGLE, POINT), ['#ff0000', '#00ff00']);

  it('works from another origin, with a query in its URL, and fetches each file once', async (test) => {
    const cdn = await serve(test, library, { 'Access-Control-Allow-Origin': '*' });
    await expectDrawn(await open(test, { 'index.html': html(SCENE, `${cdn.url}auto.js?v=2`) }));
    assert.deepEqual(cdn.requests, [...new Set(cdn.requests)]);
  });

  for (const [name, sources, attributes] of [
    ['its own origin', "default-src 'self'", ''],
    ['a nonce', "default-src 'none'; script-src 'nonce-abc'", 'nonce="abc"'],
  ]) {
    it(`works under a policy that allows only ${name}, with Trusted Types`, async (test) => {
      const policy = `${sources}; require-trusted-types-for 'script'; trusted-types 'none'`;
      const files = { ...library, 'index.html': html(SCENE, 'auto.js', attributes) };
      await expectDrawn(await open(test, files, { 'Content-Security-Policy': policy }));
    });
  }

  for (const { name, markup, files } of PAGES) {
    it(`has the scripts for "${name}" in two round trips`, async (test) => {
      // Nothing but auto.js is answered until the requests have stopped, so a third trip would come after that.
      let release;
      const gate = new Promise((resolve) => (release = resolve));
      const held = Object.entries(library).map(([file, code]) => [
        file,
        file === 'auto.js' ? code : () => gate.then(() => code),
      ]);
      const server = await serve(test, { ...Object.fromEntries(held), ...files, 'index.html': html(markup) });
      const page = await browser.newPage();
      test.after(() => page.close());
      // A browser sends six requests at a time to such a server, so they are counted where they are made.
      const asked = new Set();
      page.on('request', (request) => request.url().endsWith('.js') && asked.add(request.url()));
      await page.goto(`${server.url}index.html`, { waitUntil: 'domcontentloaded' });
      for (let count = 0; count !== asked.size; await setTimeout(200)) count = asked.size;
      const inTwoTrips = [...asked];
      await page.evaluate(() => addEventListener('gl-frame', () => (window.drawn = true), true));
      release();
      await page.waitForFunction('window.drawn');
      await page.waitForNetworkIdle({ idleTime: 200 });
      assert.deepEqual([...asked], inTwoTrips);
    });
  }

  for (const file of ['points.js', 'core.js']) {
    it(`reports once that ${file} did not load, and draws when a later try succeeds`, async (test) => {
      let failures = 0;
      let failing = true;
      const flaky = () => (failing ? void failures++ : library[file]);
      const listener =
        "<script>errors = []; addEventListener('gl-error', ({ detail }) => errors.push(detail.message))</script>";
      const page = await open(test, { ...library, [file]: flaky, 'index.html': html(listener + SCENE) });
      if (file !== 'core.js') assert.deepEqual(await colorsAt(page, TRIANGLE, POINT), ['#ff0000', '#000000']);
      while (failures < 2) await setTimeout(50);
      failing = false;
      await page.evaluate(() => customElements.whenDefined('gl-points'));
      await expectDrawn(page);
      const errors = await page.evaluate('errors');
      assert.equal(errors.length, 1);
      assert.match(errors[0], new RegExp(`cannot load http.*/${file}`));
      assert.deepEqual(await page.$eval('gl-scene', (scene) => scene.errors), []);
      assert.deepEqual(
        page.messages.splice(0).filter((text) => !text.includes('404')),
        errors,
      );
    });
  }
});
