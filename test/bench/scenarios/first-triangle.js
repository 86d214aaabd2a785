import { SIDE, TRIANGLE } from '../kit/data.js';
import { aframeSceneTag, aframeTriangle, sceneTag } from '../kit/tags.js';

const plainPage = () => `<canvas width="${SIDE}" height="${SIDE}"></canvas><script>
      const gl = document.querySelector('canvas').getContext('webgl2');
      const program = gl.createProgram();
      for (const [type, source] of [
        [gl.VERTEX_SHADER, 'attribute vec4 position; void main() { gl_Position = position; }'],
        [gl.FRAGMENT_SHADER, 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }'],
      ]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([${TRIANGLE}]), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
      gl.clearColor(0, 0, 0, 1);
      // Nothing can show before the page's first frame, so that is when it counts.
      requestAnimationFrame(() => {
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
      });
    </script>`;

export default {
  title: 'Navigation to the first triangle',
  // Each contender gives the body of a page, and `mount` is counted from the start of navigation.
  isPage: true,
  // Each keeps its default, antialiasing on: shader-doodle has no other setting.
  antialias: true,
  // It also draws its triangle in the fragment shader, with hard edges.
  picture: { levels: 8, share: 0.006 },
  loads: (rounds) => rounds,

  contenders: {
    'gl-elements': () => sceneTag('<gl-triangle color="#ff0000"></gl-triangle>'),

    aframe: () => aframeSceneTag(aframeTriangle({ x: 0, y: 0, size: 1, css: '#ff0000' })),

    'shader-doodle':
      () => `<shader-doodle width="${SIDE}" height="${SIDE}"><script type="x-shader/x-fragment">
      void main() {
        vec2 p = 2.0 * gl_FragCoord.xy / u_resolution - 1.0;
        gl_FragColor = vec4(p.y > -0.5 && p.y < 0.5 - 2.0 * abs(p.x), 0.0, 0.0, 1.0);
      }
    </script></shader-doodle>`,

    // Plain WebGL on a page that loads our script and never uses it: the least that any use of it could take.
    'gl-elements-unused': plainPage,

    webgl: plainPage,
  },
};
