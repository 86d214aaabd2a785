// gl-elements and A-Frame: scenes from markup.
import { SIDE } from './data.js';

export const AUTO_SCRIPT = '<script type="module" src="/.cache/built/gl-elements/auto.js"></script>';

export const sceneTag = (content, attributes = `width="${SIDE}" height="${SIDE}"`) =>
  `<gl-scene ${attributes} clear-color="black" pixel-ratio="1" antialias="${globalThis.ANTIALIAS}">${content}</gl-scene>`;

export async function glScene(content) {
  document.body.innerHTML = sceneTag(content);
  const scene = document.querySelector('gl-scene');
  await scene.renderComplete;
  return scene;
}

export const glTriangle = ({ x, y, size, css }, children = '') =>
  `<gl-triangle position="${x} ${y}" scale="${size}" color="${css}">${children}</gl-triangle>`;

/** The camera sees x and y from -1 to 1. What a flat scene does not need is turned off. */
export const aframeSceneTag = (content) =>
  `<a-scene embedded style="width: ${SIDE}px; height: ${SIDE}px" background="color: black"
      renderer="antialias: ${globalThis.ANTIALIAS}" light="defaultLightsEnabled: false"
      xr-mode-ui="enabled: false" loading-screen="enabled: false" device-orientation-permission-ui="enabled: false">
    <a-entity camera="fov: 90" position="0 0 1"></a-entity>${content}
  </a-scene>`;

export async function aframeScene(content) {
  document.body.innerHTML = aframeSceneTag(content);
  const scene = document.querySelector('a-scene');
  await new Promise((resolve) => scene.addEventListener('renderstart', resolve));
  await new Promise(requestAnimationFrame);
  return scene;
}

export const aframeMaterial = (css) => `shader: flat; depthTest: false; color: ${css}`;

export const aframeTriangle = ({ x, y, size, css }, attributes = '') =>
  `<a-entity geometry="primitive: triangle" material="${aframeMaterial(css)}" position="${x} ${y} 0" scale="${size} ${size} 1" ${attributes}></a-entity>`;

/** Markup for a list. The callback gets the item alone. */
export const each = (items, markup) => items.map((item) => markup(item)).join('');
