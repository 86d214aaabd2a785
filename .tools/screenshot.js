// Saves a picture of a page of the site, and prints what the page logs.
//   npm run screenshot -- demo/lessons/01-clear-color.html out.png [--dark] [--full] [--width 390] [--wait 2000]
//     [--browser webkit]
import { writeFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { createServer } from 'vite';
import { launch } from './drivers/index.js';
import { installBrowser } from './setup.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    browser: { type: 'string', default: 'chromium' },
    dark: { type: 'boolean' },
    full: { type: 'boolean' },
    width: { type: 'string', default: '1000' },
    height: { type: 'string', default: '700' },
    wait: { type: 'string', default: '0' },
  },
});
const [file, path = 'screenshot.png'] = positionals;

installBrowser(values.browser);
const server = await (await createServer({ logLevel: 'warn', server: { port: 0, watch: null } })).listen();
const { page, close } = await launch(values.browser);
try {
  // WebKit's driver does not pass the console on.
  page.on?.(
    'console',
    (message) => message.type() === 'debug' || console.log(message.type(), message.text()),
  );
  page.on?.('pageerror', (error) => console.log('uncaught', error));
  await page.setViewport({ width: Number(values.width), height: Number(values.height) });
  if (values.dark) await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  await page.goto(server.resolvedUrls.local[0] + relative('demo', file));
  if (values.full) {
    // Scenes draw only on screen, so the window grows to hold the page.
    const height = await page.evaluate(() => document.documentElement.getBoundingClientRect().height);
    await page.setViewport({ width: Number(values.width), height: Math.ceil(height) });
  }
  await page.evaluate(async () => {
    await Promise.all([...document.querySelectorAll('gl-scene')].map((scene) => scene.renderComplete));
  });
  await setTimeout(Number(values.wait));
  const errors = await page.evaluate(() =>
    [...document.querySelectorAll('gl-scene')].flatMap((scene) => scene.errors.map(({ message }) => message)),
  );
  for (const message of errors) console.log('scene.errors', message);
  await writeFile(path, await page.screenshot());
} finally {
  await close();
  await server.close();
}
