import type { Role } from '../scene/geometry.js';
import type { ShaderChunk } from '../scene/shader-chunk.js';
import { authoredShaders, type Declaration } from './hooks.js';
import type { ProgramOptions } from './program-options.js';
import { roleOf } from './roles.js';

type CodeField = 'vertexHeader' | 'deform' | 'vertexEnd' | 'fragmentHeader' | 'shade' | 'fragmentEnd';

export const codeOf = (chunks: readonly ShaderChunk[], field: CodeField): string =>
  chunks.flatMap((chunk) => chunk[field] ?? []).join('\n');

export const declare = (direction: 'in' | 'out', varying: string): string =>
  varying.replace(/^(flat )?/, `$1${direction} highp `) + ';\n';

/** What the built-in stages must pass between them. Software GL pays for each varying of each primitive. */
function passed(options: ProgramOptions, chunks: readonly ShaderChunk[]): { tint: boolean; uv: boolean } {
  const varies = options.colors || /\bcolor\b/.test(codeOf(chunks, 'deform') + codeOf(chunks, 'vertexEnd'));
  return {
    // A point has one colour, which is cheapest to read as a flat varying.
    tint: varies || options.batched || options.points,
    uv: options.maps > 0 || /\buv\b/.test(codeOf(chunks, 'shade') + codeOf(chunks, 'fragmentEnd')),
  };
}

const BATCHED_VALUES = /* glsl */ `
  mat4 model = transpose(mat4(gle_matrix(0), gle_matrix(1), gle_matrix(2), vec4(0, 0, 0, 1)));
  vec4 color = gle_shapeColor(0);`;

/** An author's name for a varying, as a program of this version spells it. */
const spelled = (name: string, modern: boolean): string =>
  modern ? authoredShaders.value!.upgradedName(name) : name;

const OUTPUTS: Partial<Record<Role, string>> = {
  position: 'model * position',
  color: 'color',
  uv: 'vec4(uv, 0, 1)',
  normal: 'vec4(gle_worldNormal(model, normal), 0)',
};

/** `wanted` are the inputs of the author's fragment shader, if there is one. */
export function builtInVertex(
  options: ProgramOptions,
  chunks: readonly ShaderChunk[],
  modern: boolean,
  wanted: readonly Declaration[] | undefined,
): string {
  let outputs = '';
  let declarations = '';
  const output = (type: string, name: string, value: string, flat?: boolean): void => {
    declarations += declare('out', `${flat ? 'flat ' : ''}${type} ${name}`);
    // Assigned in a function of its own, where no local variable can hide the author's name for it.
    declarations += `void gle_set${outputs.length}(${type} gle_value) { ${name} = gle_value; }\n`;
    outputs += `gle_set${outputs.length}(${type}(${value}));\n`;
  };
  for (const { name, type, flat } of wanted ?? []) {
    const outputName = spelled(name, modern);
    const value = chunks.find((chunk) => chunk.outputs?.[name])?.outputs![name] ?? OUTPUTS[roleOf(name)!];
    if (options.forwarded.includes(name)) {
      declarations += `in ${type} gle_forwarded${options.forwarded.indexOf(name)};\n`;
      output(type, outputName, `gle_forwarded${options.forwarded.indexOf(name)}`, flat);
    } else if (value && type.startsWith('vec')) output(type, outputName, value, flat);
  }
  if (!wanted) {
    const { tint, uv } = passed(options, chunks);
    if (tint) output('vec4', 'gle_tint', 'color', options.points);
    if (uv) output('vec2', 'gle_place', 'uv');
    // Not flat, though it could be: on Metal and Direct3D the browser has to emulate that.
    if (options.mapPerVertex) output('float', 'gle_map', 'gle_mapIndex');
  }
  return /* glsl */ `
in vec4 gle_position;
in vec4 gle_vertexColor;
in vec3 gle_normal;
in vec2 gle_uv;
in float gle_pointSize;
in float gle_mapIndex;
uniform mat4 gle_clip;
${options.batched ? '' : 'uniform mat4 gle_model; uniform vec4 gle_baseColor;'}
vec3 gle_worldNormal(mat4 model, vec3 normal) {
  vec3 x = model[0].xyz, y = model[1].xyz, z = model[2].xyz;
  vec3 turned = mat3(cross(y, z), cross(z, x), cross(x, y)) * normal;
  return normalize(dot(x, cross(y, z)) < 0. ? -turned : turned);
}
${codeOf(chunks, 'vertexHeader')}
${declarations}
void main() {
  vec4 position = gle_position;
  vec3 normal = ${options.normals ? 'gle_normal' : 'vec3(0, 0, 1)'};
  vec2 uv = ${options.uv ? 'gle_uv' : 'position.xy + .5'};
  float pointSize = ${options.points ? 'gle_pointSize' : '1.'};
  ${options.batched ? BATCHED_VALUES : 'mat4 model = gle_model; vec4 color = gle_baseColor;'}
  ${options.colors ? 'color *= gle_vertexColor;' : ''}
  ${codeOf(chunks, 'deform')}
#ifndef GLE_PLACES
  gl_Position = gle_clip * ${options.batched ? '(model * position)' : 'position'};
#endif
  ${options.points ? 'gl_PointSize = pointSize;' : ''}
  ${codeOf(chunks, 'vertexEnd')}
  ${outputs}
}`;
}

