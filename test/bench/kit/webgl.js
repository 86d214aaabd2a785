// The least that hand-written WebGL needs.
import { SIDE } from './data.js';

export function context(size = { width: SIDE, height: SIDE }) {
  const canvas = Object.assign(document.createElement('canvas'), size);
  document.body.append(canvas);
  const gl = canvas.getContext('webgl2', { antialias: globalThis.ANTIALIAS, depth: false });
  gl.clearColor(0, 0, 0, 1);
  return gl;
}

/** Links and uses a GLSL ES 3.00 program. */
export function program(gl, vertex, fragment) {
  const linked = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(linked, shader);
  }
  gl.linkProgram(linked);
  if (!gl.getProgramParameter(linked, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(linked));
  gl.useProgram(linked);
  return linked;
}

/** Feeds an attribute from a new buffer, which stays bound. */
export function attribute(gl, location, size, data, { divisor = 0, usage = gl.STATIC_DRAW } = {}) {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, data, usage);
  gl.enableVertexAttribArray(location);
  gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
  gl.vertexAttribDivisor(location, divisor);
}

/** Returns a function that draws a `mainImage` shader over the whole target. */
export function shadertoy(gl, source) {
  const linked = program(
    gl,
    'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }',
    `uniform vec3 iResolution; uniform float iTime; uniform sampler2D iChannel0; out vec4 result;
    ${source}
    void main() { mainImage(result, gl_FragCoord.xy); }`,
  );
  gl.uniform3f(gl.getUniformLocation(linked, 'iResolution'), gl.canvas.width, gl.canvas.height, 1);
  const iTime = gl.getUniformLocation(linked, 'iTime');
  return (time) => {
    gl.useProgram(linked);
    gl.uniform1f(iTime, time);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}
