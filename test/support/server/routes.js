import { buffer } from 'node:stream/consumers';
import { bundleForBrowsers, contentType } from '../../../.tools/bundle.js';
import { DEMO_FOLDERS, listPages } from '../../../.tools/site/pages.js';

/** For tests that open the demo pages: their list, and the scripts in dist/ as built from today's source. */
export function demoRoutes() {
  let bundling;
  return async (context, next) => {
    if (context.path === '/demo-pages.json') {
      context.body = DEMO_FOLDERS.flatMap(listPages).map(({ path }) => path);
      return;
    }
    if (!context.path.startsWith('/dist/')) return next();
    const file = (await (bundling ??= bundleForBrowsers())).get(context.path.slice('/dist/'.length));
    if (!file) return;
    context.respond = false;
    context.res.writeHead(200, { 'Content-Type': contentType(context.path) }).end(file);
  };
}

/** The Node half of ../files.js: serves what tests upload, at once or when they release it. */
export function testRoutes() {
  const files = new Map();

  async function store(context) {
    const { held, cors, location, status = 200 } = context.query;
    const file = { type: context.get('content-type'), cors, location, status: Number(status), requests: 0 };
    file.body = await buffer(context.req);
    if (held) file.released = new Promise((resolve) => (file.release = resolve));
    files.set(context.path, file);
    context.status = 204;
  }

  async function send(context, file) {
    file.requests++;
    await file.released;
    if (file.cors) context.set('Access-Control-Allow-Origin', '*');
    if (file.location) context.set('Location', file.location);
    context.status = file.status;
    // Written past Koa, so that the runner's plugins leave scripts and pages as they are.
    context.respond = false;
    if (file.type) context.set('Content-Type', file.type);
    context.set('Cache-Control', 'no-store');
    context.res.end(file.body);
  }

  return async (context, next) => {
    if (!context.path.startsWith('/served/')) return next();
    if (context.method === 'PUT') return store(context);
    const file = files.get(context.path);
    if (!file) return send(context, { status: 404, body: 'Not found' });
    if (context.method !== 'POST') return send(context, file);
    if (context.query.release) file.release();
    context.body = { requests: file.requests };
  };
}
