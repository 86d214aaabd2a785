import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { fail } from './options.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
// Compositing the page through software GL as well would add some 7 ms to everyone's frames.
const SOFTWARE_GL = '--use-angle=swiftshader --enable-unsafe-swiftshader --disable-gpu-compositing';

function findBrowser() {
  const folders = process.env.PATH.split(delimiter);
  const found = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return found ?? fail('No Chromium is on PATH. Install one, or name one in CHROME_PATH.');
}

export function launch() {
  const args = (process.env.CHROME_FLAGS ?? SOFTWARE_GL).split(' ').filter(Boolean);
  // At the display's rate, everything faster than 16 ms a frame would look the same.
  args.push('--disable-frame-rate-limit', '--disable-gpu-vsync', '--disable-component-update');
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  return puppeteer.launch({
    executablePath: process.env.CHROME_PATH ?? findBrowser(),
    args,
    protocolTimeout: 300_000,
  });
}
