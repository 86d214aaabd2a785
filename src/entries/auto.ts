// Fetches the core, and each feature when the page first uses it.
import { Discovery } from './auto/discovery.js';
import { Loader } from './auto/loader.js';

// There is no page on a server, and a page that has another copy of the library needs no second one.
if (globalThis.document && !customElements.get('gl-scene')) {
  const loader: Loader = new Loader((root) => discovery.scan(root));
  const discovery = new Discovery(loader);
  discovery.scan(document);
}
