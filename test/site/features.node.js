// The playground, the course and the gallery, as a visitor uses them.
import assert from 'node:assert/strict';
import { mkdtemp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { DEMO_FOLDERS, listPages, SITE } from '../../.tools/site/pages.js';
import { claim, PATIENCE, resultFrame, sceneColors, useSite } from './site.js';
import { GLTF } from './stand-ins.js';
import { VERSION_1 } from './version-1-link.js';

const [BLACK, RED, BLUE] = ['0 0 0 255', '255 0 0 255', '0 0 255 255'];

const scene = (children) => `<gl-scene width="80" height="60" clear-color="black">\n${children}\n</gl-scene>`;
const TRIANGLE = scene('<gl-triangle color="red"></gl-triangle>');
const SHADED = scene(`<gl-triangle>
  <script type="x-shader/x-fragment">

    void main() {
      gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0);
    }
  </script>
</gl-triangle>`);

const linkTo = (markup) => `playground.html#v1.${gzipSync(markup).toString('base64url')}`;
const texts = (page, selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent.trim()));
const markupOf = (page) => page.$eval('code-bench', (bench) => bench.markup);
const colorsOf = async (page) => (await sceneColors(await resultFrame(page)))[0];

async function press(page, key) {
  await page.keyboard.down('Control');
  await page.keyboard.press(key);
  await page.keyboard.up('Control');
}

async function paste(page, markup) {
  await page.focus('.cm-content');
  await press(page, 'a');
  await page.keyboard.sendCharacter(markup);
  await page.waitForFunction(
    (text) => document.querySelector('code-bench').markup === text,
    PATIENCE,
    markup,
  );
}

async function noticeOf(page) {
  await page.waitForFunction(() => document.querySelector('#notice').textContent, PATIENCE);
  return (await texts(page, '#notice'))[0];
}

