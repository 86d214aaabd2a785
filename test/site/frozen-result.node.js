import { describe, it } from 'node:test';
import { PATIENCE, useSite } from './site.js';
import { linkTo } from './visitor.js';

// Chrome gives a sandboxed frame a process of its own, which puppeteer turns off unless this is set.
process.env.PUPPETEER_TEST_EXPERIMENTAL_CHROME_FEATURES = 'true';

describe('a result that is frozen where the loop guard cannot see', () => {
  const site = useSite();

  it('runs again after Restart', async (test) => {
    const script = `onmessage = () => { parent.postMessage('freezing', '*'); setTimeout(() => eval('for (;;);')); };`;
    const page = await site.open(test, linkTo(`<script>${script}</script>`));
    const drawn = () => page.waitForFunction(() => document.querySelector('[data-state=drawn]'), PATIENCE);
    await drawn();
    await page.$eval('.result iframe', (frame) => {
      frame.contentWindow.postMessage({ type: 'module', code: '' }, '*');
      return new Promise((resolve) => (onmessage = () => resolve()));
    });
    await page.click('#restart');
    await drawn();
  });
});
