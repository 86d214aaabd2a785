// The export, the inspector and the recorder are often used in pages opened from disk, where browsers refuse to
// import a module. So beside the classic script each is one file that works as a module and as a script alike.
import { basename, dirname } from 'node:path';

const FEATURES = ['export', 'inspector', 'recording'];
const RARE_IMPORT = /\bimport\(\s*\/\* rare \*\/\s*'([^']+)'\s*\)/;

export const partName = (feature) => `gl-elements.${feature}.js`;

/** Runs in the classic script, from its own text. A served page imports, since Trusted Types forbid setting `src`. */
async function loadPart(name, scriptUrl) {
  const src = new URL(name, scriptUrl).href;
  const addScript = (onload, onerror) =>
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  try {
    if (!globalThis[name])
      await (origin.startsWith('http') ? import(/* @vite-ignore */ src) : new Promise(addScript));
  } catch {
    throw new Error(`cannot load ${src}; it must be beside the library's script`);
  }
  return globalThis[name];
}

/** Has those features load their parts with `loadPart`, and notes the parts' modules in `entries`, by file name. */
export function classicParts(entries) {
  return {
    name: 'classic-parts',
    enforce: 'pre',
    resolveId: (id) => (id === 'virtual:load-part' ? '\0load-part' : undefined),
    load: (id) => (id === '\0load-part' ? `export ${loadPart}` : undefined),
    async transform(code, id) {
      const feature = basename(dirname(id));
      const [call, specifier] = (FEATURES.includes(feature) && RARE_IMPORT.exec(code)) || [];
      if (!call) return;
      entries[partName(feature)] = (await this.resolve(specifier, id)).id;
      const replaced = code.replace(call, `loadPart('${partName(feature)}', glElementsUrl)`);
      return `${replaced}\nimport { loadPart } from 'virtual:load-part';`;
    },
  };
}

/** Makes a part's file of its bundle, which is an IIFE. */
export const wrapPart = (name, code) => `globalThis['${name}']=(()=>{${code.trim()};return GlElements})();\n`;
