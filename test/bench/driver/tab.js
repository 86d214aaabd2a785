import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PredefinedNetworkConditions } from 'puppeteer-core';
import { SIDE } from '../kit/data.js';
import { antialiasOf } from './options.js';
import { BENCH } from './paths.js';
import { quiet } from './quiet.js';

const harnessFor = ({ realTime }) =>
  readFileSync(join(BENCH, `page/${realTime ? 'real-time' : 'harness'}.js`), 'utf8');
const PEERS = ['three', 'ogl', 'aframe', 'pixi', 'shader-doodle'];

const script = (name) => `<script src="/.cache/built/${name}.js"></script>`;

/** Under a scenario's `network`, the contenders name their own scripts. */
function html({ scenario, contender, readable }) {
  const peers = [...PEERS.filter((peer) => contender.startsWith(peer)), ...(scenario.uses ?? [])];
  const scripts = peers.map(script);
  if (readable) scripts.push('<script type="module" src="/.cache/built/readable/entries/index.js"></script>');
  else if (contender.startsWith('gl-elements')) scripts.push(script('gl-elements/gl-elements.min'));
  return `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
    <style>body { margin: 0; overflow: hidden; background: #000; line-height: 0 }</style>
    ${scenario.network ? '' : scripts.join('')}<body>${scenario.isPage ? scenario.contenders[contender]() : ''}`;
}

/** One contender at one size, in a window and a renderer process of its own. */
export class Tab {
  errors = [];

  static async open({ browser, show }, entry) {
    const tab = new Tab();
    const { scenario, contender, size } = entry;
    tab.context = await browser.createBrowserContext();
    const page = (tab.page = await tab.context.newPage());
    page.on('pageerror', (error) => tab.errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && tab.errors.push(message.text()));
    await page.setViewport(scenario.viewport ?? { width: SIDE, height: SIDE });
    // The kit reads this setting in the page, and here for contenders that are whole pages.
    globalThis.ANTIALIAS = antialiasOf(scenario);
    await page.evaluateOnNewDocument(
      `globalThis.ANTIALIAS = ${globalThis.ANTIALIAS};${harnessFor(scenario)};${scenario.isPage ? 'bench.expectPage()' : ''}`,
    );
    tab.devtools = await page.createCDPSession();
    if (scenario.network) await page.emulateNetworkConditions(PredefinedNetworkConditions[scenario.network]);
    if (scenario.isPage) await quiet();
    await page.goto(show(html(entry), !!scenario.network));
    if (!scenario.isPage) await tab.call('prepare', scenario.name, contender, size);
    return tab;
  }

  async call(method, ...args) {
    const result = await this.page.evaluate((name, rest) => globalThis.bench[name](...rest), method, args);
    if (this.errors.length) throw new Error(this.errors[0]);
    return result;
  }

  /** Bytes held by JavaScript objects, typed arrays and DOM nodes. */
  async heap() {
    await this.devtools.send('HeapProfiler.collectGarbage');
    const usage = await this.devtools.send('Runtime.getHeapUsage');
    return usage.usedSize + usage.backingStorageSize + usage.embedderHeapUsedSize;
  }

  async #busyMs() {
    const { metrics } = await this.devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  }

  /** Milliseconds a frame. Thread ticks leave out waiting, for the GPU or for a core. */
  async time(count) {
    await this.devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const before = await this.#busyMs();
    const frame = await this.call('runFrames', count);
    return { frame, main: ((await this.#busyMs()) - before) / count };
  }

  screenshot() {
    return this.page.screenshot({ captureBeyondViewport: false, optimizeForSpeed: true });
  }

  close() {
    return this.context.close();
  }
}
