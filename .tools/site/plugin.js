import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../bundle.js';
import { readJson } from '../setup.js';
import { layOut } from './layout.js';
import { DEMO_FOLDERS, sampleNames, SITE } from './pages.js';

const TAGS = 'virtual:tags';

/** What the editor needs of the manifest, which is a fraction of it. */
function readTags() {
  const attribute = ({ name, description, type }) => ({ name, description, type: type?.text ?? '' });
  return readJson(join(ROOT, 'custom-elements.json'))
    .modules.flatMap(({ declarations }) => declarations)
    .map(({ tagName, description, attributes = [], members = [], slots = [] }) => ({
      name: tagName,
      description,
      attributes: attributes.map(attribute),
      slots: slots.map(({ name }) => name).filter(Boolean),
      takesUniforms: members.some(({ name }) => name === 'uniforms'),
    }));
}

/** Puts the site's own pages, which have no doctype, in the shared layout. Demos are left as they are. */
export function site() {
  return {
    name: 'site',
    config: () => ({ define: { SAMPLE_NAMES: JSON.stringify(sampleNames()) } }),

    resolveId: (id) => (id === TAGS ? `\0${TAGS}` : undefined),
    load: (id) => (id === `\0${TAGS}` ? `export default ${JSON.stringify(readTags())}` : undefined),
    transformIndexHtml: {
      order: 'pre',
      handler: (html, { path }) => (/^<!doctype/i.test(html) ? html : layOut(path.slice(1), html)),
    },
    generateBundle() {
      for (const folder of DEMO_FOLDERS) {
        for (const name of readdirSync(join(SITE, folder))) {
          const file = readFileSync(join(SITE, folder, name));
          // In the built site dist/ is inside the root, not beside it.
          const source = name.endsWith('.html') ? String(file).replace('../../dist/', '../dist/') : file;
          this.emitFile({ type: 'asset', fileName: `${folder}/${name}`, source });
        }
      }
    },
  };
}
