// Reference pictures from plain WebGL, written without any of the library's code.
import { readPixels } from './pictures.js';

export function createProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return program;
}

/** Shorthand for the steps that every WebGL lesson repeats. Each acts on the program in use. */
function steps(gl) {
  const current = () => gl.getParameter(gl.CURRENT_PROGRAM);
  const attribute = (name) => gl.getAttribLocation(current(), name);
  const uniform = (name) => gl.getUniformLocation(current(), name);
  return {
    attribute,
    uniform,
    program: (vertex, fragment) => createProgram(gl, vertex, fragment),

    /** Uploads floats, interleaved as `layout` says: `{ a_Position: 2, a_Color: 3 }`. */
    buffer(numbers, layout, usage = gl.STATIC_DRAW) {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), usage);
      const stride = Object.values(layout).reduce((sum, size) => sum + size);
      let offset = 0;
      for (const [name, size] of Object.entries(layout)) {
        gl.vertexAttribPointer(attribute(name), size, gl.FLOAT, false, stride * 4, offset * 4);
        gl.enableVertexAttribArray(attribute(name));
        offset += size;
      }
    },

    /** Uploads a picture or canvas for the sampler `name`. Other options are names of WebGL constants. */
    texture(name, source, options = {}) {
      const { unit = 0, flipY = true, format = 'RGBA', type = 'UNSIGNED_BYTE' } = options;
      const { wrapS = 'REPEAT', wrapT = 'REPEAT', minFilter = 'LINEAR', magFilter = 'LINEAR' } = options;
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flipY);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl[format], gl[format], gl[type], source);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl[wrapS]);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl[wrapT]);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl[minFilter]);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl[magFilter]);
      if (minFilter.includes('MIPMAP')) gl.generateMipmap(gl.TEXTURE_2D);
      gl.uniform1i(uniform(name), unit);
    },
  };
}

/**
 * Calls `draw(gl, { program, buffer, texture, attribute, uniform })` on a new, cleared WebGL 1 context (or
 * `version: 2`), and returns the picture. The defaults match `mountScene`.
 */
export async function plainWebGl(draw, options = {}) {
  const { width = 64, height = 64, version = 1, clearColor = [0, 0, 0, 0], ...attributes } = options;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const gl = canvas.getContext(version === 2 ? 'webgl2' : 'webgl', {
    antialias: false,
    preserveDrawingBuffer: true,
    ...attributes,
  });
  try {
    gl.clearColor(...clearColor);
    gl.clear(gl.COLOR_BUFFER_BIT);
    await draw(gl, steps(gl));
    const error = gl.getError();
    if (error) throw new Error(`The reference drawing raised WebGL error 0x${error.toString(16)}`);
    return await readPixels(canvas);
  } finally {
    // A page has only a few contexts, and the scenes under test need them.
    gl.getExtension('WEBGL_lose_context').loseContext();
  }
}
