// Runs every example that the project shows, and audits every page of the site.
import assert from 'node:assert/strict';
import { copyFile, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CLASSIC_SCRIPT, ROOT } from '../../.tools/bundle.js';
import { DEMO_FOLDERS, listPages } from '../../.tools/site/pages.js';
import { expectAccessible, expectDrawn, expectLinksLive } from './checks.js';
import { claim, resultFrame, useSite } from './site.js';
import { readClipboard } from './visitor.js';

const DOCS = ['README.md', ...(await readdir(join(ROOT, 'docs'))).map((file) => `docs/${file}`)].filter(
  (path) => path.endsWith('.md'),
);

describe('examples', () => {
  const site = useSite();
  const visitorsFolder = () => join(site.folder, 'visitor');

  before(async () => {
    await mkdir(visitorsFolder());
    await copyFile(join(site.built, 'dist', CLASSIC_SCRIPT), join(visitorsFolder(), CLASSIC_SCRIPT));
  });

  /** Opens a page from disk, with no other file beside it but the library's one script. */
  async function openSaved(test, html) {
    const path = join(visitorsFolder(), 'page.html');
    await writeFile(path, html);
    return site.open(test, pathToFileURL(path).href);
  }

  async function expectBenchDrawn(page) {
    await expectDrawn(await resultFrame(page));
    assert.equal(await page.$eval('.problems', (list) => list.textContent), '');
  }

  it('the checks refuse a blank picture, an unknown attribute and an unknown tag', async (test) => {
    const open = (tags) =>
      openSaved(test, `<!doctype html><script src="${CLASSIC_SCRIPT}"></script><gl-scene>${tags}</gl-scene>`);
    await assert.rejects(expectDrawn(await open('<gl-triangle position="9 9"></gl-triangle>')), /blank/);
    const misspelt = await open('<gl-triangle colour="red"></gl-triangle>');
    await assert.rejects(expectDrawn(misspelt), /gl-triangle colour/);
    claim(misspelt, /no attribute colour/);
    await assert.rejects(
      expectDrawn(await open('<gl-triangle></gl-triangle><gl-cube></gl-cube>')),
      /gl-cube/,
    );
  });

  it('the front page', async (test) => {
    const page = await site.open(test, 'index.html');
    for (const tab of await page.$$('.tabs button')) {
      await tab.click();
      await expectBenchDrawn(page);
    }
    await expectLinksLive(site, page);
    await expectAccessible(page);
    await expectDrawn(await openSaved(test, await page.$eval('#start code', (code) => code.textContent)));
  });

  for (const path of ['playground.html', ...listPages('course').map((lesson) => lesson.path)]) {
    it(path, async (test) => {
      const page = await site.open(test, path);
      await expectBenchDrawn(page);
      await expectLinksLive(site, page);
      await expectAccessible(page);
    });
  }

  const copies = new Map();

  it('the gallery copies each demo', async (test) => {
    const page = await site.open(test, 'index.html', (page) => page.setViewport({ width: 960, height: 200 }));
    for (const { path } of DEMO_FOLDERS.flatMap(listPages)) {
      const markup = await readClipboard(page, async () => {
        await page.$eval(`[data-path="${path}"] button`, (button) => button.click());
        await page.waitForSelector(`[data-path="${path}"] ::-p-text(Copied)`);
      });
      assert.match(markup, /^<!doctype html>/);
      copies.set(path, markup);
    }
  });

  for (const { path, title, description } of DEMO_FOLDERS.flatMap(listPages)) {
    it(`${path}, copied from the gallery`, async (test) => {
      assert.ok(title && description, 'the gallery needs a title and a description');
      const page = await openSaved(test, copies.get(path));
      await expectDrawn(page, { mayBeFlat: path === 'lessons/01-clear-color.html' });
      if (path === 'lessons/10-errors.html') claim(page, /brightness/);
      // A browser restores other controls after Back, with no event to tell the page's script.
      const restored = await page.$$eval('input:not([type=file]), select', (all) =>
        all.filter((control) => (control.autocomplete || control.form?.autocomplete) !== 'off').map(String),
      );
      assert.deepEqual(restored, [], 'controls without autocomplete="off"');
      await expectAccessible(page);
    });
  }

  for (const path of DOCS) {
    it(path, async (test) => {
      const page = await site.open(test, `docs.html?page=${basename(path, '.md')}`);
      await page.waitForSelector('nav[aria-label=Docs] [aria-current]');
      const stages = await page.$$('.stage');
      const blocks = (await readFile(join(ROOT, path), 'utf8')).match(/^```html\n[^]*?^```/gm) ?? [];
      assert.equal(stages.length, blocks.filter((block) => block.includes('<gl-')).length);
      for (const [index, stage] of stages.entries()) {
        await stage.scrollIntoView();
        const frame = await (await stage.waitForSelector('iframe')).contentFrame();
        await frame.waitForFunction(() => window.GlElements && document.readyState === 'complete');
        await expectDrawn(frame).catch((error) => assert.fail(`example ${index + 1}: ${error.message}`));
      }
      await expectLinksLive(site, page);
      await expectAccessible(page);
    });
  }
});
