import puppeteer from 'puppeteer-core';
import { findBrowser, launchOptions, needsVirtualDisplay } from '../browsers.js';
import { startDisplay } from './processes.js';
import { launchWebKit } from './webkit.js';

/** Opens `chromium`, `firefox` or `webkit` with one page. Returns `{ page, close }`. */
export async function launch(name) {
  if (name === 'webkit') return launchWebKit(findBrowser(name));
  const display = needsVirtualDisplay(name) ? await startDisplay() : undefined;
  const browser = await puppeteer.launch({ ...launchOptions(name), env: display?.env });
  return {
    page: await browser.newPage(),
    async close() {
      await browser.close();
      display?.close();
    },
  };
}