describe('the site', () => {
  const site = useSite();

  async function openPlayground(test, markup) {
    const page = await site.open(test, linkTo(markup));
    await resultFrame(page);
    return page;
  }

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

  async function readClipboard(page, copy) {
    const permissions = ['clipboard-read', 'clipboard-sanitized-write'];
    await site.browser.defaultBrowserContext().overridePermissions(new URL(site.url).origin, permissions);
    await copy();
    return page.evaluate(() => navigator.clipboard.readText());
  }

  describe('editing', () => {
    it('changes the running page in place, and loads it again once it has a script', async (test) => {
      const page = await openPlayground(test, TRIANGLE);
      await (await resultFrame(page)).evaluate(() => (window.mark = true));
      await paste(page, scene('<gl-group>\n<gl-triangle color="blue"></gl-triangle>\n</gl-group>'));
      assert.deepEqual(await colorsOf(page), [BLACK, BLUE]);
      assert.equal(await (await resultFrame(page)).evaluate(() => window.mark), true);

      await paste(page, `${TRIANGLE}<script>document.querySelector('gl-scene').clearColor = 'blue'</script>`);
      assert.deepEqual(await colorsOf(page), [BLUE, RED]);
      await paste(page, TRIANGLE);
      assert.deepEqual(await colorsOf(page), [BLACK, RED]);
    });

    it('highlights HTML, and GLSL inside it', async (test) => {
      const page = await openPlayground(test, SHADED);
      assert.ok((await texts(page, '.code-red')).includes('gl-triangle'));
      assert.ok((await texts(page, '.code-blue')).includes('vec4'));
      assert.deepEqual(await texts(page, '.code-violet'), ['gl_FragColor']);
    });

    it('completes tags, attributes and keywords from the manifest', async (test) => {
      const page = await openPlayground(test, '');
      await page.focus('.cm-content');
      for (const [typed, offered] of [
        ['<gl-mes', 'gl-mesh'],
        [' mod', 'mode'],
        ['line-l', 'line-loop'],
      ]) {
        // prettier-ignore
        await page.keyboard.type(typed);
        await page.waitForFunction(
          (label) =>
            document.querySelector(
              '.cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled) [aria-selected]',
            )?.textContent === label,
          PATIENCE,
          offered,
        );
        await page.click('.cm-tooltip-autocomplete [aria-selected]');
      }
      assert.equal(await markupOf(page), '<gl-mesh mode="line-loop"');
    });

    it('lets the keyboard leave the editor', async (test) => {
      const page = await openPlayground(test, TRIANGLE);
      await page.focus('.cm-content');
      await page.keyboard.press('Escape');
      await page.keyboard.press('Tab');
      assert.equal(await page.$('.cm-content:focus'), null);
      assert.equal(await markupOf(page), TRIANGLE);
    });
  });

  describe('errors', () => {
    it('marks the line of a shader, keeps the last picture, and clears the mark when mended', async (test) => {
      const page = await openPlayground(test, SHADED);
      await paste(page, SHADED.replace('1.0, 0.0', 'oops, 0.0'));
      assert.deepEqual(await colorsOf(page), [BLACK, RED]);
      assert.match(
        (await texts(page, '.problems button')).join(),
        /^Line 6 <gl-triangle> fragment shader: .*oops/,
      );
      assert.deepEqual(await texts(page, '.cm-line:has(.cm-lintRange-error)'), [
        'gl_FragColor = vec4(oops, 0.0, 0.0, 1.0);',
      ]);

      await paste(page, SHADED.replace('1.0, 0.0, 0.0', '0.0, 0.0, 1.0'));
      assert.deepEqual(await colorsOf(page), [BLACK, BLUE]);
      assert.deepEqual(await texts(page, '.problems button, .cm-lintRange'), []);
      claim(page, /oops/);
    });

    it('marks values, names, shaders held elsewhere and scripts, each on its line, as text', async (test) => {
      const lines = [
        '<script id="far" type="x-shader/x-fragment">void main() {',
        '  oops;',
        '}</script>',
        '<gl-scene width="80">',
        '  <gl-triangle fragment-shader="#far"></gl-triangle>',
        '  <gl-triangle',
        '    color="<b>oops"',
        '    colour="red"></gl-triangle>',
        '  <gl-cube></gl-cube>',
        '</gl-scene>',
        '<script>oops()</script>',
      ];
      const page = await openPlayground(test, lines.join('\n'));
      const problems = await texts(page, '.problems button');
      assert.deepEqual(
        problems.map((text) => parseInt(text.slice(5))).sort((a, b) => a - b),
        [2, 7, 8, 9, 11],
      );
      assert.match(problems.join(), /<b>oops/);
      claim(page, /oops/);
    });
  });

  it('says what a bare shader or a bare shape is missing', async (test) => {
    const page = await openPlayground(test, '// Pasted\nvoid mainImage(out vec4 c, vec2 p) {}');
    assert.match((await texts(page, '.problems button')).join(), /^Line 2 Put a shader inside/);
    await paste(page, '<gl-triangle></gl-triangle>');
    await resultFrame(page);
    assert.match((await texts(page, '.problems button')).join(), /only inside a <gl-scene>/);
  });

  describe('links', () => {
    it('opens one of version 1', async (test) => {
      const page = await site.open(test, `playground.html#${VERSION_1.fragment}`);
      assert.deepEqual(await colorsOf(page), [BLACK, RED]);
      assert.equal(await markupOf(page), VERSION_1.markup);
    });

    it('copies one that zlib can read, and keeps the markup through a reload', async (test) => {
      const page = await openPlayground(test, '');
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
      const page = await openPlayground(test, `<script>${script}</script>`);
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
        const page = await openPlayground(test, markup);
        const expected = await sceneColors(await resultFrame(page));
        assert.ok(expected.every((colors) => colors.length > 1));
        const saved = await site.open(test, pathToFileURL(await download(page, '#html')).href);
        assert.deepEqual(await sceneColors(saved), expected);
        assert.deepEqual(await texts(saved, 'p'), ['Größe △']);
      });
    }

    it('gives the picture as a PNG', async (test) => {
      const page = await openPlayground(test, TRIANGLE);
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
      const page = await openPlayground(test, '<p>Only text</p>');
      await page.click('#png');
      assert.match(await noticeOf(page), /no <gl-scene>/);
    });
  });

  it('resets a lesson, and takes an edited one to the playground', async (test) => {
    const page = await site.open(test, listPages('course')[0].path);
    const original = await markupOf(page);
    await paste(page, TRIANGLE);
    await page.click('.bar ::-p-text(Reset)');
    assert.equal(await markupOf(page), original);
    await paste(page, TRIANGLE);
    await Promise.all([page.waitForNavigation(), page.click('.bar ::-p-text(Open in playground)')]);
    assert.deepEqual(await colorsOf(page), [BLACK, RED]);
  });

  describe('the gallery', () => {
    it('copies the markup of a demo, and opens it in the playground', async (test) => {
      const path = 'lessons/03-triangle.html';
      const expected = (await readFile(join(SITE, path), 'utf8')).replace('../../dist/', '');
      const page = await site.open(test, 'index.html');
      const card = await page.$(`[data-path="${path}"]`);
      const copied = await readClipboard(page, async () => {
        await (await card.$('button')).click();
        await card.waitForSelector('::-p-text(Copied)');
      });
      assert.equal(copied, expected);
      await Promise.all([page.waitForNavigation(), (await card.$('.actions a')).click()]);
      assert.deepEqual(await colorsOf(page), [BLACK, RED]);
      assert.equal(await markupOf(page), expected);
    });

    it('shows every demo at once within the contexts that a browser keeps', async (test) => {
      const page = await site.open(test, 'index.html', (page) =>
        page.setViewport({ width: 700, height: 12_000 }),
      );
      await page.waitForFunction(
        () => !document.querySelector('.picture:not([data-state]), .picture .loading'),
        PATIENCE,
      );
      const cards = await page.$$eval('.card', (all) =>
        all.map((card) => {
          const scenes = [
            ...(card.querySelector('iframe')?.contentDocument.querySelectorAll('gl-scene') ?? []),
          ];
          const contexts = scenes.flatMap(
            (scene) => scene.shadowRoot.querySelector('canvas')?.getContext('webgl2') ?? [],
          );
          const shows = contexts.length
            ? !contexts.some((gl) => gl.isContextLost())
            : card.querySelector('img')?.naturalWidth > 0;
          return { path: card.dataset.path, shows, contexts: contexts.length };
        }),
      );
      assert.deepEqual(
        cards.filter(({ shows }) => shows).map(({ path }) => path),
        DEMO_FOLDERS.flatMap(listPages).map(({ path }) => path),
      );
      assert.equal(
        cards.reduce((sum, { contexts }) => sum + contexts, 0),
        10,
      );

      await page.hover('.card');
      await page.waitForSelector('.card:first-child [data-state=live]');
      claim(page, /brightness/);
    });
  });
});
