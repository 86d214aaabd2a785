// The phone profile must refuse what it says that it lacks, and nothing else.
import options from '/test-options.js';
import { afterTest, countPixels, createProgram, expect, paintCanvas, plainWebGl } from './index.js';

const VERTEX = 'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 200.0; }';
const FRAGMENT = 'void main() { color = vec4(1); }';

const link = (gl, { vertex = VERTEX, fragment = FRAGMENT } = {}) =>
  createProgram(
    gl,
    `#version 300 es\n${vertex}`,
    `#version 300 es\nprecision highp float; out vec4 color; ${fragment}`,
  );

function createContext() {
  const gl = document.createElement('canvas').getContext('webgl2');
  afterTest(() => gl.getExtension('WEBGL_lose_context').loseContext());
  return gl;
}

/** For each limit: its value, and something that uses `count` of it. */
const CALLS = {
  MAX_TEXTURE_SIZE: [
    2048,
    (gl, count) => {
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        paintCanvas(1, count, () => {}),
      );
    },
  ],
  MAX_ARRAY_TEXTURE_LAYERS: [
    256,
    (gl, count) => {
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, gl.createTexture());
      gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, 1, 1, count);
    },
  ],
  MAX_RENDERBUFFER_SIZE: [
    2048,
    (gl, count) => {
      gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, count, 1);
    },
  ],
  MAX_SAMPLES: [
    4,
    (gl, count) => {
      gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, count, gl.RGBA8, 1, 1);
    },
  ],
  MAX_VERTEX_ATTRIBS: [16, (gl, count) => gl.enableVertexAttribArray(count - 1)],
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: [32, (gl, count) => gl.activeTexture(gl.TEXTURE0 + count - 1)],
  MAX_DRAW_BUFFERS: [
    4,
    (gl, count) => {
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.drawBuffers(Array(count).fill(gl.NONE));
    },
  ],
};

const SHADERS = {
  MAX_VARYING_VECTORS: [
    15,
    (count) => ({
      vertex: `out vec4 v[${count}]; void main() { v[0] = gl_Position = vec4(1); }`,
      fragment: `in vec4 v[${count}]; void main() { color = v[0]; }`,
    }),
  ],
  MAX_VERTEX_UNIFORM_VECTORS: [
    256,
    (count) => ({ vertex: `uniform vec4 u[${count}]; void main() { gl_Position = u[gl_VertexID]; }` }),
  ],
  MAX_FRAGMENT_UNIFORM_VECTORS: [
    224,
    (count) => ({ fragment: `uniform vec4 u[${count}]; void main() { color = u[int(gl_FragCoord.x)]; }` }),
  ],
  MAX_TEXTURE_IMAGE_UNITS: [
    16,
    (count) => ({
      fragment: `uniform sampler2D s[${count}]; void main() { color = texture(s[0], vec2(0)); }`,
    }),
  ],
  MAX_UNIFORM_BLOCK_SIZE: [
    16384,
    (bytes) => ({
      fragment: `uniform B { vec4 u[${Math.ceil(bytes / 16)}]; }; void main() { color = u[0]; }`,
    }),
  ],
};

function describeProfile() {
  for (const [name, [limit, use]] of Object.entries(CALLS)) {
    it(`raises an error past ${name}`, () => {
      const gl = createContext();
      expect(gl.getParameter(gl[name])).to.equal(limit);
      use(gl, limit);
      expect(gl.getError()).to.equal(gl.NO_ERROR);
      use(gl, limit + 1);
      expect(gl.getError()).not.to.equal(gl.NO_ERROR);
    });
  }

  for (const [name, [limit, shaders]] of Object.entries(SHADERS)) {
    it(`does not link past ${name}`, () => {
      const gl = createContext();
      expect(gl.getParameter(gl[name])).to.equal(limit);
      link(gl, shaders(limit));
      expect(() => link(gl, shaders(limit + 1))).to.throw();
    });
  }

  it('clamps points', async () => {
    const draw = (gl) => {
      link(gl);
      gl.drawArrays(gl.POINTS, 0, 1);
    };
    expect(countPixels(await plainWebGl(draw, { version: 2, width: 100, height: 100 }))).to.equal(64 * 64);
  });

  it('blends half floats, and not floats', () => {
    const gl = createContext();
    gl.getExtension('EXT_color_buffer_float');
    expect(gl.getExtension('EXT_float_blend')).to.equal(null);
    link(gl);
    gl.enable(gl.BLEND);
    const results = [gl.RGBA16F, gl.RGBA32F].map((format) => {
      gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
      gl.renderbufferStorage(gl.RENDERBUFFER, format, 300, 150);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferRenderbuffer(
        gl.FRAMEBUFFER,
        gl.COLOR_ATTACHMENT0,
        gl.RENDERBUFFER,
        gl.getParameter(gl.RENDERBUFFER_BINDING),
      );
      gl.drawArrays(gl.POINTS, 0, 1);
      const pixel = new Float32Array(4);
      gl.readPixels(150, 75, 1, 1, gl.RGBA, gl.FLOAT, pixel);
      return [pixel[0], gl.getError()];
    });
    expect(results).to.eql([
      [1, gl.NO_ERROR],
      [0, gl.INVALID_OPERATION],
    ]);
  });

  it('reads a filtered float texture as black', () => {
    const gl = createContext();
    gl.getExtension('EXT_color_buffer_float');
    expect(gl.getExtension('OES_texture_float_linear')).to.equal(null);
    link(gl, { fragment: 'uniform sampler2D s; void main() { color = texture(s, vec2(0)); }' });
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 1, 1, 0, gl.RGBA, gl.FLOAT, Float32Array.of(1, 1, 1, 1));
    const reds = [gl.NEAREST, gl.LINEAR].map((filter) => {
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
      gl.drawArrays(gl.POINTS, 0, 1);
      const pixel = new Uint8Array(4);
      gl.readPixels(150, 75, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return pixel[0];
    });
    expect(reds).to.eql([255, 0]);
  });

  it('cannot compile in the background', () => {
    expect(createContext().getExtension('KHR_parallel_shader_compile')).to.equal(null);
  });
}

if (options.suite === 'phone') describe('the phone profile', describeProfile);
