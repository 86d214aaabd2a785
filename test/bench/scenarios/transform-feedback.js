import { glScene } from '../kit/tags.js';
import { versus } from '../kit/targets.js';
import { attribute, context, program } from '../kit/webgl.js';

const COUNT = 50_000;

// Each particle closes in on a place that moves, so that it does not matter how many frames mounting took.
const VERTEX = `uniform float time; layout(location = 0) in vec2 place; out vec2 next;
  void main() {
    float id = float(gl_VertexID), angle = fract(id * 0.618) * 6.283 + time;
    next = mix(place, vec2(cos(angle), sin(angle)) * sqrt(id / ${COUNT}.0), 0.99);
    gl_Position = vec4(next, 0, 1);
    gl_PointSize = 1.0;
  }`;
const FRAGMENT = 'out vec4 result; void main() { result = vec4(1, 0.6, 0.2, 1); }';

export default {
  title: '50,000 particles moved by transform feedback',
  targets: [versus('frame', ['webgl'], 1.05)],
  contenders: {
    async 'gl-elements'() {
      await glScene(`<gl-mesh mode="points" count="${COUNT}" blend="none">
        <gl-attribute name="place" feedback="next"></gl-attribute>
        <script type="x-shader/x-vertex">#version 300 es\n${VERTEX}</script>
        <script type="x-shader/x-fragment">#version 300 es\n${FRAGMENT}</script>
      </gl-mesh>`);
    },

    webgl() {
      const gl = context();
      const linked = program(gl, VERTEX, FRAGMENT);
      gl.transformFeedbackVaryings(linked, ['next'], gl.SEPARATE_ATTRIBS);
      gl.linkProgram(linked);
      const location = gl.getUniformLocation(linked, 'time');
      const sets = [0, 1].map(() => {
        const vertexArray = gl.createVertexArray();
        gl.bindVertexArray(vertexArray);
        attribute(gl, 0, 2, new Float32Array(2 * COUNT), { usage: gl.DYNAMIC_COPY });
        return { vertexArray, buffer: gl.getParameter(gl.ARRAY_BUFFER_BINDING) };
      });
      gl.bindBuffer(gl.ARRAY_BUFFER, null);
      return (time) => {
        const [from, to] = sets.reverse();
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.uniform1f(location, time);
        gl.bindVertexArray(from.vertexArray);
        gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, to.buffer);
        gl.beginTransformFeedback(gl.POINTS);
        gl.drawArrays(gl.POINTS, 0, COUNT);
        gl.endTransformFeedback();
      };
    },
  },
};
