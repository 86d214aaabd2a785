// Drives WebKitGTK over WebDriver, behind the part of puppeteer's `Page` that the tests and tools use.
import { startDesktop } from './desktop.js';
import { freePort, poll, SCREEN, start, stop } from './processes.js';
import { createInput } from './webdriver-input.js';

const BROWSER_ARGS = [
  '--automation',
  // A page in the back/forward cache keeps its WebGL contexts.
  '--enable-page-cache=false',
  '--enable-smooth-scrolling=false',
];

async function request(url, body, method = body ? 'POST' : 'GET') {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver: ${value.error} in ${url.split('/').pop()}. ${value.message}`);
  return value;
}

/** Runs in the page, since WebDriver takes pictures only of the whole viewport or of an element. */
async function crop(base64, { x, y, width, height }) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const box = [x - scrollX, y - scrollY, width, height].map((value) => Math.round(value * devicePixelRatio));
  const image = await createImageBitmap(new Blob([bytes]), ...box);
  const canvas = Object.assign(document.createElement('canvas'), { width: box[2], height: box[3] });
  canvas.getContext('2d', { willReadFrequently: true }).drawImage(image, 0, 0);
  return canvas.toDataURL().split(',')[1];
}

class WebKitPage {
  #send;
  #desktop;

  constructor(send, desktop) {
    this.#send = send;
    this.#desktop = desktop;
    Object.assign(this, createInput(send));
  }

  goto = (url) => this.#send('/url', { url });

  url = () => this.#send('/url');

  evaluate = (action, ...args) =>
    this.#send('/execute/sync', { script: `return (${action})(...arguments)`, args });

  #until = (condition, ...args) => poll(() => this.evaluate(condition, ...args), `${condition}, of ${args}`);

  async setViewport({ width, height, deviceScaleFactor = 1 }) {
    this.#desktop.set({ pixelRatio: deviceScaleFactor });
    await this.#until((ratio) => devicePixelRatio === ratio, deviceScaleFactor);
    const toolbar = await this.evaluate(() => outerHeight - innerHeight);
    // With no window manager, the window under the display's own pointer has the focus. That pointer rests
    // in the middle of the screen, and sends the page no events while it is over the toolbar.
    const [x, y] = [SCREEN.width, SCREEN.height].map((size) => Math.floor(size / 2 / deviceScaleFactor) - 1);
    await this.#send('/window/rect', { x, y, width, height: height + toolbar });
    await this.#until((width, height) => innerWidth === width && innerHeight === height, width, height);
  }

  async emulateMediaFeatures(features) {
    const has = (value) => features.some((feature) => feature.value === value);
    const wanted = { dark: has('dark'), reducedMotion: has('reduce') };
    this.#desktop.set(wanted);
    await this.#until(
      ({ dark, reducedMotion }) =>
        matchMedia('(prefers-color-scheme: dark)').matches === dark &&
        matchMedia('(prefers-reduced-motion)').matches === reducedMotion,
      wanted,
    );
  }

  async screenshot({ clip } = {}) {
    const viewport = await this.#send('/screenshot');
    return Buffer.from(clip ? await this.evaluate(crop, viewport, clip) : viewport, 'base64');
  }
}

/** Returns `{ page, close }`. `binary` is the path of WebKitGTK's MiniBrowser. */
export async function launchWebKit(binary) {
  const desktop = await startDesktop();
  const port = await freePort();
  const driver = start('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
    env: desktop.env,
  });
  const origin = `http://127.0.0.1:${port}`;
  await poll(() => request(`${origin}/status`).catch(() => false), 'WebKitWebDriver');
  const alwaysMatch = {
    'webkitgtk:browserOptions': { binary, args: BROWSER_ARGS },
    timeouts: { script: 120_000 },
  };
  const { sessionId } = await request(`${origin}/session`, { capabilities: { alwaysMatch } });

  const page = new WebKitPage(
    (path, body) => request(`${origin}/session/${sessionId}${path}`, body),
    desktop,
  );
  return {
    page,
    close() {
      stop(driver);
      desktop.close();
    },
  };
}
