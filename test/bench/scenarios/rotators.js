/* global AFRAME */
import { RADIANS, scatter, TRIANGLE, wave } from '../kit/data.js';
import { oglTriangles } from '../kit/ogl.js';
import { aframeScene, aframeTriangle, each, glScene, glTriangle } from '../kit/tags.js';
import { aboutTenTimes, atMost, PROPERTY_TARGETS, versus } from '../kit/targets.js';
import { threeInstances, threeTriangles } from '../kit/three.js';
import { attribute, context, program } from '../kit/webgl.js';

/** One more shape, which a script moves, so that no path for scenes that only spin can serve. */
const MOVED = { ...scatter(1)[0], x: 0, y: 0, size: 0.2, speed: 0 };

const turnMeshes = (create) => (shapes) => {
  const { meshes, render } = create([...shapes, MOVED]);
  return (time) => {
    meshes.at(-1).position.x = wave(time);
    for (let i = 0; i < shapes.length; i++) meshes[i].rotation.z = shapes[i].speed * time * RADIANS;
    render();
  };
};

export default {
  title: '# triangles, each in its own rotator, and one moved by a script',
  size: 10_000,
  isShapes: true,
  data: scatter,
  targets: [
    ...PROPERTY_TARGETS,
    versus('frame', ['three', 'three-instanced', 'ogl'], 0.1),
    atMost('draws', 5),
    // The smallest object has 12 bytes, so this allows only a frame's fixed cost.
    atMost('allocatedEach', 1),
    aboutTenTimes('main'),
    aboutTenTimes('frame'),
    aboutTenTimes('mount'),
    aboutTenTimes('heap'),
  ],
  contenders: {
    async 'gl-elements'(shapes) {
      const rotator = ({ x, y, size, speed, css }) =>
        `<gl-rotator position="${x} ${y}" speed="${speed}"><gl-triangle scale="${size}" color="${css}"></gl-triangle></gl-rotator>`;
      const moved = (await glScene(each(shapes, rotator) + glTriangle(MOVED))).lastElementChild;
      return (time) => (moved.position = [wave(time), 0]);
    },

    three: turnMeshes(threeTriangles),

    'three-instanced'(shapes) {
      const { mesh, place, render } = threeInstances([...shapes, MOVED]);
      return (time) => {
        for (let i = 0; i < shapes.length; i++) place(i, shapes[i].x, shapes[i].speed * time * RADIANS);
        place(shapes.length, wave(time));
        mesh.instanceMatrix.needsUpdate = true;
        render();
      };
    },

    ogl: turnMeshes(oglTriangles),

    async aframe(shapes) {
      AFRAME.registerComponent('spin', {
        schema: { type: 'number' },
        tick(_, delta) {
          this.el.object3D.rotation.z += (this.data * RADIANS * delta) / 1000;
        },
      });
      const spinning = each(shapes, (shape) => aframeTriangle(shape, `spin="${shape.speed}"`));
      const scene = await aframeScene(spinning + aframeTriangle(MOVED, 'id="moved"'));
      const { position } = scene.querySelector('#moved').object3D;
      return (time) => (position.x = wave(time));
    },

    webgl(spinning) {
      const shapes = [...spinning, MOVED];
      const gl = context();
      program(
        gl,
        `layout(location = 0) in vec2 corner;
        layout(location = 1) in vec4 colorAndSize;
        layout(location = 2) in vec3 place;
        out vec3 color;
        void main() {
          float c = cos(place.z), s = sin(place.z);
          gl_Position = vec4(place.xy + mat2(c, s, -s, c) * corner * colorAndSize.w, 0, 1);
          color = colorAndSize.rgb;
        }`,
        'in vec3 color; out vec4 result; void main() { result = vec4(color, 1); }',
      );
      const places = new Float32Array(shapes.flatMap(({ x, y }) => [x, y, 0]));
      attribute(gl, 0, 2, new Float32Array(TRIANGLE));
      attribute(gl, 1, 4, new Float32Array(shapes.flatMap(({ rgb, size }) => [...rgb, size])), {
        divisor: 1,
      });
      attribute(gl, 2, 3, places, { divisor: 1, usage: gl.DYNAMIC_DRAW });
      return (time) => {
        for (let i = 0; i < shapes.length; i++) places[i * 3 + 2] = shapes[i].speed * time * RADIANS;
        places[spinning.length * 3] = wave(time);
        gl.bufferSubData(gl.ARRAY_BUFFER, 0, places);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, shapes.length);
      };
    },
  },
};
