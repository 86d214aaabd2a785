// Draws each model of a folder under one sky, here and in three.js, and prints how far the pictures are apart.
//   node test/bench/compare-materials.js models/ sky.hdr [--only Glass] [--size 400] [--no-background]
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { bundleForBrowsers, CLASSIC_SCRIPT, contentType } from '../../.tools/bundle.js';
import { install } from './driver/install.js';
import { BENCH, CACHE } from './driver/paths.js';

/** In levels of 255. Independent engines differ from one another by about this much. */
const LIMITS = { median: 8, worst: 20 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    size: { type: 'string', default: '400' },
    'no-background': { type: 'boolean' },
  },
});
if (positionals.length !== 2) throw new Error('Give a folder of .glb or .gltf files, and an .hdr sky.');
const [folder, sky] = positionals;
const names = readdirSync(folder).filter((name) => /\.gl(b|tf)$/.test(name) && name.includes(values.only));
if (!names.length) throw new Error(`${folder} has no such model.`);

install();
const { build } = await import('esbuild');
const { launch } = await import('./driver/browser.js');
const files = await bundleForBrowsers();
const page = await build({ entryPoints: [join(BENCH, 'page/compare.js')], bundle: true, write: false });
files.set('compare.js', page.outputFiles[0].contents);

const server = createServer(async ({ url }, response) => {
  const path = decodeURIComponent(new URL(url, 'http://localhost').pathname).slice(1);
  if (!path)
    return response.end(
      `<!doctype html><script src="${CLASSIC_SCRIPT}"></script><script src="compare.js"></script>`,
    );
  if (files.has(path)) return response.setHeader('content-type', contentType(path)).end(files.get(path));
  const body = await readFile(path === 'sky.hdr' ? sky : join(folder, path)).catch(() => undefined);
  response.writeHead(body ? 200 : 404).end(body);
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));

const pictures = join(CACHE, 'materials');
mkdirSync(pictures, { recursive: true });
const browser = await launch();
const differences = [];
try {
  const tab = await browser.newPage();
  await tab.goto(`http://127.0.0.1:${server.address().port}/`);
  for (const name of names) {
    const settings = { size: Number(values.size), background: !values['no-background'] };
    const { difference, png, errors } = await tab.evaluate(
      (...all) => globalThis.compare(...all),
      name,
      settings,
    );
    writeFileSync(join(pictures, `${name}.png`), Buffer.from(png.split(',')[1], 'base64'));
    differences.push(difference);
    console.log(difference.toFixed(1).padStart(6), name, ...errors);
  }
} finally {
  await browser.close();
  server.close();
}

differences.sort((a, b) => a - b);
const [median, worst] = [differences[differences.length >> 1], differences.at(-1)];
console.log(
  `Median ${median.toFixed(1)} (limit ${LIMITS.median}), worst ${worst.toFixed(1)} (limit ${LIMITS.worst}).`,
);
console.log(`In ${pictures}, each picture has ours, three.js's, and their difference times 4.`);
if (!(median <= LIMITS.median && worst <= LIMITS.worst)) process.exitCode = 1;
