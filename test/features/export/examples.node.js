// Exports every lesson, course page and example of the docs with the classic script, and opens each page from disk.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { bundleClassic, CLASSIC_SCRIPT, ROOT } from '../../../.tools/bundle.js';
import { listPages, SITE } from '../../../.tools/site/pages.js';
import { launchBrowser, openPage, serveStatic } from '../../support/server/pages.js';
import { instrument } from './clock.js';

const STEPS = 2;
/** A matrix may differ in its last bit, which can move an edge across a few samples. */
const [TOLERANCE, OUTLIER_SHARE] = [3, 0.002];
const SCRIPT = `<!doctype html><meta charset="utf-8"><script src="${CLASSIC_SCRIPT}"></script>`;

const read = (...path) => readFileSync(join(...path), 'utf8');

function docsExamples(path) {
  const source = read(ROOT, path);
  return [...source.matchAll(/^```html\n([^]*?)^```/gm)].flatMap(({ 1: text, index }) => {
    const markup = text.replace(/<script[^>]* src="[^"]*(auto|gl-elements\.min)\.js"><\/script>/, '');
    return text.includes('<gl-')
      ? [[`${path}:${source.slice(0, index).split('\n').length}`, SCRIPT + markup]]
      : [];
  });
}

const EXAMPLES = [
  ...listPages('lessons').map(({ path }) => [path, read(SITE, path)]),
  ...listPages('course').map(({ path }) => [
    path,
    SCRIPT + /<textarea.*?>([^]*?)<\/textarea>/.exec(read(SITE, path))[1],
  ]),
  ...['README.md', ...readdirSync(join(ROOT, 'docs')).map((file) => `docs/${file}`)]
    .filter((path) => path.endsWith('.md'))
    .flatMap(docsExamples),
];

/** Runs in the example's page. Gives each scene's page, and its picture in the first frame and a few frames on. */
async function exportScenes(steps) {
  const toUrl = async (scene) => {
    const reader = new FileReader();
    reader.readAsDataURL(await scene.toBlob());
    await new Promise((resolve) => (reader.onload = resolve));
    return reader.result;
  };
  const results = [];
  for (const scene of document.querySelectorAll('gl-scene, gl-effect')) {
    // A script or a video would change the scene between its export and its picture.
    scene.addEventListener('gl-frame', (event) => event.stopImmediatePropagation(), true);
    for (const video of document.querySelectorAll('video')) video.pause();
    scene.motion = 'auto';
    if (!scene.paused) scene.time = 0;
    const html = await scene.toWebGL();
    const pictures = [await toUrl(scene)];
    if (!scene.paused && !/frozen(?! at (its present view|the value of its control))/i.test(html)) {
      await scene.step(steps);
      pictures.push(await toUrl(scene));
    }
    results.push({ html, pictures });
  }
  return results;
}

/** Runs in the exported page. Gives the share of pixels that differ from each picture. */
async function compare(pictures, steps, tolerance) {
  await window.finished;
  const pixelsOf = (image) => {
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
      willReadFrequently: true,
    });
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return data.map((value, i) => (i % 4 === 3 ? value : (value * data[i | 3]) / 255));
  };
  const shares = [];
  let frame = 0;
  for (const [index, src] of pictures.entries()) {
    for (; frame <= index * steps; frame++) window.nextFrame?.((1000 * frame) / 60);
    const image = Object.assign(new Image(), { src });
    await new Promise((resolve) => (image.onload = resolve));
    const [actual, expected] = [window.context.canvas, image].map(pixelsOf);
    let different = Math.abs(actual.length - expected.length);
    for (let at = 0; at < actual.length; at += 4)
      different += [0, 1, 2, 3].some((part) => Math.abs(actual[at + part] - expected[at + part]) > tolerance);
    shares.push((4 * different) / actual.length);
  }
  return {
    shares,
    reports: window.reports,
    error: window.context.getError(),
    files: performance.getEntriesByType('resource').length,
  };
}

describe('the export, with the classic script', () => {
  const files = {};
  /** The two tabs close with the browser. */
  const closings = { after() {} };
  let browser, server, folder, served, saved;

  before(async () => {
    Object.assign(files, Object.fromEntries(await bundleClassic()));
    folder = await mkdtemp(join(tmpdir(), 'gl-elements-'));
    server = await serveStatic(join(SITE, 'examples'), {}, files);
    browser = await launchBrowser();
    // A tab costs more than most examples do, so two serve them all. Only the one in front gets frames and decodes images.
    saved = await openPage(closings, browser, 'about:blank');
    served = await openPage(closings, browser, 'about:blank');
    // The clocks then stand at 0, and the scenes are still not paused.
    await served.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    // Live data would change a scene between its export and its picture, so it gets a few ticks at once.
    await served.evaluateOnNewDocument(
      () => (window.setInterval = (tick) => [tick(), tick(), tick()].length),
    );
    await served.setViewport({ width: 320, height: 240 });
  });

  after(async () => {
    await browser?.close();
    server?.close();
    await rm(folder, { recursive: true });
  });

  async function openFromDisk(page, html) {
    await writeFile(join(folder, 'page.html'), html);
    await page.bringToFront();
    await page.goto(pathToFileURL(join(folder, 'page.html')).href);
  }

  for (const [name, markup] of EXAMPLES) {
    it(name, async () => {
      files['example.html'] = markup;
      served.messages = saved.messages = [];
      await served.bringToFront();
      await served.goto(`${server.url}example.html`);
      const scenes = await served.evaluate(exportScenes, STEPS);
      assert.ok(scenes.length, 'it has no scene');
      for (const [index, { html, pictures }] of scenes.entries()) {
        await openFromDisk(saved, instrument(html));
        const { shares, ...faults } = await saved.evaluate(compare, pictures, STEPS, TOLERANCE);
        assert.deepEqual(faults, { reports: [], error: 0, files: 0 }, `scene ${index + 1}`);
        assert.ok(
          Math.max(...shares) <= OUTLIER_SHARE,
          `scene ${index + 1}: shares ${shares} of the pixels differ`,
        );
      }
      // One lesson shows an error on purpose.
      assert.deepEqual(
        served.messages.filter((text) => !(name.includes('errors') && text.includes('brightness'))),
        [],
      );
    });
  }

  it('loads the export and the inspector from beside the script, in a page opened from disk', async (test) => {
    const page = await openPage(test, browser, 'about:blank');
    const names = [CLASSIC_SCRIPT, 'gl-elements.export.js', 'gl-elements.inspector.js'];
    const requests = [];
    page.on('request', (request) => requests.push(request.url().split('/').at(-1)));
    for (const name of names) await writeFile(join(folder, name), files[name]);
    await openFromDisk(page, `${SCRIPT}<gl-scene><gl-triangle></gl-triangle></gl-scene>`);
    await page.$eval('gl-scene', (scene) => scene.renderComplete);
    assert.deepEqual(requests, ['page.html', CLASSIC_SCRIPT]);
    assert.match(await page.$eval('gl-scene', (scene) => scene.toWebGL()), /gl\.drawArrays/);
    await page.evaluate(() => document.body.append(document.createElement('gl-inspector')));
    await page.waitForFunction(() =>
      document.querySelector('gl-inspector').shadowRoot?.querySelector('.line'),
    );
    assert.deepEqual(requests, ['page.html', ...names]);
  });
});
