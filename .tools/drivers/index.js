import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findBrowser, launchOptions, needsVirtualDisplay } from '../browsers.js';
import { startDisplay } from './processes.js';
import { startSpeaker } from './speaker.js';
import { launchWebKit } from './webkit.js';

async function launchPhone(options) {
  const browser = await launch('chromium', options);
  const read = (file) => readFileSync(join(import.meta.dirname, 'phone', file), 'utf8');
  await browser.page.evaluateOnNewDocument(`(() => { ${read('programs.js')}${read('limits.js')} })()`);
  return browser;
}

/** Opens `chromium`, `firefox`, `webkit` or `phone` with one page. `options` go to puppeteer. Returns `{ page, close }`. */
export async function launch(name, options) {
  if (name === 'phone') return launchPhone(options);
  if (name === 'webkit') return launchWebKit(findBrowser(name));
  const devices = needsVirtualDisplay(name) ? await Promise.all([startDisplay(), startSpeaker()]) : [];
  // Following each request would double the time that Firefox takes to load the library's modules.
  const browser = await puppeteer.launch({
    ...launchOptions(name),
    env: Object.assign({}, process.env, ...devices.map(({ env }) => env)),
    networkEnabled: false,
    ...options,
  });
  return {
    page: await browser.newPage(),
    async close() {
      await browser.close();
      for (const device of devices) device.close();
    },
  };
}
