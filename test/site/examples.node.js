// Runs every example that the project shows, and audits every page of the site.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, it } from 'node:test';
import { marked } from 'marked';
import { ROOT } from '../../.tools/bundle.js';
import { DEMO_FOLDERS, listPages } from '../../.tools/site/pages.js';
import { expectAccessible, expectDrawn } from './checks.js';
import { claim, resultFrame, useSite } from './site.js';
import { supplyFiles } from './stand-ins.js';

const DOCS = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((file) => `docs/${file}`)].filter(
  (path) => path.endsWith('.md') && existsSync(join(ROOT, path)),
);

/** The `html` blocks of a Markdown file that hold any of the tags, each with its line. */
function htmlBlocks(path) {
  const source = readFileSync(join(ROOT, path), 'utf8');
  const blocks = [];
  marked.walkTokens(marked.lexer(source), ({ type, lang, text }) => {
    if (type === 'code' && lang === 'html' && text.includes('<gl-'))
      blocks.push({ text, line: source.slice(0, source.indexOf(text)).split('\n').length });
  });
  return blocks;
}

describe('examples', () => {
  const site = useSite();

  /** A block may leave out the script, and the scene round its tags. */
  async function openBlock(test, text) {
    const script = text.includes('gl-elements.min.js') ? '' : '<script src="gl-elements.min.js"></script>';
    const html = `<!doctype html>${script}${text.includes('<gl-scene') ? text : `<gl-scene>${text}</gl-scene>`}`;
    return site.open(test, 'block.html', (page) => supplyFiles(page, html, join(site.folder, 'site/dist')));
  }

  const runBlock = async (test, text) => expectDrawn(await openBlock(test, text));

  async function expectBenchDrawn(page) {
    await expectDrawn(await resultFrame(page));
    assert.equal(await page.$eval('.problems', (list) => list.textContent), '');
  }

  /** Each link within the site leads to a file, and to a page of the docs that exists. */
  async function expectLinksLive(page) {
    const links = await page.$$eval('a[href]', (all) => all.map(({ href }) => href));
    const dead = links.filter((href) => {
      if (!href.startsWith(site.url)) return false;
      const docsPage = new URL(href).searchParams.get('page');
      if (docsPage) return !DOCS.includes(`docs/${docsPage}.md`);
      return !existsSync(join(site.folder, 'site', href.slice(site.url.length).split(/[?#]/)[0]));
    });
    assert.deepEqual(dead, [], 'dead links');
  }

  it('the checks refuse a blank picture, an unknown attribute and an unknown tag', async (test) => {
    await assert.rejects(runBlock(test, '<gl-triangle position="9 9"></gl-triangle>'), /blank/);
    const misspelt = await openBlock(test, '<gl-triangle colour="red"></gl-triangle>');
    await assert.rejects(expectDrawn(misspelt), /gl-triangle colour/);
    claim(misspelt, /no attribute colour/);
    await assert.rejects(runBlock(test, '<gl-triangle></gl-triangle><gl-cube></gl-cube>'), /gl-cube/);
  });

  it('the front page', async (test) => {
    const page = await site.open(test, 'index.html');
    for (const tab of await page.$$('.tabs button')) {
      await tab.click();
      await expectBenchDrawn(page);
    }
    await expectLinksLive(page);
    await expectAccessible(page);
    await runBlock(test, await page.$eval('#start code', (code) => code.textContent));
  });

  for (const path of ['playground.html', ...listPages('course').map((lesson) => lesson.path)]) {
    it(path, async (test) => {
      const page = await site.open(test, path);
      await expectBenchDrawn(page);
      await expectLinksLive(page);
      await expectAccessible(page);
    });
  }

  for (const { path, title, description } of DEMO_FOLDERS.flatMap(listPages)) {
    it(path, async (test) => {
      assert.ok(title && description, 'the gallery needs a title and a description');
      const page = await site.open(test, path);
      await expectDrawn(page, { mayBeFlat: path === 'lessons/01-clear-color.html' });
      if (path === 'lessons/10-errors.html') claim(page, /brightness/);
      await expectAccessible(page);
    });
  }

  for (const path of DOCS) {
    it(`${path} in the site`, async (test) => {
      const page = await site.open(test, `docs.html?page=${basename(path, '.md')}`);
      await page.waitForSelector('nav[aria-label=Docs] [aria-current]');
      await expectLinksLive(page);
      await expectAccessible(page);
    });
    for (const { text, line } of htmlBlocks(path)) it(`${path}:${line}`, (test) => runBlock(test, text));
  }
});
