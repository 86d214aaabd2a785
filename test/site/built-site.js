// The site as `npm run build:site` makes it, for tests that open its pages.
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { build } from 'vite';
import { ROOT } from '../../.tools/bundle.js';
import { makeOnce } from '../support/server/make-once.js';

const FOLDER = '/built-site/';

/** Returns the folder that holds the site. */
export const buildSite = (ownFolder) =>
  makeOnce(ownFolder, 'site', (outDir) =>
    build({ configFile: join(ROOT, 'vite.config.ts'), logLevel: 'error', build: { outDir } }),
  );

/** Builds the site when it is first asked for. */
export function builtSiteRoute() {
  let building;
  return async (context, next) => {
    if (!context.path.startsWith(FOLDER)) return next();
    const path = join(await (building ??= buildSite()), context.path.slice(FOLDER.length));
    const file = await readFile(path).catch(() => undefined);
    if (!file) return;
    context.type = extname(context.path);
    context.status = 200;
    // Written past Koa, so that the runner's plugins leave scripts and pages as they are.
    context.respond = false;
    context.res.end(file);
  };
}
