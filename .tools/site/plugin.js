import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../bundle.js';
import { readJson } from '../setup.js';
import { layOut } from './layout.js';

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
    config: () => ({
      // The docs and the fonts lie outside demo/.
      server: { fs: { allow: [ROOT, realpathSync(join(ROOT, 'node_modules'))] } },
      // Vite looks for dependencies before the layout has added its script.
      optimizeDeps: { entries: ['site/*.ts'] },
    }),
    resolveId: (id) => (id === TAGS ? `\0${TAGS}` : undefined),
    load: (id) => (id === `\0${TAGS}` ? `export default ${JSON.stringify(readTags())}` : undefined),
    transformIndexHtml: {
      order: 'pre',
      handler: (html, { path }) => (/^<!doctype/i.test(html) ? html : layOut(path.slice(1), html)),
    },
  };
}
