// The site in demo/. The library itself is built by .tools/build.js.
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vite';
import { classicScript } from './.tools/classic-script-plugin.js';
import { presetList } from './.tools/glsl-files.js';
import { SITE, sitePages } from './.tools/site/pages.js';
import { site } from './.tools/site/plugin.js';

export default defineConfig({
  root: SITE,
  base: './',
  appType: 'mpa',
  cacheDir: '../.cache/vite',
  plugins: [site(), classicScript(), presetList()],
  // The docs and the fonts lie outside demo/.
  server: { fs: { allow: [import.meta.dirname, realpathSync(join(import.meta.dirname, 'node_modules'))] } },
  // Vite looks for dependencies before the layout has added its script.
  optimizeDeps: { entries: ['site/*.ts'] },
  build: {
    outDir: '../.cache/site',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    // CodeMirror is most of one chunk.
    chunkSizeWarningLimit: 700,
    rolldownOptions: { input: sitePages().map(({ path }) => join(SITE, path)) },
  },
});
