// Real HTTP responses for tests: quick, slow, missing and cross-origin.

const newFolder = () => `${location.origin}/served/${crypto.randomUUID()}/`;

async function upload(url, body, { type, ...options }) {
  const headers = type ? { 'Content-Type': type } : {};
  await fetch(`${url}?${new URLSearchParams(options)}`, { method: 'PUT', body, headers });
}

/**
 * Serves text, bytes or a Blob under a new URL that ends in `name`. Options: `type`, `status`, `cors`,
 * `location` for a redirect, and `held`, which keeps every response back until `release(url)`.
 */
export async function serve(name, body, options = {}) {
  const url = newFolder() + name;
  await upload(url, body, options);
  return url;
}

/** Serves `{ 'a.glsl': text, 'lib/b.glsl': text }` from one new folder, and returns the folder's URL. */
export async function serveFolder(files) {
  const folder = newFolder();
  await Promise.all(Object.entries(files).map(([name, body]) => upload(folder + name, body, {})));
  return folder;
}

/** Lets a `held` response go. */
export async function release(url) {
  await fetch(`${url}?release=1`, { method: 'POST' });
}

/** How many times the server has been asked for `url`. */
export async function requestCount(url) {
  const response = await fetch(url, { method: 'POST' });
  return (await response.json()).requests;
}

/** A URL that answers 404. */
export const missingUrl = (name) => newFolder() + name;

/** A served URL under another origin: without CORS headers, unless it was served with `cors`. */
export const crossOrigin = (url) => url.replace('//localhost:', '//127.0.0.1:');
