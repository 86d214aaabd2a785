import assert from 'node:assert/strict';
import { mkdtemp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { resultFrame, sceneColors, useSite } from './site.js';
import { GLTF } from './stand-ins.js';
import { VERSION_1 } from './version-1-link.js';
import {
  BLACK,
  BLUE,
  colorsOf,
  linkTo,
  markupOf,
  noticeOf,
  openPlayground,
  paste,
  readClipboard,
  RED,
  scene,
  SHADED,
  texts,
  TRIANGLE,
} from './visitor.js';

describe('sharing from the playground', () => {
  const site = useSite();

  async function download(page, button) {
    const downloadPath = await mkdtemp(join(site.folder, 'download-'));
    const session = await page.createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
    await page.click(button);
    assert.match(await noticeOf(page), /^Downloaded/);
    for (;;) {
      const name = (await readdir(downloadPath)).find((file) => /^scene\.(html|png)$/.test(file));
      if (name) return join(downloadPath, name);
      await setTimeout(50);
    }
  }

  describe('links', () => {
    it('opens one of version 1', async (test) => {
      const page = await site.open(test, `playground.html#${VERSION_1.fragment}`);
      assert.deepEqual(await colorsOf(page), [BLACK, RED]);
      assert.equal(await markupOf(page), VERSION_1.markup);
    });

    it('copies one that zlib can read, and keeps the markup through a reload', async (test) => {
      const page = await openPlayground(site, test, '');
      await paste(page, VERSION_1.markup);
      const link = await readClipboard(page, async () => {
        await page.click('#share');
        assert.equal(await noticeOf(page), 'Link copied.');
      });
      const [address, data] = link.split('#v1.');
      assert.equal(address, `${site.url}playground.html`);
      assert.equal(String(gunzipSync(Buffer.from(data, 'base64url'))), VERSION_1.markup);
      await page.reload();
      assert.deepEqual(await colorsOf(page), [BLACK, RED]);
    });

    for (const [kind, link, message] of [
      ['damaged', linkTo(TRIANGLE).slice(0, -9), /damaged/],
      ['of a later version', linkTo(TRIANGLE).replace('#v1', '#v7'), /version 7/],
      ['too large', linkTo(TRIANGLE + ' '.repeat(5e6)), /limit of 1,000,000 bytes/],
      ['to no demo', 'playground.html?demo=examples/none.html', /no demo/],
    ]) {
      it(`says that one is ${kind}, runs nothing and leaves the address alone`, async (test) => {
        const page = await site.open(test, link);
        assert.match(await noticeOf(page), message);
        assert.equal(await (await resultFrame(page)).$('gl-scene'), null);
        assert.equal(page.url(), site.url + link);
      });
    }

    it('runs markup with no rights over the site', async (test) => {
      const script = `window.refusals = [() => parent.document.title, () => localStorage.length].map((read) => {
        try { return read(); } catch (error) { return error.name; }
      });`;
      const page = await openPlayground(site, test, `<script>${script}</script>`);
      const seen = await (await resultFrame(page)).evaluate(() => [origin, ...window.refusals]);
      assert.deepEqual(seen, ['null', 'SecurityError', 'SecurityError']);
      assert.equal(await page.$eval('.result iframe', (frame) => frame.sandbox.value), 'allow-scripts');
    });
  });

  describe('downloads', () => {
    const model = `<gl-model src="data:model/gltf+json;base64,${btoa(GLTF)}"></gl-model>`;
    for (const [kind, markup] of [
      ['a few tags', `${TRIANGLE}<p>Größe △</p>`],
      [
        'a whole page',
        `<!doctype html><html><head><script src="gl-elements.min.js"></script></head><body>${SHADED}<p>Größe △`,
      ],
      [
        'a model and the sample picture',
        `${scene(model)}${scene('<gl-texture-quad src="hills.svg"></gl-texture-quad>')}<p>Größe △`,
      ],
    ]) {
      it(`gives ${kind} as one file that draws the same from disk`, async (test) => {
        const page = await openPlayground(site, test, markup);
        const expected = await sceneColors(await resultFrame(page));
        assert.ok(expected.every((colors) => colors.length > 1));
        const saved = await site.open(test, pathToFileURL(await download(page, '#html')).href);
        assert.deepEqual(await sceneColors(saved), expected);
        assert.deepEqual(await texts(saved, 'p'), ['Größe △']);
      });
    }

    it('gives the picture as a PNG', async (test) => {
      const page = await openPlayground(site, test, TRIANGLE);
      await paste(page, TRIANGLE.replace('red', 'blue'));
      const png = await readFile(await download(page, '#png'));
      const seen = await page.evaluate(
        async (bytes) => {
          const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
          const context = new OffscreenCanvas(80, 60).getContext('2d');
          context.drawImage(image, 0, 0);
          return [image.width, image.height, context.getImageData(40, 30, 1, 1).data.join(' ')];
        },
        [...png],
      );
      assert.deepEqual([String(png.subarray(1, 4)), ...seen], ['PNG', 80, 60, BLUE]);
    });

    it('says when there is no picture to give', async (test) => {
      const page = await openPlayground(site, test, '<p>Only text</p>');
      await page.click('#png');
      assert.match(await noticeOf(page), /no <gl-scene>/);
    });
  });
});
