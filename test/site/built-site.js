// The site as `npm run build:site` makes it, for tests that open its pages in each browser.
import { extname, join } from 'node:path';
import { build } from 'vite';
import { ROOT } from '../../.tools/bundle.js';

const FOLDER = '/built-site/';

async function buildFiles() {
  const configFile = join(ROOT, 'vite.config.ts');
  const { output } = await build({ configFile, logLevel: 'error', build: { write: false } });
  return new Map(output.map(({ fileName, code, source }) => [fileName, Buffer.from(code ?? source)]));
}

/** Builds the site when it is first asked for. */
export function builtSiteRoute() {
  let building;
  return async (context, next) => {
    if (!context.path.startsWith(FOLDER)) return next();
    const file = (await (building ??= buildFiles())).get(context.path.slice(FOLDER.length));
    if (!file) return;
    context.type = extname(context.path);
    context.status = 200;
    // Written past Koa, so that the runner's plugins leave scripts and pages as they are.
    context.respond = false;
    context.res.end(file);
  };
}
