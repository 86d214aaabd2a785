// Finds and launches the browsers that the tests and the screenshot tool use.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PROGRAMS = {
  chromium: {
    variable: 'CHROME_PATH',
    names: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    elsewhere: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
  },
  firefox: {
    variable: 'FIREFOX_PATH',
    names: ['firefox-esr', 'firefox'],
    elsewhere: [
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
    ],
  },
};

/** The browser under test: `chromium`, or `firefox` with `TEST_BROWSER=firefox`. */
export const browserName = process.env.TEST_BROWSER ?? 'chromium';

export function findOnPath(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** The file that holds the path of a browser that `npm test` downloaded. */
export const downloadRecord = (name) => join(import.meta.dirname, '../.cache', `${name}.txt`);

export function findBrowser(name) {
  const { variable, names, elsewhere } = PROGRAMS[name];
  const downloaded = existsSync(downloadRecord(name)) ? [readFileSync(downloadRecord(name), 'utf8')] : [];
  return process.env[variable] || [...names.map(findOnPath), ...elsewhere, ...downloaded].find(existsSync);
}

/** Options for puppeteer's `launch` that give WebGL2 without a GPU. */
export function launchOptions(name = browserName) {
  const executablePath = findBrowser(name);
  if (name === 'firefox') {
    // Firefox has no WebGL when headless, so it needs a display, such as xvfb-run's.
    const extraPrefsFirefox = {
      'webgl.force-enabled': true,
      'media.autoplay.default': 0,
      'dom.w3c_touch_events.enabled': 1,
      'ui.prefersReducedMotion': 0,
    };
    return { browser: 'firefox', executablePath, headless: false, extraPrefsFirefox };
  }
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-component-update'];
  // As on most GPUs, programs then compile in the background. Firefox covers the way that blocks.
  args.push('--enable-angle-features=enableParallelCompileAndLink');
  // A page kept in this cache after a two-finger touch stops later pages from getting touches.
  args.push('--disable-features=BackForwardCache');
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return { executablePath, args };
}
