// Lets the source import a `.glsl` file, as a module whose default export is the shader with its includes in place.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const ROOT = dirname(import.meta.dirname);
const PRESETS = join(ROOT, 'src/features/presets');

/** The library reads these names, or a shader's users set them. */
const PUBLIC_NAME = /^(u_\w+|main|uv|resolution|time|pixelRatio|mouse|hover)$/;
const DECLARED_NAME = /(?<=\b(?:float|int|bool|void|[iu]?vec\d|mat\d) +)\w+/g;
const DEFAULT = /(\/\/ = .*\n)/;

function readShader(path) {
  return readFileSync(path, 'utf8').replace(/^#include "(.+)"\n/gm, (_line, file) =>
    readShader(join(dirname(path), file)),
  );
}

/** Gives the shader's own variables and functions short names, in the order in which they are declared. */
function shortenNames(code) {
  const names = [...new Set(code.match(DECLARED_NAME))].filter((name) => !PUBLIC_NAME.test(name));
  const letters = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
  const short = new Map(names.map((name, at) => [name, letters[at % 52] + (Math.floor(at / 52) || '')]));
  // A word after a dot is a swizzle, and one after a digit or a hash is part of a number or a colour.
  return code.replace(/\/\/.*|(?<![.\w#])[a-z]\w*/gi, (word) => short.get(word) ?? word);
}

/** Of the comments, it keeps the defaults. It expects no directives, and one name in each declaration. */
function minify(code) {
  return shortenNames(code.replace(/\/\/(?! = ).*| in \S+\.\.\S+$/gm, ''))
    .split(DEFAULT)
    .map((part) =>
      DEFAULT.test(part)
        ? part.replace('// = ', '//=').replaceAll(', ', ',')
        : part
            .replace(/\s+/g, ' ')
            .replace(/ (?!\w)|(?<!\w) /g, '')
            .replace(/\b0\.0\b/g, '0.')
            .replace(/\b0(?=\.\d)|(?<=\d\.)0\b/g, ''),
    )
    .join('');
}

const toModule = (path) => `export default ${JSON.stringify(minify(readShader(path)))};`;

/** A plugin for both Vite and the test server. */
export const glslFiles = () => ({
  name: 'glsl-files',
  load: (id) => (id.endsWith('.glsl') ? toModule(id) : undefined),
  serve: ({ path }) =>
    /^\/src\/.*\.glsl$/.test(path) ? { body: toModule(join(ROOT, path)), type: 'js' } : undefined,
});

/** Each preset, with its shader as one readable file. The first comment describes it. */
export function listPresets() {
  return ['background', 'effect'].flatMap((kind) =>
    readdirSync(join(PRESETS, `${kind}s`)).map((file) => {
      const source = readShader(join(PRESETS, `${kind}s`, file));
      return { kind, name: basename(file, '.glsl'), description: /^\/\/ (.*)/.exec(source)[1], source };
    }),
  );
}

const PRESET_LIST = 'virtual:presets';

/** Gives the site that list as a module. */
export const presetList = () => ({
  name: 'preset-list',
  resolveId: (id) => (id === PRESET_LIST ? `\0${id}` : undefined),
  load: (id) => (id === `\0${PRESET_LIST}` ? `export default ${JSON.stringify(listPresets())}` : undefined),
});
