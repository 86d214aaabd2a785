import { randomness, SIDE, wave } from '../kit/data.js';
import { glScene } from '../kit/tags.js';
import { atMost, versus } from '../kit/targets.js';
import { attribute, context, program } from '../kit/webgl.js';

const pan = (time) => 0.2 * wave(time);

async function plot(vertices) {
  const scene = await glScene(
    '<gl-camera bounds="-1 -1 1 1"></gl-camera><gl-points size="2" shape="square" color="orange"></gl-points>',
  );
  const [camera, points] = scene.children;
  points.vertices = vertices;
  await scene.renderComplete;
  return { scene, update: (time) => (camera.bounds = [pan(time) - 1, -1, pan(time) + 1, 1]) };
}

export default {
  title: '# points from a Float32Array, panned',
  size: 1_000_000,
  /** A spiral galaxy, whose arms leave gaps for the picture check to see. */
  data(count) {
    const random = randomness();
    const vertices = new Float32Array(count * 2);
    for (let i = 0; i < count; i++) {
      const radius = random(0, 0.75);
      const angle = radius * 9 + (i % 3) * 2.094 + random(-0.6, 0.6) * random(0, 1);
      vertices[i * 2] = radius * Math.cos(angle);
      vertices[i * 2 + 1] = radius * Math.sin(angle);
    }
    return vertices;
  },
  // A round is a single frame, and the target is close.
  rounds: (rounds) => 3 * rounds,
  picture: { levels: 8, share: 0.01 },
  targets: [
    versus('frame', ['webgl'], 1.1),
    atMost('uploaded', 0),
    // A frame with a pick in it may cost two frames. The view changes, so no pick can be reused.
    versus('frame', ['gl-elements'], 2, 'gl-elements-picking'),
  ],
  contenders: {
    'gl-elements': async (vertices) => (await plot(vertices)).update,

    async 'gl-elements-picking'(vertices) {
      const { scene, update } = await plot(vertices);
      return (time, frame) => {
        update(time);
        const hit = scene.pick((SIDE / 2) * (1 - pan(time)), SIDE / 2, { radius: 8 });
        if (frame === 1 && !hit) throw new Error("the pick missed the galaxy's centre");
      };
    },

    webgl(vertices) {
      const gl = context();
      const linked = program(
        gl,
        `layout(location = 0) in vec2 point;
        uniform float pan;
        void main() { gl_Position = vec4(point.x - pan, point.y, 0, 1); gl_PointSize = 2.0; }`,
        'out vec4 result; void main() { result = vec4(1, 0.647, 0, 1); }',
      );
      const location = gl.getUniformLocation(linked, 'pan');
      attribute(gl, 0, 2, vertices);
      return (time) => {
        gl.uniform1f(location, pan(time));
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.drawArrays(gl.POINTS, 0, vertices.length / 2);
      };
    },
  },
};
