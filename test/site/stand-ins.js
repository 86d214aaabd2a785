// The files that examples in the docs name, made up by their extension.
import { readFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';

const CORNERS = Buffer.from(Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0).buffer);

/** One triangle. The loader tells glTF from GLB by the content, so this serves as both. */
export const GLTF = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] },
  ],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ byteLength: 36, uri: `data:application/octet-stream;base64,${CORNERS.toString('base64')}` }],
});

const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
  <path fill="teal" d="M0 0h8v8H0z" /><circle fill="gold" cx="4" cy="4" r="3" /></svg>`;

const STAND_INS = [
  [/png|jpe?g|webp|avif|gif|svg/, 'image/svg+xml', PICTURE],
  [/frag/, 'text/plain', 'void main() { gl_FragColor = vec4(fract(gl_FragCoord.xy / 50.0), 0.5, 1.0); }'],
  [/vert/, 'text/plain', 'attribute vec4 position; void main() { gl_Position = position; }'],
  [/glsl/, 'text/plain', 'float noise(vec2 p) { return fract(p.x * p.y); }'],
  [/gltf|glb/, 'model/gltf+json', GLTF],
  [/obj/, 'text/plain', 'v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3'],
  [/csv|txt|json/, 'text/plain', '[[-0.5, -0.5], [0.5, -0.5], [0, 0.5]]'],
];

/** Answers every request of a page: with `html` for the page itself, the library, or a stand-in. */
export async function supplyFiles(page, html, dist) {
  await page.setRequestInterception(true);
  page.on('request', async (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (/^(data|blob):/.test(protocol)) return request.continue();
    if (request.isNavigationRequest())
      return request.respond({ contentType: 'text/html; charset=utf-8', body: html });
    if (/gl-elements[^/]*\.js$/.test(pathname))
      return request.respond({
        contentType: 'text/javascript',
        body: await readFile(join(dist, basename(pathname))),
      });
    const [, contentType, body] = STAND_INS.find(([pattern]) => pattern.test(extname(pathname))) ?? [];
    return request.respond(
      body ? { contentType, body } : { status: pathname === '/favicon.ico' ? 204 : 404 },
    );
  });
}
