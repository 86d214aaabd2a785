// All that a test needs, but for the library itself: import '../../src/entries/index.js' for that.
export { expect } from '@open-wc/testing';
export * from './browser.js';
export { afterTest } from './cleanup.js';
export { itWith } from './drivers.js';
export * from './files.js';
export { expectError, expectWarning, takeConsole, takeErrors } from './messages.js';
export * from './mount.js';
export { frames, liveContexts, until, watchFrameRequests, watchGl } from './observe.js';
export * from './pictures.js';
export * from './webgl.js';