/** `given` are the outputs of the author's vertex shader, if there is one. */
export function builtInFragment(
  options: ProgramOptions,
  chunks: readonly ShaderChunk[],
  modern: boolean,
  given: readonly Declaration[] | undefined,
): string {
  const passes = given ? undefined : passed(options, chunks);
  let declarations = passes?.tint
    ? `${options.points ? 'flat ' : ''}in vec4 gle_tint;\n`
    : 'uniform vec4 gle_baseColor;\n';
  if (passes?.uv) declarations += 'in vec2 gle_place;\n';
  const input = (role: Role, fallback: string): string => {
    const varying = given!.find(({ name, type }) => roleOf(name) === role && type.startsWith('vec'));
    if (!varying) return fallback;
    const name = spelled(varying.name, modern);
    const padding = ['', ', 1', ', 0, 1'][4 - +varying.type[3]];
    declarations += declare('in', `${varying.flat ? 'flat ' : ''}${varying.type} ${name}`);
    declarations += `vec4 gle_read_${role}() { return vec4(${name}${padding}); }\n`;
    return `gle_read_${role}()`;
  };
  const sprite = options.points ? 'vec2(gl_PointCoord.x, 1. - gl_PointCoord.y)' : undefined;
  const tint = given
    ? `gle_baseColor * ${input('color', 'vec4(1)')}`
    : passes!.tint
      ? 'gle_tint'
      : 'gle_baseColor';
  const uv = given
    ? `${input('uv', sprite ?? 'vec2(0)')}.xy`
    : passes!.uv
      ? (!options.uv && sprite) || 'gle_place'
      : 'vec2(0)';
  if (options.mapPerVertex) declarations += 'in float gle_map;\n';

  let sampling = '';
  for (let map = 0; map < options.maps; map++) {
    declarations += `uniform sampler2D gle_map${map};\n`;
    if (options.mapPerVertex) sampling += `${map ? 'else ' : ''}if (abs(gle_map - ${map}.) < .5) `;
    sampling += `texel *= texture(gle_map${map}, uv);\n`;
  }
  if (options.maps && options.premultipliedMaps) sampling += 'texel.rgb /= max(texel.a, 1e-6);';
  return /* glsl */ `
${modern ? 'out vec4 gle_color;' : '#define gle_color gl_FragColor'}
${declarations}
${codeOf(chunks, 'fragmentHeader')}
void main() {
  vec4 tint = ${tint};
  vec2 uv = ${uv};
  vec4 texel = vec4(1);
  ${sampling}
  vec4 color = tint * texel;
  ${codeOf(chunks, 'shade')}
  ${options.alphaTest ? 'if (color.a < .004) discard;' : ''}
  gle_color = color;
  ${codeOf(chunks, 'fragmentEnd')}
}`;
}
