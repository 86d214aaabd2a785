// For tests that run in Node: the packed library, a static server, and pages read by their pixels.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename, extname, join } from 'node:path';
import { promisify } from 'node:util';
import puppeteer from 'puppeteer-core';
import { launchOptions } from '../../../.tools/browsers.js';
import { ROOT } from '../../../.tools/bundle.js';
import { makeOnce } from './make-once.js';

/** Runs a command in a folder and returns its output. A failure's message holds the output too. */
export async function execute(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Builds and packs the library, and returns the archive's path. */
export async function pack(folder) {
  const shared = await makeOnce(folder, 'packed', (to) =>
    execute(ROOT, 'npm', 'pack', '--silent', '--pack-destination', to),
  );
  return join(shared, (await readdir(shared))[0]);
}

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};

/**
 * Serves a folder, with `headers` on every response. `files` are served in place of the folder's, by name: each is a
 * body, or a function that gives one, or nothing for a 404. Returns `{ url, requests, close }`.
 */
export async function serveStatic(folder, headers = {}, files = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/favicon.ico') return response.writeHead(204).end();
    requests.push(pathname);
    const read = () => readFile(join(folder, pathname)).catch(() => undefined);
    const given = files[basename(pathname)] ?? read;
    const body = typeof given === 'function' ? await given(read) : given;
    response.writeHead(body ? 200 : 404, {
      'Content-Type': TYPES[extname(pathname)] ?? 'text/plain',
      ...headers,
    });
    response.end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, requests, close };
}

export const launchBrowser = () => puppeteer.launch(launchOptions('chromium'));

/** Opens a page until the test ends, and fails the test for what is left in `page.messages` then. */
export async function openPage(test, browser, url) {
  const page = Object.assign(await browser.newPage(), { messages: [] });
  page.on('console', (message) => {
    // Software WebGL remarks on the speed of every read-back.
    if (!message.text().includes('GPU stall')) page.messages.push(message.text());
  });
  page.on('pageerror', (error) => page.messages.push(String(error)));
  test.after(async () => {
    await page.close();
    assert.deepEqual(page.messages, []);
  });
  await page.goto(url);
  return page;
}

/** The colours on screen, as `#rrggbb`, at points of the page's scene from -1 to 1 with y up. */
export async function colorsAt(page, ...points) {
  await page.evaluate(() => customElements.whenDefined('gl-scene'));
  const scene = await page.waitForSelector('>>> gl-scene');
  await scene.evaluate((element) => element.renderComplete);
  const png = await scene.screenshot({ captureBeyondViewport: false });
  return page.evaluate(
    async (bytes, points) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
        willReadFrequently: true,
      });
      context.drawImage(image, 0, 0);
      return points.map(([x, y]) => {
        const { data } = context.getImageData(
          ((x + 1) * image.width) / 2,
          ((1 - y) * image.height) / 2,
          1,
          1,
        );
        return `#${[...data.subarray(0, 3)].map((value) => value.toString(16).padStart(2, '0')).join('')}`;
      });
    },
    [...png],
    points,
  );
}
