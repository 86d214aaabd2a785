// Bundles src/ in memory. Each function returns a map from file name to contents.
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { build } from 'vite';
import { dracoModule } from './draco-module.js';
import { minifyTemplates } from './minify-templates.js';

export const ROOT = dirname(import.meta.dirname);
export const CLASSIC_SCRIPT = 'gl-elements.min.js';

export const contentType = (name) => (name.endsWith('.wasm') ? 'application/wasm' : 'text/javascript');

export async function bundle({ entry, format = 'es', minify = true, external, output, plugins = [] }) {
  const [result] = await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    // Inside the development server, Vite would pick Lit's development build.
    resolve: { conditions: ['module', 'browser', 'production'] },
    plugins: [minifyTemplates(), dracoModule(), ...plugins],
    build: {
      write: false,
      target: 'es2022',
      minify,
      lib: { entry, formats: [format], name: 'GlElements' },
      // glTF Transform imports Node's modules in a class that nothing here uses.
      rolldownOptions: {
        external: (id) => id.startsWith('node:') || external?.(id),
        output: { minify: minify || 'dce-only', ...output },
      },
    },
  });
  return new Map(result.output.map((file) => [file.fileName, file.code ?? file.source]));
}

/** `index.js`, and `tags/gl-NAME.js` for each tag. The package's dependencies stay imports. */
export function bundleModules(dependencies) {
  const tags = readdirSync(join(ROOT, 'src/entries/tags')).filter((file) => file.startsWith('gl-'));
  const names = ['index', ...tags.map((file) => `tags/${basename(file, '.ts')}`)];
  return bundle({
    entry: Object.fromEntries(names.map((name) => [name, `src/entries/${name}.ts`])),
    minify: false,
    external: (id) => dependencies.some((name) => id === name || id.startsWith(`${name}/`)),
    output: { entryFileNames: '[name].js', chunkFileNames: 'chunks/[name].js' },
  });
}

/** Points each dynamic import at a file beside the classic script, and notes its source in `entries`. */
function importFromBeside(entries) {
  return {
    name: 'import-from-beside',
    transform(code, id) {
      if (!id.endsWith('.ts')) return;
      return code.replace(/\bimport\((['"])(\..+?)\.js\1\)/g, (_call, _quote, path) => {
        entries[basename(path)] = resolve(dirname(id), `${path}.ts`);
        // A relative import() fails in a script from another origin, so the URL is made whole.
        return `import(/* @vite-ignore */ new URL('gl-elements-${basename(path)}.js', glElementsUrl).href)`;
      });
    },
  };
}

/** The classic script, and the modules that it loads on demand. These share no state with it. */
export async function bundleClassic() {
  const onDemand = {};
  const files = await bundle({
    entry: 'src/entries/index.ts',
    format: 'iife',
    plugins: [importFromBeside(onDemand)],
    output: { entryFileNames: CLASSIC_SCRIPT, comments: false },
  });
  // A second copy of the script does nothing, so `GlElements` always holds the registered classes.
  const script =
    '/*! gl-elements (MIT), with Lit (BSD-3-Clause) and gl-matrix (MIT): see THIRD-PARTY-LICENSES.txt */\n' +
    `globalThis.GlElements??=(glElementsUrl=>{${files.get(CLASSIC_SCRIPT).trim()};return GlElements})` +
    '(document.currentScript?.src||document.baseURI);\n';
  files.set(CLASSIC_SCRIPT, script);
  if (Object.keys(onDemand).length === 0) return files;
  const fileName = 'gl-elements-[name].js';
  const output = { entryFileNames: fileName, chunkFileNames: fileName };
  return new Map([...files, ...(await bundle({ entry: onDemand, output }))]);
}
