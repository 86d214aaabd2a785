// Markup to try, and what a visitor does with the editor.
import { gzipSync } from 'node:zlib';
import { PATIENCE, resultFrame, sceneColors } from './site.js';

export const [BLACK, RED, BLUE] = ['0 0 0 255', '255 0 0 255', '0 0 255 255'];

export const scene = (children) =>
  `<gl-scene width="80" height="60" clear-color="black">\n${children}\n</gl-scene>`;
export const TRIANGLE = scene('<gl-triangle color="red"></gl-triangle>');
export const SHADED = scene(`<gl-triangle>
  <script type="x-shader/x-fragment">

    void main() {
      gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0);
    }
  </script>
</gl-triangle>`);

export const linkTo = (markup) => `playground.html#v1.${gzipSync(markup).toString('base64url')}`;
export const texts = (page, selector) =>
  page.$$eval(selector, (all) => all.map((each) => each.textContent.trim()));
export const markupOf = (page) => page.$eval('code-bench', (bench) => bench.markup);
export const colorsOf = async (page) => (await sceneColors(await resultFrame(page)))[0];

async function press(page, key) {
  await page.keyboard.down('Control');
  await page.keyboard.press(key);
  await page.keyboard.up('Control');
}

export async function paste(page, markup) {
  await page.focus('.cm-content');
  await press(page, 'a');
  await page.keyboard.sendCharacter(markup);
  await page.waitForFunction(
    (text) => document.querySelector('code-bench').markup === text,
    PATIENCE,
    markup,
  );
}

export async function noticeOf(page) {
  await page.waitForFunction(() => document.querySelector('#notice').textContent, PATIENCE);
  return (await texts(page, '#notice'))[0];
}

export async function openPlayground(site, test, markup) {
  const page = await site.open(test, linkTo(markup));
  await resultFrame(page);
  return page;
}

export async function readClipboard(page, copy) {
  const permissions = ['clipboard-read', 'clipboard-sanitized-write'];
  await page.browserContext().overridePermissions(new URL(page.url()).origin, permissions);
  await copy();
  return page.evaluate(() => navigator.clipboard.readText());
}
