import { afterTest } from './cleanup.js';

/** Puts markup at the page's top left until the test ends, and returns its container at once. */
export function insert(markup) {
  const container = document.createElement('div');
  container.innerHTML = markup;
  document.body.style.margin = '0';
  document.body.append(container);
  afterTest(() => container.remove());
  return container;
}

/** Inserts markup and waits until its scenes have drawn. Returns the first scene, or else the first element. */
export async function mount(markup) {
  const container = insert(markup);
  const scenes = [...container.querySelectorAll('gl-scene')];
  await Promise.all(scenes.map((scene) => scene.renderComplete));
  return scenes[0] ?? container.firstElementChild;
}

/**
 * Mounts `children` in a 64×64 scene with one pixel a CSS pixel, and no antialiasing or tone mapping.
 * `attributes` adds to those or overrides them, since the first of two equal attributes wins.
 */
export function mountScene(children, attributes = '') {
  return mount(
    `<gl-scene ${attributes} width="64" height="64" pixel-ratio="1" antialias="false" tone-mapping="none">${children}</gl-scene>`,
  );
}

/** Markup for a shape's shaders. Either may be left out. */
export function shaderTags({ vertex, fragment }) {
  return Object.entries({ vertex, fragment })
    .filter(([, source]) => source)
    .map(([stage, source]) => `<script slot="${stage}" type="x-shader/x-${stage}">${source}</script>`)
    .join('');
}
