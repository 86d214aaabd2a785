import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { BENCH } from './paths.js';

const TYPES = { '.js': 'text/javascript', '.png': 'image/png', '.wasm': 'application/wasm' };

/** Serves the benchmark's folder, and at `/` the page that was last given to `show`. */
export async function serve() {
  let html = '';
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(html);
    try {
      const body = await readFile(join(BENCH, pathname));
      response.writeHead(200, { 'content-type': TYPES[extname(pathname)] ?? 'application/octet-stream' });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return function show(page) {
    html = page;
    return `http://127.0.0.1:${server.address().port}/`;
  };
}
