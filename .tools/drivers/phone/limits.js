// Runs in every page of the phone profile, before its own scripts. Chromium has no switch that lowers WebGL's
// limits, so this reports WebGL2's minimums, and answers a call that exceeds one as a driver does: the call
// has no effect, and raises an error. programs.js does the same for shaders.
const GL = WebGL2RenderingContext;
const { prototype } = GL;
const SIZE = 2048;
const LIMITS = {
  MAX_TEXTURE_SIZE: SIZE,
  MAX_CUBE_MAP_TEXTURE_SIZE: SIZE,
  MAX_RENDERBUFFER_SIZE: SIZE,
  MAX_VIEWPORT_DIMS: Int32Array.of(SIZE, SIZE),
  MAX_3D_TEXTURE_SIZE: 256,
  MAX_ARRAY_TEXTURE_LAYERS: 256,
  MAX_TEXTURE_IMAGE_UNITS: 16,
  MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
  MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
  MAX_VERTEX_ATTRIBS: 16,
  MAX_VARYING_VECTORS: 15,
  MAX_VARYING_COMPONENTS: 60,
  MAX_VERTEX_OUTPUT_COMPONENTS: 64,
  MAX_FRAGMENT_INPUT_COMPONENTS: 60,
  MAX_VERTEX_UNIFORM_VECTORS: 256,
  MAX_VERTEX_UNIFORM_COMPONENTS: 1024,
  MAX_FRAGMENT_UNIFORM_VECTORS: 224,
  MAX_FRAGMENT_UNIFORM_COMPONENTS: 896,
  MAX_UNIFORM_BLOCK_SIZE: 16384,
  MAX_UNIFORM_BUFFER_BINDINGS: 24,
  MAX_DRAW_BUFFERS: 4,
  MAX_COLOR_ATTACHMENTS: 4,
  MAX_SAMPLES: 4,
  // The standard asks only for 1, but GPUs in use reach about this size.
  ALIASED_POINT_SIZE_RANGE: Float32Array.of(1, 64),
};
// An extension that nobody can ask for stays off in the browser's own WebGL. The exception is
// EXT_float_blend, which EXT_color_buffer_float turns on, so `blendsFloats` enforces its absence.
const MISSING = /^(EXT_float_blend|OES_texture_float_linear|KHR_parallel_shader_compile)$/i;

// Calls made through these are hidden from tests that watch the prototype.
const methods = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(
  ([, { value }]) => typeof value === 'function',
);
const unwrapped = new WeakMap();
const unwrap = (gl) => {
  if (!unwrapped.has(gl))
    unwrapped.set(gl, Object.fromEntries(methods.map(([name, { value }]) => [name, value.bind(gl)])));
  return unwrapped.get(gl);
};

/** Replaces a method by `replacement(gl, ...args)`, where `gl` has the browser's own methods. */
const replace = (name, replacement) => {
  prototype[name] = function (...args) {
    return replacement(unwrap(this), ...args);
  };
};

/** Calls that do nothing but raise each error. */
const RAISE = {
  INVALID_ENUM: (gl) => gl.enable(0),
  INVALID_VALUE: (gl) => gl.lineWidth(-1),
  INVALID_OPERATION: (gl) => gl.endQuery(GL.TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN),
};

function refuse(names, error, isOver) {
  for (const name of names.split(' '))
    replace(name, (gl, ...args) => (isOver(args, gl) ? RAISE[error](gl) : gl[name](...args)));
}

const limitOf = new Map(Object.entries(LIMITS).map(([name, limit]) => [GL[name], limit]));
replace('getParameter', (gl, name) =>
  limitOf.has(name) && !gl.isContextLost() ? structuredClone(limitOf.get(name)) : gl.getParameter(name),
);
replace('getExtension', (gl, name) => (MISSING.test(name) ? null : gl.getExtension(name)));
replace(
  'getSupportedExtensions',
  (gl) => gl.getSupportedExtensions()?.filter((name) => !MISSING.test(name)) ?? null,
);
replace('viewport', (gl, x, y, width, height) =>
  gl.viewport(x, y, Math.min(width, SIZE), Math.min(height, SIZE)),
);

const isTooLarge = (width, height, level = 0) => Math.max(width, height) > SIZE >> level;
const sizeOf = (source) => [
  source.naturalWidth ?? source.videoWidth ?? source.displayWidth ?? source.width,
  source.naturalHeight ?? source.videoHeight ?? source.displayHeight ?? source.height,
];
const isTooDeep = (target, width, height, depth) =>
  target === GL.TEXTURE_3D
    ? Math.max(width, height, depth) > LIMITS.MAX_3D_TEXTURE_SIZE
    : isTooLarge(width, height) || depth > LIMITS.MAX_ARRAY_TEXTURE_LAYERS;

refuse('texImage2D compressedTexImage2D', 'INVALID_VALUE', (args) =>
  isTooLarge(...(args.length === 6 ? sizeOf(args[5]) : args.slice(3, 5)), args[1]),
);
refuse('texStorage2D renderbufferStorageMultisample', 'INVALID_VALUE', (args) =>
  isTooLarge(args[3], args[4]),
);
refuse('copyTexImage2D', 'INVALID_VALUE', (args) => isTooLarge(args[5], args[6], args[1]));
refuse('renderbufferStorage', 'INVALID_VALUE', (args) => isTooLarge(args[2], args[3]));
refuse('texImage3D texStorage3D compressedTexImage3D', 'INVALID_VALUE', (args) =>
  isTooDeep(args[0], ...args.slice(3, 6)),
);
refuse(
  'activeTexture',
  'INVALID_ENUM',
  ([unit]) => unit >= GL.TEXTURE0 + LIMITS.MAX_COMBINED_TEXTURE_IMAGE_UNITS,
);
refuse('drawBuffers', 'INVALID_VALUE', ([buffers]) => buffers.length > LIMITS.MAX_DRAW_BUFFERS);
refuse(
  'framebufferTexture2D framebufferTextureLayer framebufferRenderbuffer',
  'INVALID_ENUM',
  ([, point]) =>
    point >= GL.COLOR_ATTACHMENT0 + LIMITS.MAX_COLOR_ATTACHMENTS && point <= GL.COLOR_ATTACHMENT15,
);
refuse(
  'bindBufferBase bindBufferRange',
  'INVALID_VALUE',
  ([target, index]) => target === GL.UNIFORM_BUFFER && index >= LIMITS.MAX_UNIFORM_BUFFER_BINDINGS,
);

function blendsFloats(_args, gl) {
  if (!gl.isEnabled(GL.BLEND) || !gl.getParameter(GL.DRAW_FRAMEBUFFER_BINDING)) return false;
  return [0, 1, 2, 3].some((index) => {
    const ask = (name) =>
      gl.getFramebufferAttachmentParameter(GL.DRAW_FRAMEBUFFER, GL.COLOR_ATTACHMENT0 + index, name);
    return (
      ask(GL.FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) !== GL.NONE &&
      gl.getParameter(GL.DRAW_BUFFER0 + index) !== GL.NONE &&
      ask(GL.FRAMEBUFFER_ATTACHMENT_RED_SIZE) === 32 &&
      ask(GL.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) === GL.FLOAT
    );
  });
}
refuse(
  'drawArrays drawElements drawRangeElements drawArraysInstanced drawElementsInstanced',
  'INVALID_OPERATION',
  blendsFloats,
);

/* global linkWithin */
replace('linkProgram', (gl, program) => linkWithin(LIMITS, gl, program));
