// The site in demo/. The library itself is built by .tools/build.js.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';
import { classicScript } from './.tools/classic-script-plugin.js';
import { site } from './.tools/site/plugin.js';

const root = join(import.meta.dirname, 'demo');
const pages = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.html'),
);

export default defineConfig({
  root,
  base: './',
  appType: 'mpa',
  cacheDir: '../.cache/vite',
  plugins: [site(), classicScript()],
  build: {
    outDir: '../.cache/site',
    emptyOutDir: true,
    rolldownOptions: { input: pages.map((page) => join(root, page)) },
  },
});
