import { insert, readPixels, serve } from '../support/index.js';

export const SCRIPTS = {
  'auto.js': '<script type="module" src="/dist/auto.js"></script>',
  'the classic script': '<script src="/dist/gl-elements.min.js"></script>',
};

export const scene = (children) =>
  `<gl-scene width="64" height="64" pixel-ratio="1" antialias="false" paused time="1" style="--ink: teal">${children}</gl-scene>`;

/** Opens a page that has only one of those scripts. `features` lists those that `auto.js` has fetched. */
export async function openPage(markup, script = SCRIPTS['auto.js']) {
  const html = `<!doctype html><body style="margin: 0">${script}${markup}`;
  const frame = insert('<iframe style="border: 0"></iframe>').firstChild;
  frame.src = await serve('page.html', html, { type: 'text/html' });
  await new Promise((resolve) => (frame.onload = resolve));
  const { contentWindow: view, contentDocument: page } = frame;
  const messages = [];
  view.console.error = view.console.warn = (text) => messages.push(text);
  await view.customElements.whenDefined('gl-scene');
  const files = () => view.performance.getEntriesByType('resource').map(({ name }) => name);
  const features = () => files().flatMap((url) => /auto-\w+\/([\w-]+)\.js/.exec(url)?.[1] ?? []);
  return { frame, view, page, messages, features, scene: page.querySelector('gl-scene') };
}

export const pictureOf = async (scene) => readPixels(new Blob([await (await scene.toBlob()).arrayBuffer()]));
