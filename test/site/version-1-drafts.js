// Drafts like these are in people's browsers. They must open for good, so never change them.
export const VERSION_1_DRAFTS = {
  localStorage: {
    'gl-elements.draft.5f0c1d2e3a4b5c6d7e8f9a0b':
      '{"version":1,"modified":1767225600000,"markup":"<gl-scene alt=\\"Größe △\\">\\n  <gl-texture-quad src=\\"grün.svg\\" scale=\\"2\\"></gl-texture-quad>\\n</gl-scene>\\n","files":[{"name":"grün.svg","type":"image/svg+xml","key":"0a1b2c3d4e5f60718293a4b5"}]}',
    'gl-elements.draft.00112233445566778899aabb':
      '{"version":1,"modified":1767139200000,"markup":"<title>Older</title>","files":[]}',
    'gl-elements.draft.example:course/01-a-point.html#Markup':
      '{"version":1,"modified":1767312000000,"markup":"<gl-scene clear-color=\\"blue\\"></gl-scene>","files":[]}',
  },
  /** Each is an ArrayBuffer of this text, in the store `files` of the database `gl-elements`, at version 1. */
  files: {
    '0a1b2c3d4e5f60718293a4b5':
      '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path fill="lime" d="M0 0h8v8H0z"/></svg>',
  },
};

/** Stores them with the browser's own interfaces, as version 1 did. */
export async function storeVersion1() {
  Object.assign(localStorage, VERSION_1_DRAFTS.localStorage);
  const request = indexedDB.open('gl-elements', 1);
  request.onupgradeneeded = () => request.result.createObjectStore('files');
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction('files', 'readwrite');
  for (const [key, text] of Object.entries(VERSION_1_DRAFTS.files))
    transaction.objectStore('files').put(new TextEncoder().encode(text).buffer, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  request.result.close();
}
