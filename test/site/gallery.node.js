import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { DEMO_FOLDERS, listPages, SITE } from '../../.tools/site/pages.js';
import { PATIENCE, useSite } from './site.js';
import { BLACK, colorsOf, markupOf, readClipboard, RED } from './visitor.js';

describe('the gallery', () => {
  const site = useSite();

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
    const page = await site.open(test, 'index.html');
    await page.setViewport({ width: 960, height: await page.$eval('html', (html) => html.scrollHeight) });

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
      cards
        .filter(({ shows }) => shows)
        .map(({ path }) => path)
        .sort(),
      DEMO_FOLDERS.flatMap(listPages).map(({ path }) => path),
    );
    assert.equal(
      cards.reduce((sum, { contexts }) => sum + contexts, 0),
      10,
    );

    await page.hover('.card');
    await page.waitForSelector('.card:first-child [data-state=live]');
  });
});
