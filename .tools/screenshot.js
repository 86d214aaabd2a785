// Saves a picture of a page of the site, and prints what the page logs.
//   npm run screenshot -- demo/lessons/01-clear-color.html out.png [--dark] [--full] [--width 390] [--wait 2000]
import { relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import puppeteer from 'puppeteer-core';
import { createServer } from 'vite';
import { launchOptions } from './browsers.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    dark: { type: 'boolean' },
    full: { type: 'boolean' },
    width: { type: 'string', default: '1000' },
    height: { type: 'string', default: '700' },
    wait: { type: 'string', default: '0' },
  },
});
const [file, path = 'screenshot.png'] = positionals;

const server = await (await createServer({ logLevel: 'warn', server: { port: 0, watch: null } })).listen();
const browser = await puppeteer.launch(launchOptions('chromium'));
try {
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'debug' || console.log(message.type(), message.text()));
  page.on('pageerror', (error) => console.log('uncaught', error));
  await page.setViewport({ width: Number(values.width), height: Number(values.height) });
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: values.dark ? 'dark' : 'light' }]);
  await page.goto(server.resolvedUrls.local[0] + relative('demo', file));
  if (values.full) {
    // Scenes draw only on screen, so the window grows to hold the page.
    const { height } = await (await page.$('html')).boundingBox();
    await page.setViewport({ width: Number(values.width), height: Math.ceil(height) });
  }
  await page.$$eval('gl-scene', (scenes) => Promise.all(scenes.map((scene) => scene.renderComplete)));
  await setTimeout(Number(values.wait));
  await page.screenshot({ path });
} finally {
  await browser.close();
  await server.close();
}
