import assert from 'node:assert/strict';
import { mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { expectAccessible } from './checks.js';
import { claim, PATIENCE, resultFrame, sceneColors, useSite } from './site.js';
import { GLTF } from './triangle-model.js';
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

/** One pixel. */
const BLUE_PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYPgPAAEDAQAIicLsAAAAAElFTkSuQmCC';

describe('sharing from the playground', () => {
  const site = useSite();

  async function download(page, button) {
    const downloadPath = await mkdtemp(join(site.folder, 'download-'));
    const session = await page.createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
    await page.click('#download');
    await page.click(button);
    await page.waitForSelector('#notice ::-p-text(Downloaded)');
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

    it('holds the markup through a reload where storage is blocked', async (test) => {
      const block = () => {
        const get = () => {
          throw new DOMException('Access is denied', 'SecurityError');
        };
        for (const name of ['localStorage', 'indexedDB']) Object.defineProperty(window, name, { get });
      };
      const page = await site.open(test, linkTo(TRIANGLE), (page) => page.evaluateOnNewDocument(block));
      await resultFrame(page);
      const before = page.url();
      await paste(page, TRIANGLE.replace('red', 'blue'));
      assert.match((await texts(page, '#unsaved'))[0], /not saved, because this browser blocks storage/);
      await page.waitForFunction((before) => location.href !== before, PATIENCE, before);
      const asked = [];
      page.on('dialog', (dialog) => asked.push(dialog.type()) && dialog.accept());
      await page.reload();
      assert.deepEqual([asked, await colorsOf(page)], [['beforeunload'], [BLACK, BLUE]]);
    });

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

    it('gives the files of a dropped folder in the one file, which draws the same from disk', async (test) => {
      const folder = await mkdtemp(join(site.folder, 'model-'));
      const files = {
        'my model.obj': 'mtllib my model.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1',
        'my model.mtl': 'newmtl a\nmap_Kd C:\\Art\\Blue.png',
        'blue.png': Buffer.from(BLUE_PNG, 'base64'),
      };
      for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
      const markup = scene('<gl-model src="my-model.obj" unlit></gl-model>') + '<img src="blue.png" alt="">';
      const page = await openPlayground(site, test, markup);
      const session = await page.createCDPSession();
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await session.send('Input.dispatchDragEvent', { type, x: 200, y: 400, data });
      assert.match(await noticeOf(page), /^Added/);
      assert.deepEqual(await colorsOf(page), [BLACK, BLUE]);
      claim(page, /my-model\.obj: HTTP 404|404 \(Not Found\)/);

      const file = pathToFileURL(await download(page, '#html')).href;
      await page.click('#files');
      await expectAccessible(page);
      const saved = await site.open(test, file);
      assert.deepEqual(await sceneColors(saved), [[BLACK, BLUE]]);
      assert.equal(await saved.$eval('img', (image) => image.naturalWidth), 1);
    });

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
      await page.click('#download');
      await page.click('#png');
      await page.waitForSelector('#notice.error');
      assert.match(await noticeOf(page), /no <gl-scene>/);
    });
  });
});
