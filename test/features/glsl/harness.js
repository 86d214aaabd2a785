import { adaptShader } from '../../../src/features/glsl/adapt.ts';
import { inspectShader } from '../../../src/features/glsl/inspect.ts';
import { explainLog } from '../../../src/features/diagnostics/shader-log.ts';
import { readShaderText } from '../../../src/features/glsl/text.ts';

export const SIZE = 8;
export const VERTEX =
  'attribute vec2 p; varying vec2 uv; void main() { uv = p * .5 + .5; gl_Position = vec4(p, 0, 1); }';

function makeContext(type) {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
  const gl = canvas.getContext(type, { antialias: false, premultipliedAlpha: false });
  if (type === 'webgl') {
    for (const name of [
      'OES_standard_derivatives',
      'EXT_shader_texture_lod',
      'EXT_frag_depth',
      'WEBGL_draw_buffers',
    ]) {
      gl.getExtension(name);
    }
  }
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  for (let unit = 0; unit < 4; unit++) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    const texels = Uint8Array.from({ length: 16 }, (_, i) => (i * 67 + unit * 101) % 256);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 2, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    gl.generateMipmap(gl.TEXTURE_2D);
  }
  return gl;
}

const contexts = {};
export const context = (type) => (contexts[type] ??= makeContext(type));

/** Compiles, links and draws two shader texts. Every float uniform is 0.25; samplers count up from unit 0. */
function draw(gl, vertex, fragment) {
  const program = gl.createProgram();
  try {
    for (const [type, text] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, text.code);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      const log = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? null : gl.getShaderInfoLog(shader);
      gl.deleteShader(shader);
      if (log !== null) throw explainLog(log, text);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw explainLog(gl.getProgramInfoLog(program), fragment);
    gl.useProgram(program);
    const uniforms = [];
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type, size } = gl.getActiveUniform(program, i);
      const location = gl.getUniformLocation(program, name);
      uniforms.push(name);
      if (type === gl.FLOAT) gl.uniform1fv(location, Array(size).fill(0.25));
      if (type === gl.SAMPLER_2D) gl.uniform1iv(location, [...Array(size).keys()]);
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const pixels = new Uint8Array(SIZE * SIZE * 4);
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    if (gl.getError()) throw new Error('WebGL reported an error');
    return { pixels: [...pixels], uniforms };
  } finally {
    gl.deleteProgram(program);
  }
}

/** The untouched text in plain WebGL. */
export function drawPlain(fragment, vertex = VERTEX, type = 'webgl') {
  return draw(context(type), { code: vertex, lines: [] }, { code: fragment, lines: [] });
}

/** The adapted text in WebGL2, at the lowest version that suits both stages unless one is given. */
export function drawAdapted(fragment, { vertex = VERTEX, version, ...options } = {}) {
  const [v, f] = [vertex, fragment].map((text) => (typeof text === 'string' ? readShaderText(text) : text));
  version ??= Math.max(inspectShader(v, 'vertex').version, inspectShader(f, 'fragment').version);
  return draw(
    context('webgl2'),
    adaptShader(v, 'vertex', { version }),
    adaptShader(f, 'fragment', { version, ...options }),
  );
}

/** The error that a function throws or rejects with. */
export async function errorOf(action) {
  try {
    await action();
  } catch (error) {
    return error;
  }
  throw new Error('expected an error');
}

export const largestDifference = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i])));
