// Holds programs to the phone profile's limits. The browser's own linker does the counting: a program is
// linked first with padding that uses up all that the GPU has beyond the limits.

/** Gives a shader `declarations`, and `statements` that run after its `main`. */
const extend = (source, declarations, statements) =>
  `${source.replace(/^(\s*#\s*version.*)?/, '$1\n#define main phoneMain\n')}
#undef main
${declarations}
void main() { phoneMain(); ${statements} }`;

function pad(source, isVertex, spare, padsUniforms) {
  const isModern = /^\s*#\s*version\s+300/.test(source);
  const varying = isModern ? (isVertex ? 'out' : 'in') : 'varying';
  const uniforms = padsUniforms ? spare(`MAX_${isVertex ? 'VERTEX' : 'FRAGMENT'}_UNIFORM_VECTORS`) : 1;
  const samplers = spare(isVertex ? 'MAX_VERTEX_TEXTURE_IMAGE_UNITS' : 'MAX_TEXTURE_IMAGE_UNITS');
  return extend(
    source,
    `${varying} highp vec4 phoneVaryings[${spare('MAX_VARYING_VECTORS')}];
     uniform highp vec4 phoneUniforms${+isVertex}[${uniforms}];
     uniform sampler2D phoneSamplers${+isVertex}[${samplers}];`,
    `highp vec4 phoneSum = phoneUniforms${+isVertex}[0] +
       ${isModern ? 'textureProj' : 'texture2DProj'}(phoneSamplers${+isVertex}[0], vec3(1));
     ${isVertex ? 'phoneVaryings[0] = phoneSum;' : 'if (phoneSum == phoneVaryings[0]) discard;'}`,
  );
}

/** Links `program` as if its shaders' sources were `edit(source, isVertex)`. */
function linkEdited(gl, program, edit) {
  const swaps = gl.getAttachedShaders(program).map((shader) => {
    const type = gl.getShaderParameter(shader, WebGL2RenderingContext.SHADER_TYPE);
    const edited = gl.createShader(type);
    gl.shaderSource(edited, edit(gl.getShaderSource(shader), type === WebGL2RenderingContext.VERTEX_SHADER));
    gl.compileShader(edited);
    gl.detachShader(program, shader);
    gl.attachShader(program, edited);
    return [shader, edited];
  });
  gl.linkProgram(program);
  for (const [shader, edited] of swaps) {
    gl.detachShader(program, edited);
    gl.deleteShader(edited);
    gl.attachShader(program, shader);
  }
}

/** An upper bound for both stages together, since no type takes more than four vectors. */
function mostUniformVectors(gl, program) {
  const length = gl.getProgramParameter(program, WebGL2RenderingContext.ACTIVE_UNIFORMS);
  return Array.from({ length }, (_, index) => gl.getActiveUniform(program, index))
    .filter(({ name }) => !name.startsWith('phone'))
    .reduce((sum, { size }) => sum + 4 * size, 0);
}

/* exported linkWithin */
function linkWithin(limits, gl, program) {
  const GL = WebGL2RenderingContext;
  const isCompiled = (shader) => gl.getShaderParameter(shader, GL.COMPILE_STATUS);
  if (!gl.getAttachedShaders(program)?.every(isCompiled)) return gl.linkProgram(program);

  const spare = (name) => gl.getParameter(GL[name]) - limits[name];
  const linksPadded = (padsUniforms) => {
    linkEdited(gl, program, (source, isVertex) => pad(source, isVertex, spare, padsUniforms));
    return gl.getProgramParameter(program, GL.LINK_STATUS);
  };
  if (!linksPadded(false)) return;
  // Thousands of uniforms are slow to link, so only a program that may be past the limit gets them.
  if (mostUniformVectors(gl, program) > limits.MAX_FRAGMENT_UNIFORM_VECTORS && !linksPadded(true)) return;

  const blockSizes = Array.from(
    { length: gl.getProgramParameter(program, GL.ACTIVE_UNIFORM_BLOCKS) },
    (_, index) => gl.getActiveUniformBlockParameter(program, index, GL.UNIFORM_BLOCK_DATA_SIZE),
  );
  if (blockSizes.some((size) => size > limits.MAX_UNIFORM_BLOCK_SIZE))
    return linkEdited(gl, program, () => '#error A uniform block is too large');

  const clamp = `gl_PointSize = min(gl_PointSize, ${limits.ALIASED_POINT_SIZE_RANGE[1]}.0);`;
  linkEdited(gl, program, (source, isVertex) =>
    isVertex && source.includes('gl_PointSize') ? extend(source, '', clamp) : source,
  );
}
