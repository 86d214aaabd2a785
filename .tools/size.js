// Prints what some pages download, gzipped, and fails if one is larger than size-pages.js allows. Each page is opened in Chromium
// with `dist/auto.js`, and all the scripts that it fetches until it has drawn are counted. `--files` lists them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { launchBrowser, serveStatic } from '../test/support/server/pages.js';
import { CLASSIC_SCRIPT, ROOT } from './bundle.js';
import { CLASSIC, PAGES } from './size-pages.js';

const dist = join(ROOT, 'dist');
const kilobytes = (file) => gzipSync(readFileSync(join(dist, file)), { level: 9 }).length / 1000;

function report({ name, ceiling, missed = ceiling }, files) {
  const size = files.reduce((sum, file) => sum + kilobytes(file), 0);
  const verdict = `${size > ceiling ? 'MISSES' : 'within'} the ceiling of ${ceiling} kB`;
  const grown = size > missed && missed > ceiling ? `, and has grown past ${missed} kB` : '';
  console.log(`${name}: ${size.toFixed(1)} kB, ${verdict}${grown}`);
  if (process.argv.includes('--files'))
    console.log(files.map((file) => `${file.split('/').pop()} ${kilobytes(file).toFixed(1)}`).join(', '));
  if (size > missed) process.exitCode = 1;
}

const browser = await launchBrowser();
for (const sample of PAGES) {
  const { name, markup, files } = sample;
  const html = `<!doctype html><script type="module" src="auto.js"></script>${markup}`;
  const server = await serveStatic(dist, {}, { 'index.html': html, ...files });
  const page = await browser.newPage();
  // A scene that moved might be seen to be slow on a busy machine, and fetch adaptive quality.
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await page.goto(`${server.url}index.html`);
  await page.waitForFunction(() =>
    document.querySelector('gl-scene, gl-effect').shadowRoot?.querySelector('canvas'),
  );

  await page.waitForNetworkIdle();

  const errors = await page.$eval(
    'gl-scene, gl-effect',
    ({ errors }) => errors?.map(({ message }) => message) ?? [],
  );
  if (errors.length) throw new Error(`${name} did not draw. ${errors}`);
  report(
    sample,
    server.requests.filter((path) => /\.(js|wasm|glsl)$/.test(path)),
  );
  await page.close();
  server.close();
}
await browser.close();
report(CLASSIC, [CLASSIC_SCRIPT]);
