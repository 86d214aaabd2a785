// Finds and configures the browsers that the tests and the screenshot tool use.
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
  webkit: {
    variable: 'WEBKIT_PATH',
    names: [],
    elsewhere: ['lib/x86_64-linux-gnu', 'lib/aarch64-linux-gnu', 'libexec'].flatMap((folder) =>
      ['webkit2gtk-4.1', 'webkitgtk-6.0'].map((version) => `/usr/${folder}/${version}/MiniBrowser`),
    ),
  },
};

/** Firefox draws WebGL only on a display. WebKit always gets one, since tests change its settings. */
export const needsVirtualDisplay = (name) =>
  name === 'webkit' || (name === 'firefox' && process.platform === 'linux' && !process.env.DISPLAY);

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
export function launchOptions(name) {
  const executablePath = findBrowser(name);
  if (name === 'firefox') {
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
