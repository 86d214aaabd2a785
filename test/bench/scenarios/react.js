/* global React */
import { scatter, swayed } from '../kit/data.js';
import { aframeMaterial, aframeScene, glScene } from '../kit/tags.js';
import { TWICE_AFRAME } from '../kit/targets.js';

/** Renders a keyed list into `parent`, and again each frame. */
function renderInto(parent, shapes, element) {
  const root = React.createRoot(parent);
  function Shapes({ time }) {
    return shapes.map((shape, key) => element(shape, key, `${swayed(shape, time)} ${shape.y} 0`));
  }
  const render = (time) => React.flushSync(() => root.render(React.createElement(Shapes, { time })));
  render(0);
  return render;
}

export default {
  title: '# triangles, all moved through React',
  size: 10_000,
  isShapes: true,
  uses: ['react'],
  data: scatter,
  targets: TWICE_AFRAME,
  contenders: {
    async 'gl-elements'(shapes) {
      const scene = await glScene('<gl-group></gl-group>');
      const render = renderInto(scene.querySelector('gl-group'), shapes, ({ size, css }, key, position) =>
        React.createElement('gl-triangle', { key, position, scale: size, color: css }),
      );
      await scene.renderComplete;
      return render;
    },

    async aframe(shapes) {
      const scene = await aframeScene('<a-entity id="list"></a-entity>');
      const list = scene.querySelector('#list');
      const constants = shapes.map(({ size, css }) => [`${size} ${size} 1`, aframeMaterial(css)]);
      const render = renderInto(list, shapes, (_, key, position) => {
        const [scale, material] = constants[key];
        return React.createElement('a-entity', {
          key,
          position,
          scale,
          material,
          geometry: 'primitive: triangle',
        });
      });
      while (!list.lastChild.hasLoaded) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return render;
    },
  },
};
