// The Node half of ../browser.js: what a page cannot do to itself.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

const COMMANDS = {
  /** Calls a method of puppeteer's page, such as `mouse.move`. */
  async 'call-page'(page, { method, args }) {
    const [name, part] = method.split('.').reverse();
    await (part ? page[part] : page)[name](...args);
    return true;
  },

  /** Puppeteer's touchscreen moves one finger at a time, and this keeps them apart. */
  async touch(page, { action, finger, x, y }, fingers) {
    if (action === 'start') fingers.set(finger, await page.touchscreen.touchStart(x, y));
    else await fingers.get(finger)[action](x, y);
    return true;
  },

  async screenshot(page, { clip, path }) {
    const png = Buffer.from(await page.screenshot({ clip, captureBeyondViewport: false }));
    if (path) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, png);
    }
    return png.toString('base64');
  },

  async 'collect-garbage'(page) {
    const devtools = await page.createCDPSession();
    await devtools.send('HeapProfiler.collectGarbage');
    await devtools.detach();
    return true;
  },
};

export function commandsPlugin() {
  const fingers = new WeakMap();
  return {
    name: 'browser-commands',
    executeCommand({ command, payload, session }) {
      const page = session.browser.getPage(session.id);
      if (!fingers.has(page)) fingers.set(page, new Map());
      return COMMANDS[command]?.(page, payload, fingers.get(page));
    },
  };
}
