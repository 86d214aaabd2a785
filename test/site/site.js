// The built site on a plain static server, under a sub-path and without CORS, and ways to look at its pages.
import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { preview } from 'vite';

import { launchBrowser, openPage } from '../support/server/pages.js';
import { buildSite } from './built-site.js';

export const PATIENCE = { timeout: 120_000, polling: 100 };

/** Moving scenes would keep software WebGL busy, so the clocks start stopped. */
export const emulate = (page, scheme) =>
  page.emulateMediaFeatures([
    { name: 'prefers-reduced-motion', value: 'reduce' },
    { name: 'prefers-color-scheme', value: scheme },
  ]);

/** Serves the site for the tests of one file. */
export function useSite() {
  let server;
  const site = {
    /** Opens a page, with no drafts, until the test ends. Any console message, or request to another host, fails the test. */
    async open(test, path, prepare) {
      const page = await openPage(test, site.browser, 'about:blank');
      page.setDefaultTimeout(PATIENCE.timeout);
      page.on('request', (request) => {
        if (/^http(?!.*favicon)/.test(request.url()) && !request.url().startsWith(site.url))
          page.messages.push(`outside the site: ${request.url()}`);
      });
      await page.setViewport({ width: 960, height: 600 });
      await emulate(page, 'light');
      const devtools = await page.createCDPSession();
      await devtools.send('Storage.clearDataForOrigin', {
        origin: new URL(site.url).origin,
        storageTypes: 'local_storage,indexeddb',
      });
      await prepare?.(page);
      await page.goto(new URL(path, site.url).href);
      return page;
    },
  };

  before(async () => {
    site.folder = await mkdtemp(join(tmpdir(), 'gl-elements-'));
    site.built = await buildSite(site.folder);
    server = await preview({
      logLevel: 'error',
      build: { outDir: site.built },

      configFile: false,
      base: '/some/folder/',
      appType: 'mpa',
      preview: { host: '127.0.0.1', port: 0, cors: false },
    });
    [site.url] = server.resolvedUrls.local;
    site.browser = await launchBrowser();
  });

  after(async () => {
    await site.browser?.close();
    await server?.close();
    await rm(site.folder, { recursive: true });
  });
  return site;
}

/** Waits until the editor's markup has been drawn, and returns the frame that it runs in. */
export async function resultFrame(page) {
  await page.waitForFunction(() => document.querySelector('code-bench[data-state=drawn]'), PATIENCE);
  return (await page.$('.result iframe')).contentFrame();
}

/** For each scene of a page or frame: its colours as RGBA text, most frequent first, two at most. */
export function sceneColors(frame, selector = 'gl-scene') {
  return frame.$$eval(selector, async (scenes) => {
    const all = [];
    for (const scene of scenes) {
      const image = await createImageBitmap(await scene.toBlob());
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
        willReadFrequently: true,
      });
      context.drawImage(image, 0, 0);
      const counts = new Map();
      for (const pixel of new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer))
        counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
      const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, 2);
      all.push(commonest.map(([pixel]) => new Uint8Array(Uint32Array.of(pixel).buffer).join(' ')));
    }
    return all;
  });
}

/** Takes a console message that the test meant to cause. */
export function claim(page, pattern) {
  assert.match(page.messages.join('\n'), pattern);
  page.messages = page.messages.filter((message) => !pattern.test(message));
}
