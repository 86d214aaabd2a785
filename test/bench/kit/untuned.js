import { RADIANS, scatter } from './data.js';
import { glScene } from './tags.js';
import { addMesh, flatStage } from './three.js';

/**
 * A scenario with no target, in which scattered shapes turn through a property. `tag(shape, i)` gives a
 * shape's tag name and further attributes; `prepare()` resolves with a function that gives its geometry and
 * material in three.js.
 */
export const turningShapes = ({ tag, prepare, ...scenario }) => ({
  ...scenario,
  size: 10_000,
  isShapes: true,
  isUntuned: true,
  data: scatter,
  contenders: {
    async 'gl-elements'(shapes) {
      const markup = shapes.map((shape, i) => {
        const [name, attributes] = tag(shape, i);
        return `<${name} position="${shape.x} ${shape.y}" scale="${shape.size}" ${attributes}></${name}>`;
      });
      const elements = [...(await glScene(markup.join(''))).children];
      return (time) => {
        for (let i = 0; i < shapes.length; i++) elements[i].rotation = shapes[i].speed * time;
      };
    },

    async three(shapes) {
      const { scene, render } = flatStage();
      const parts = await prepare();
      const meshes = shapes.map((shape, i) => addMesh(scene, shape, ...parts(shape, i)));
      return (time) => {
        for (let i = 0; i < shapes.length; i++) meshes[i].rotation.z = shapes[i].speed * time * RADIANS;
        render();
      };
    },
  },
});
