import { execFileSync } from 'node:child_process';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import * as esbuild from 'esbuild';
import { bundle, bundleForBrowsers } from '../../../.tools/bundle.js';
import { writeFixtures } from './fixtures.js';
import { options } from './options.js';
import { AFRAME, BENCH, BUILT, CERTIFICATE } from './paths.js';
import { scenarios } from './plan.js';

/** Each peer becomes a classic script that sets one global, so that a page loads only its own library. */
const PEERS = {
  three: [
    'THREE',
    `export * from 'three';
     export * from 'three/addons/lines/Line2.js';
     export * from 'three/addons/lines/LineGeometry.js';
     export * from 'three/addons/lines/LineMaterial.js';
     export * from 'three/addons/loaders/GLTFLoader.js';`,
  ],
  ogl: ['OGL', `export * from 'ogl';`],
  pixi: ['PIXI', `export * from 'pixi.js';`],
  react: [
    'React',
    `export { createElement } from 'react';
     export { flushSync } from 'react-dom';
     export { createRoot } from 'react-dom/client';`,
  ],
  papaparse: ['Papa', `export { default } from 'papaparse';`],
  'regl-scatterplot': ['ReglScatterplot', `export { default } from 'regl-scatterplot';`],
  uplot: ['uPlot', `export { default } from 'uplot';`],
  'shader-doodle': ['ShaderDoodle', `export * from 'shader-doodle';`],
};

const DATASETS = ['flights-200k.json', 'zipcodes.csv', 'birdstrikes.csv', 'sp500-2000.csv'];

const shared = { bundle: true, minify: true, target: 'es2022', logLevel: 'error' };

function buildPeer([name, [globalName, contents]]) {
  return esbuild.build({
    ...shared,
    stdin: { contents, resolveDir: BENCH },
    globalName,
    // Reading an export is then a plain property read, as in a user's bundle, and not a call to a getter.
    footer: { js: `${globalName} = { ...${globalName} };` },
    outfile: join(BUILT, `${name}.js`),
  });
}

/** A scenario's `programs` are bundled as an app would be, with only the parts of a peer that they use. */
function buildPrograms({ name, programs = {} }) {
  return Object.entries(programs).map(([contender, contents]) =>
    esbuild.build({
      ...shared,
      format: 'esm',
      stdin: { contents, resolveDir: BENCH },
      outfile: join(BUILT, `${name}-${contender}.js`),
    }),
  );
}

/** Browsers speak HTTP/2 only over TLS. */
function writeCertificate() {
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost'.split(' ');
  execFileSync('openssl', [...request, '-keyout', CERTIFICATE, '-out', CERTIFICATE], { stdio: 'ignore' });
}

async function save(folder, bundling) {
  for (const [name, contents] of await bundling) {
    const path = join(BUILT, folder, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, contents);
  }
}

/** A file for each module, so that a profile can name it. */
function readableLibrary() {
  const output = { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' };
  return bundle({ entry: 'src/entries/index.ts', minify: false, output });
}

export async function build() {
  await rm(BUILT, { recursive: true, force: true });
  await mkdir(BUILT, { recursive: true });
  writeCertificate();
  const wantsLibrary = options.contenders?.some((name) => name.startsWith('gl-elements')) ?? true;
  await Promise.all([
    ...Object.entries(PEERS).map(buildPeer),
    ...scenarios.flatMap(buildPrograms),
    wantsLibrary && save('gl-elements', bundleForBrowsers()),
    (options.profile || options.pack) && save('readable', readableLibrary()),
    cp(AFRAME, join(BUILT, 'aframe.js')),
    ...DATASETS.map((name) =>
      cp(join(BENCH, 'node_modules/vega-datasets/data', name), join(BUILT, 'datasets', name)),
    ),
    writeFixtures(),
  ]);
}

/** Writes a copy for a host that has neither npm nor a network. */
export async function pack(folder) {
  for (const path of ['package.json', 'kit', 'page', 'scenarios', relative(BENCH, BUILT)]) {
    await cp(join(BENCH, path), join(folder, path), { recursive: true });
  }
  await esbuild.build({
    ...shared,
    minify: false,
    entryPoints: [join(BENCH, 'driver/main.js')],
    platform: 'node',
    format: 'esm',
    banner: { js: `const require = (await import('node:module')).createRequire(import.meta.url);` },
    outfile: join(folder, 'driver/main.js'),
  });
  console.log(`Copy ${folder} to the host, and run driver/main.js in it with Node.`);
}
