// The source has three kinds of dynamic import. A plain one is a split for users' bundlers: the classic script holds
// it, and `auto.js` fetches it along with its feature. The classic script also holds one that is marked
// `import(/* lazy */ '…')`, but `auto.js` fetches it only when it is called. One marked `import(/* rare */ '…')`, such
// as a decoder, is always a file of its own.
import { basename, dirname, extname } from 'node:path';

const DYNAMIC_IMPORT = /\bimport\(\s*(?:\/\* (rare|lazy) \*\/\s*)?'([^']+)'\s*\)/g;

const isSource = (id) => id.endsWith('.ts') && !id.includes('node_modules');

/** A module's name, or for an `index` its folder's. */
export function nameOf(path) {
  const name = basename(path, extname(path));
  return name === 'index' ? basename(dirname(path)) : name;
}

/** Points rare imports at files beside the classic script, and notes their modules in `entries`. Others become static. */
export function classicImports(entries) {
  return {
    name: 'classic-imports',
    enforce: 'pre',
    async transform(code, id) {
      if (!isSource(id)) return;
      for (const [, mark, specifier] of code.matchAll(DYNAMIC_IMPORT))
        if (mark === 'rare') entries[nameOf(specifier)] = (await this.resolve(specifier, id)).id;
      let hoisted = '';
      code = code.replace(DYNAMIC_IMPORT, (_call, mark, specifier, at) => {
        // A relative import() fails in a script from another origin, so the URL is made whole.
        if (mark === 'rare')
          return `import(/* @vite-ignore */ new URL('gl-elements-${nameOf(specifier)}.js', glElementsUrl).href)`;
        hoisted += `\nimport * as inlined${at} from '${specifier}';`;
        return `Promise.resolve(inlined${at})`;
      });
      return code + hoisted;
    },
  };
}

/** Tells `auto.js` which files each feature consists of, by filling in `FILES_BY_FEATURE`. */
export function featureFiles() {
  const marked = new Set();
  return {
    name: 'feature-files',
    enforce: 'pre',
    async transform(code, id) {
      for (const [, mark, specifier] of isSource(id) ? code.matchAll(DYNAMIC_IMPORT) : [])
        if (mark) marked.add((await this.resolve(specifier, id)).id);
    },
    generateBundle(_options, chunks) {
      const entry = chunks['auto.js'];
      const table = {};
      for (const first of entry.dynamicImports) {
        const files = new Set([first]);
        for (const file of files) {
          const { imports, dynamicImports } = chunks[file];
          const wanted = dynamicImports.filter(
            (other) => chunks[other] && !chunks[other].moduleIds.some((id) => marked.has(id)),
          );
          for (const other of [...imports, ...wanted]) if (chunks[other]) files.add(other);
        }
        if (files.has('auto.js'))
          throw new Error(`${first} imports auto.js, which a page may load under another URL`);
        for (const id of chunks[first].moduleIds)
          if (this.getModuleInfo(id).dynamicImporters.length) table[nameOf(id)] = [...files];
      }
      // The core's files are fetched for every page.
      for (const [name, files] of Object.entries(table))
        if (name !== 'core') table[name] = files.filter((file) => !table.core.includes(file));
      // Each name is written once, and the table holds their numbers.
      const names = [...new Set(Object.values(table).flat())];
      const numbers = Object.entries(table).map(
        ([name, files]) =>
          `${/\W/.test(name) ? `"${name}"` : name}:[${files.map((file) => names.indexOf(file))}]`,
      );
      const stems = names.map((name) => basename(name, '.js')).join(' ');
      entry.code = `const FILES_BY_FEATURE={folder:"${dirname(names[0])}/",names:"${stems}",features:{${numbers}}};${entry.code}`;
    },
  };
}
