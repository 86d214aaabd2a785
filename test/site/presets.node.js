import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { listPresets } from '../../.tools/glsl-files.js';
import { expectAccessible } from './checks.js';
import { sceneColors, useSite } from './site.js';
import { readClipboard } from './visitor.js';

describe('the presets page', () => {
  const site = useSite();

  async function open(test, name) {
    const page = await site.open(test, `presets.html#${name}`);
    await page.waitForSelector('#stage > :defined');
    await page.click('[name=paused]');
    return page;
  }

  it('draws every preset, and is accessible', async (test) => {
    const page = await open(test, '');
    const names = await page.$$eval('nav [preset]', (all) => all.map((each) => each.getAttribute('preset')));
    assert.deepEqual(
      names,
      listPresets().map(({ name }) => name),
    );
    for (const colors of await sceneColors(page, 'gl-scene, gl-effect')) assert.ok(colors.length > 1);
    await expectAccessible(page);
  });

  it('shows what the controls set, and copies it as markup', async (test) => {
    const page = await open(test, 'vignette');
    await page.click('a[href="#silk"]');
    await page.waitForSelector('#stage [preset=silk]');
    await page.$$eval('[type=color]', (inputs) => {
      for (const input of inputs)
        Object.assign(input, { value: '#00ff00' }).dispatchEvent(new Event('input'));
    });
    assert.equal((await sceneColors(page, '#stage gl-scene'))[0][0], '0 255 0 255');
    const copied = await readClipboard(page, async () => {
      await page.click('#copy');
      await page.waitForSelector('::-p-text(Copied)');
    });
    assert.ok(
      copied.includes(`<gl-shader preset="silk" u_colors="${Array(5).fill('#00ff00').join(', ')}">`),
      copied,
    );
  });

  it('applies an effect to an image, text or a scene', async (test) => {
    const page = await open(test, 'halftone');
    for (const [subject, tag] of Object.entries({ text: 'h2', scene: 'gl-filter', image: 'img' })) {
      await page.select('[name=subject]', subject);
      await page.waitForSelector(`#stage ${tag}`);
      assert.ok((await sceneColors(page, '#stage > *'))[0].length > 1, subject);
    }
  });
});
