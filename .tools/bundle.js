// Bundles src/ in memory. Each function returns a map from file name to contents.
import { createHash } from 'node:crypto';
import { dirname } from 'node:path';
import { build } from 'vite';
import { classicParts, wrapPart } from './classic-parts.js';
import { decoderModules } from './decoder-modules.js';
import { classicImports, featureFiles, nameOf } from './dynamic-imports.js';
import { glslFiles } from './glsl-files.js';
import { inlineDecorators } from './inline-decorators.js';
import { minifyTemplates } from './minify-templates.js';
import { precompute } from './precompute.js';
import { tagEntries, tagEntriesPlugin } from './tag-entries.js';

export const ROOT = dirname(import.meta.dirname);
export const CLASSIC_SCRIPT = 'gl-elements.min.js';

export const contentType = (name) => (name.endsWith('.wasm') ? 'application/wasm' : 'text/javascript');

export async function bundle({ entry, format = 'es', minify = true, external, input, output, plugins = [] }) {
  const [result] = await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    // Inside the development server, Vite would pick Lit's development build.
    resolve: { conditions: ['module', 'browser', 'production'] },
    plugins: [minifyTemplates(), inlineDecorators(), glslFiles(), decoderModules(), precompute(), ...plugins],
    build: {
      write: false,
      target: 'es2022',
      minify,
      lib: { entry, formats: [format], name: 'GlElements' },
      rolldownOptions: {
        ...input,
        external,
        output: { minify: minify || 'dce-only', ...output },
      },
    },
  });
  return new Map(result.output.map((file) => [file.fileName, file.code ?? file.source]));
}

function chunkName({ name, facadeModuleId, moduleIds }) {
  // auto.js works this name out from a `preset` attribute.
  if (facadeModuleId?.endsWith('.glsl')) return `preset-${name}`;
  return name === 'index' ? nameOf(facadeModuleId ?? moduleIds.at(-1)) : name;
}

/** For bundlers: `index.js`, `modules/auto.js`, and `tags/gl-NAME.js` for each tag. The package's dependencies stay imports. */
export function bundleModules(dependencies) {
  const tags = [...tagEntries().keys()].map((tag) => [`tags/${tag}`, `src/entries/${tag}.ts`]);
  return bundle({
    entry: {
      index: 'src/entries/index.ts',
      'modules/auto': 'src/entries/auto.ts',
      ...Object.fromEntries(tags),
    },
    minify: false,
    external: (id) => dependencies.some((name) => id === name || id.startsWith(`${name}/`)),
    plugins: [tagEntriesPlugin()],
    output: { entryFileNames: '[name].js', chunkFileNames: (chunk) => `modules/${chunkName(chunk)}.js` },
  });
}

/**
 * Modules that pages need together are put in one file, since many small files compress badly. A group also
 * takes what its modules import, unless an earlier group has it.
 */
const SHARED_FILES = [
  { name: 'core', test: /(entries.auto.core|dom.(shape|resource|list-attribute))\.ts$|gl-matrix.esm.mat3/ },
  { name: 'references', test: /core.dom.(fetch|follow-element)\.ts$/ },
  { name: 'vec3', test: /gl-matrix.esm.vec3\.js$/ },
  { name: 'gl-mesh', test: /features.shapes.gl-mesh\.ts$/ },
  { name: 'shape-box', test: /features.framing.(shape-box|padding)\.ts$/ },
  { name: 'styles', test: /core.dom.(adopt-styles|scene.displayed-paths|locale)\.ts$/ },
  { name: 'plot', test: /features.shapes.(plot|soft-edge)\.ts$/ },
  { name: 'capture', test: /features.capture.(draw-at|css-color)\.ts$/ },
  ...['glsl', 'camera', 'samplers', 'scales'].map((name) => ({
    name,
    test: new RegExp(`features.${name}.index\\.ts$`),
  })),
  {
    name: 'charts',
    test: /features.charts.(?!box-axes)|d3-(array|time)/,
    includeDependenciesRecursively: false,
  },
];

/**
 * For browsers: `auto.js`, and a folder of the files that it fetches. The folder is named after its contents, so
 * that a cache never mixes two builds.
 */
export async function bundleAuto() {
  const files = await bundle({
    entry: { auto: 'src/entries/auto.ts' },
    plugins: [featureFiles()],
    input: { preserveEntrySignatures: false },

    output: {
      entryFileNames: '[name].js',
      codeSplitting: { groups: SHARED_FILES },

      chunkFileNames: (chunk) => `auto-HASH/${chunkName(chunk)}.js`,
      comments: false,
    },
  });
  const hash = createHash('sha256')
    .update([...files.values()].join())
    .digest('hex')
    .slice(0, 8);
  return new Map(
    [...files].map((file) => file.map((text) => text.replaceAll('auto-HASH/', `auto-${hash}/`))),
  );
}

/** The classic script, and the modules that it loads on demand. These share no state with it. */
export async function bundleClassic() {
  const onDemand = {};
  const parts = {};
  const files = await bundle({
    entry: 'src/entries/index.ts',
    format: 'iife',
    plugins: [classicParts(parts), classicImports(onDemand)],
    output: { entryFileNames: CLASSIC_SCRIPT, comments: false },
  });
  // A second copy of the script does nothing, so `GlElements` always holds the registered classes.
  const script =
    '/*! gl-elements (MIT), with Lit (BSD-3-Clause) and gl-matrix (MIT): see THIRD-PARTY-LICENSES.txt */\n' +
    `globalThis.GlElements??=(glElementsUrl=>{${files.get(CLASSIC_SCRIPT).trim()};return GlElements})` +
    '(document.currentScript?.src||document.baseURI);\n';
  files.set(CLASSIC_SCRIPT, script);
  for (const [name, entry] of Object.entries(parts)) {
    const part = await bundle({ entry, format: 'iife', output: { entryFileNames: name, comments: false } });
    files.set(name, wrapPart(name, part.get(name)));
  }
  if (Object.keys(onDemand).length === 0) return files;
  const fileName = 'gl-elements-[name].js';
  const output = { entryFileNames: fileName, chunkFileNames: fileName };
  return new Map([...files, ...(await bundle({ entry: onDemand, output }))]);
}

/** All that a page can load from `dist/` without a bundler. */
export const bundleForBrowsers = async () => new Map([...(await bundleClassic()), ...(await bundleAuto())]);
