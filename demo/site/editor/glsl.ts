import { completeFromList } from '@codemirror/autocomplete';
import { LanguageSupport, StreamLanguage } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';

const words = (text: string): string[] => text.trim().split(/\s+/);
const setOf = (list: string[]): Record<string, true> => Object.fromEntries(list.map((word) => [word, true]));

const KEYWORDS = words(`
  attribute varying uniform const in out inout layout flat smooth centroid invariant precision highp mediump
  lowp struct if else for while do switch case default break continue return discard`);

const TYPES = words(`
  void bool int uint float vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4
  mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3 sampler2D samplerCube sampler3D sampler2DArray isampler2D usampler2D`);

const FUNCTIONS = words(`
  radians degrees sin cos tan asin acos atan sinh cosh tanh pow exp log exp2 log2 sqrt inversesqrt abs sign
  floor ceil round trunc fract mod min max clamp mix step smoothstep isnan isinf length distance dot cross
  normalize reflect refract faceforward transpose determinant inverse lessThan greaterThan equal notEqual any
  all not texture texture2D textureCube textureLod textureGrad textureSize texelFetch dFdx dFdy fwidth`);

const VARIABLES = words(`
  gl_Position gl_PointSize gl_VertexID gl_InstanceID gl_FragCoord gl_FragColor gl_FragDepth gl_FrontFacing
  gl_PointCoord iResolution iTime iTimeDelta iFrame iMouse iDate iChannel0 iChannel1 iChannel2 iChannel3`);

const language = StreamLanguage.define(
  clike({
    name: 'glsl',
    keywords: setOf(KEYWORDS),
    types: setOf(TYPES),
    builtin: setOf([...FUNCTIONS, ...VARIABLES]),
    blockKeywords: setOf(words('if else for while do switch struct')),
    atoms: setOf(['true', 'false']),
    hooks: {
      '#': (stream: { skipToEnd(): void }): string => (stream.skipToEnd(), 'meta'),
    },
  }),
);

const completions = Object.entries({
  keyword: KEYWORDS,
  type: TYPES,
  function: FUNCTIONS,
  variable: VARIABLES,
});

/** GLSL ES 1.00 and 3.00. */
export const glsl = new LanguageSupport(
  language,
  language.data.of({
    autocomplete: completeFromList(
      completions.flatMap(([type, list]) => list.map((label) => ({ label, type }))),
    ),
  }),
);
