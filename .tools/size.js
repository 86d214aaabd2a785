// Prints the gzipped size of the two bundles that have a target. Fails past a ceiling, which guards against growth.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bundle, CLASSIC_SCRIPT, ROOT } from './bundle.js';

/** What a bundler makes of the built modules for a page that imports only some tags, Lit included. */
async function bundleOf(...tags) {
  const entry = join(ROOT, '.cache/size.js');
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  writeFileSync(entry, tags.map((tag) => `import '../dist/tags/${tag}.js';\n`).join(''));
  const files = await bundle({ entry, output: { comments: false } });
  return [...files.values()].join('');
}

for (const [name, code, target, ceiling] of [
  [`${CLASSIC_SCRIPT}, every tag`, readFileSync(join(ROOT, 'dist', CLASSIC_SCRIPT)), 50, 91],
  ['gl-scene with gl-shader', await bundleOf('gl-scene', 'gl-shader'), 22, 58],
]) {
  const kilobytes = gzipSync(code, { level: 9 }).length / 1000;
  console.log(
    `${name}: ${kilobytes.toFixed(1)} kB gzipped (target ${target} kB ${kilobytes > target ? 'missed' : 'met'}, ceiling ${ceiling} kB)`,
  );
  if (kilobytes > ceiling) process.exitCode = 1;
}
