// The Draco decoder and the Basis Universal transcoder are published as CommonJS, each with its WebAssembly in a file
// beside it. This joins each pair in one ES module, which browsers and users' bundlers load without any setting.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const DECODERS = {
  draco: {
    id: 'virtual:draco-decoder',
    title: 'Draco',
    script: 'draco3dgltf/draco_decoder_gltf_nodejs.js',
    wasm: 'draco3dgltf/draco_decoder_gltf.wasm',
    factory: 'DracoDecoderModule',
  },
  // Its makers publish no package, and three.js keeps a build up to date.
  basis: {
    id: 'virtual:basis-transcoder',
    title: 'Basis Universal',
    script: 'three/examples/jsm/libs/basis/basis_transcoder.js',
    wasm: 'three/examples/jsm/libs/basis/basis_transcoder.wasm',
    factory: 'BASIS',
  },
};

const read = (path, encoding) => readFileSync(join(import.meta.dirname, '../node_modules', path), encoding);

function sourceAt(path) {
  const { title, script, wasm, factory } = DECODERS[/^\/(\w+)-module\.js$/.exec(path)?.[1]] ?? {};
  if (!title) return undefined;
  // Its CommonJS exports and its use of Node's files would make bundlers warn.
  const code = read(script, 'utf8')
    .replace(/^(if \()?typeof exports[^]*/m, '')
    .replace(/require\("[\w:]+"\)/g, 'null');
  return `/*! ${title} (Apache-2.0) */
${code}
const wasm = '${read(wasm, 'base64')}';
export default () => {
  const text = atob(wasm);
  const wasmBinary = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return ${factory}({ wasmBinary });
};`;
}

function pathOf(id) {
  const name = Object.keys(DECODERS).find((each) => DECODERS[each].id === id);
  return name && `/${name}-module.js`;
}

/** A plugin for both Vite and the test server. */
export const decoderModules = () => ({
  name: 'decoder-modules',
  resolveId: pathOf,
  load: sourceAt,
  resolveImport: ({ source }) => pathOf(source),
  serve: ({ path }) => sourceAt(path),
});
