// Demo pages load `dist/gl-elements.min.js` by a relative path, so they also open straight from a checkout.
// This plugin gives the site that script from today's source, with no build step before it.
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { bundleForBrowsers, contentType, ROOT } from './bundle.js';
import { thirdPartyLicenses } from './licenses.js';

/** The scripts with their licences, and all of those again in a zip for visitors to download. */
async function siteFiles() {
  const files = new Map([...(await bundleForBrowsers()), ['THIRD-PARTY-LICENSES.txt', thirdPartyLicenses()]]);
  const entries = [...files].map(([name, contents]) => [`gl-elements/${name}`, Buffer.from(contents)]);
  return files.set('gl-elements.zip', zipSync(Object.fromEntries(entries)));
}

export function classicScript() {
  let bundling;
  const files = () => (bundling ??= siteFiles());
  return {
    name: 'classic-script',

    configureServer(server) {
      const source = join(ROOT, 'src');
      server.watcher.add(source).on('change', (path) => {
        if (!path.startsWith(source)) return;
        bundling = undefined;
        server.ws.send({ type: 'full-reload' });
      });
      server.middlewares.use('/dist', (request, response, next) => {
        const name = request.url.slice(1).split('?')[0];
        const headers = { 'Content-Type': contentType(name) };
        files().then(
          (all) => (all.has(name) ? response.writeHead(200, headers).end(all.get(name)) : next()),
          next,
        );
      });
    },

    async generateBundle() {
      for (const [name, source] of await files())
        this.emitFile({ type: 'asset', fileName: `dist/${name}`, source });
    },
  };
}
