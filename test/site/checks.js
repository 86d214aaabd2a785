// What every example must pass.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { ROOT } from '../../.tools/bundle.js';
import { readJson } from '../../.tools/setup.js';
import { emulate, sceneColors } from './site.js';

const TAGS = new Map(
  readJson(join(ROOT, 'custom-elements.json'))
    .modules.flatMap(({ declarations }) => declarations)
    .map(({ tagName, attributes = [] }) => [tagName, attributes.map(({ name }) => name)]),
);
/** HTML's own, uniforms, and the marks that the library puts on labels and effects. */
const ANYWHERE =
  /^(gl-pinned|gl-text|id|class|style|slot|hidden|title|role|tabindex|(data-|aria-|on|u_|uniform-).+)$/;

const SCENES = 'gl-scene, gl-effect';

async function unknownNames(frame) {
  const elements = await frame.$$eval('*', (all) =>
    all
      .filter(({ localName }) => localName.startsWith('gl-'))
      .map((element) => [element.localName, element.getAttributeNames()]),
  );
  return elements.flatMap(([tag, names]) =>
    TAGS.has(tag)
      ? names
          .filter((name) => !TAGS.get(tag).includes(name) && !ANYWHERE.test(name))
          .map((name) => `<${tag} ${name}>`)
      : `<${tag}>`,
  );
}

/** Every tag and attribute is in the manifest, and every scene has a picture a few frames on. */
export async function expectDrawn(frame, { mayBeFlat = false } = {}) {
  await frame.waitForSelector(SCENES);
  await frame.$$eval(SCENES, async (scenes) => {
    await Promise.all(scenes.map((scene) => scene.renderComplete));
    await Promise.all(scenes.map((scene) => scene.step(2)));
  });
  assert.deepEqual([...new Set(await unknownNames(frame))], [], 'not in the manifest');
  for (const [index, colors] of (await sceneColors(frame, SCENES)).entries())
    assert.ok(
      colors.length > 1 || (mayBeFlat && colors[0] !== '0 0 0 0'),
      `scene ${index + 1} is blank: ${colors}`,
    );
}

/** Light on a desktop, and then dark on a phone, where the page must not scroll sideways. */
export async function expectAccessible(page) {
  const audit = () =>
    page.evaluate(async () => {
      const { violations } = await window.axe.run({ iframes: false, resultTypes: ['violations'] });
      return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    });
  await page.evaluate(axe.source);
  assert.deepEqual(await audit(), [], 'axe, in light');
  await emulate(page, 'dark');
  await page.setViewport({ width: 360, height: 640 });
  assert.deepEqual(await audit(), [], 'axe, in dark on a phone');
  assert.equal(
    await page.$eval('html', (html) => html.scrollWidth - html.clientWidth),
    0,
    'too wide for a phone',
  );
}

/** Each link within the site leads to a file, and to a page of the docs or a demo that exists. */
export async function expectLinksLive(site, page) {
  const links = await page.$$eval('a[href]', (all) => all.map(({ href }) => href));
  const dead = links.filter((href) => {
    if (!href.startsWith(site.url)) return false;
    const { searchParams } = new URL(href);
    const docsPage = searchParams.get('page');
    if (docsPage) return docsPage !== 'README' && !existsSync(join(ROOT, `docs/${docsPage}.md`));
    const file = searchParams.get('demo') ?? href.slice(site.url.length).split(/[?#]/)[0];
    return !existsSync(join(site.built, file));
  });
  assert.deepEqual(dead, [], 'dead links');
}
