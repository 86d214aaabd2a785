import puppeteer from 'puppeteer-core';
import { launchOptions } from '../../../.tools/browsers.js';

export function launch(atDisplayRate) {
  const { executablePath, args } = launchOptions('chromium');
  const isAboutGl = (flag) => flag.includes('swiftshader');
  // Compositing the page through software GL as well would add several milliseconds to everyone's frames.
  const softwareGl = [...args.filter(isAboutGl), '--disable-gpu-compositing'];
  return puppeteer.launch({
    executablePath,
    args: [
      ...args.filter((flag) => !isAboutGl(flag)),
      ...(process.env.CHROME_FLAGS?.match(/\S+/g) ?? softwareGl),
      // At the display's rate, everything faster than 16 ms a frame would look the same.
      ...(atDisplayRate ? [] : ['--disable-frame-rate-limit', '--disable-gpu-vsync']),
    ],
    // The benchmark's own server signs its own certificate.
    acceptInsecureCerts: true,
    protocolTimeout: 300_000,
  });
}
