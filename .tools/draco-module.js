// Draco's decoder is published as CommonJS, with its WebAssembly in a file beside it. This joins the two
// in one ES module, which browsers and users' bundlers load without any setting.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const ID = 'virtual:draco-decoder';
const PATH = '/draco-decoder.js';

function source() {
  const read = (file, encoding) =>
    readFileSync(createRequire(import.meta.url).resolve(`draco3dgltf/${file}`), encoding);
  // Its CommonJS exports and its use of Node's files would make bundlers warn.
  const script = read('draco_decoder_gltf_nodejs.js', 'utf8')
    .replace(/^typeof exports.*$/m, '')
    .replace('require("node:fs")', 'null');
  return `/*! Draco (Apache-2.0) */
${script}
const wasm = '${read('draco_decoder_gltf.wasm', 'base64')}';
export default () => DracoDecoderModule({ wasmBinary: Uint8Array.from(atob(wasm), (c) => c.charCodeAt(0)) });`;
}

/** A plugin for both Vite and the test server. */
export const dracoModule = () => ({
  name: 'draco-module',
  resolveId: (id) => (id === ID ? PATH : undefined),
  load: (id) => (id === PATH ? source() : undefined),
  resolveImport: ({ source }) => (source === ID ? PATH : undefined),
  serve: ({ path }) => (path === PATH ? source() : undefined),
});
