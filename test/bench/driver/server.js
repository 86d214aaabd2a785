import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createSecureServer } from 'node:http2';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { BENCH, CERTIFICATE } from './paths.js';

const TYPES = { '.js': 'text/javascript', '.png': 'image/png', '.wasm': 'application/wasm' };

async function listen(server, protocol) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `${protocol}://127.0.0.1:${server.address().port}/`;
}

/**
 * Serves the benchmark's folder, and at `/` the page that was last given to `show`. With `hosted`, `show` returns
 * the address of a server that uses HTTP/2 and gzip, as public hosts do.
 */
export async function serve() {
  let html = '';
  const compressed = new Map();
  const respond = (gzip) => async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(html);
    const body = await readFile(join(BENCH, pathname)).catch(() => undefined);
    if (!body) return response.writeHead(404).end();
    response.setHeader('content-type', TYPES[extname(pathname)] ?? 'application/octet-stream');
    if (!gzip) return response.end(body);
    if (!compressed.has(pathname)) compressed.set(pathname, gzipSync(body, { level: 9 }));
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(compressed.get(pathname));
  };
  const pem = await readFile(CERTIFICATE);
  const plainUrl = await listen(createServer(respond(false)), 'http');
  const hostedUrl = await listen(createSecureServer({ key: pem, cert: pem }, respond(true)), 'https');
  return function show(page, hosted) {
    html = page;
    return hosted ? hostedUrl : plainUrl;
  };
}
