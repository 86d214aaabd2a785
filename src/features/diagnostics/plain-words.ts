import { nearestName } from './nearest.js';
import type { ParsedShader } from '../glsl/parse.js';
import { authorName } from '../glsl/upgrade.js';
import { isName, type Token } from '../glsl/tokens.js';

/** GLSL's own names, as far as learners misspell them. */
const BUILT_IN_FUNCTIONS =
  `abs acos asin atan ceil clamp cos cross degrees distance dot exp floor fract length log
  max min mix mod normalize pow radians reflect refract sign sin smoothstep sqrt step tan texture2D textureCube
  texture texelFetch`.split(/\s+/);
const BUILT_IN_WORDS =
  `gl_FragColor gl_FragCoord gl_Position gl_PointSize gl_PointCoord gl_FrontFacing float int
  bool vec2 vec3 vec4 mat2 mat3 mat4 const return discard true false`.split(/\s+/);

const INT_AND_FLOAT = 'an int and a float do not mix, so write 1.0 for 1, or float(n) for n';

/** `a vec3` for `const 3-component vector of float`. */
function typeName(described: string): string {
  const [, columns, rows, shape, kind = 'float'] =
    /(?:(\d)(?:X(\d))?[- ](component|matrix).* )?(\w+)$/.exec(described) ?? [];
  const letter = kind === 'float' ? '' : kind[0];
  const matrix = `mat${columns}${rows === columns ? '' : `x${rows}`}`;
  const name = shape === 'matrix' ? matrix : shape ? `${letter}vec${columns}` : kind;
  return `${name[0] === 'i' ? 'an' : 'a'} ${name}`;
}

function suggest(name: string, { code, macros }: ParsedShader, builtIn: string[]): string {
  const own = [...code.filter(isName).map(({ text }) => authorName(text)), ...macros.keys()];
  const others = [...builtIn, ...own].filter((other) => other !== name && !other.startsWith('gle_'));
  const nearest = nearestName(name, new Set(others));
  return nearest ? `; did you mean ${nearest}?` : '';
}

function explainCall(name: string, shader: ParsedShader, line: readonly Token[]): string | undefined {
  const { code, functions } = shader;
  const first = code.find(({ text }) => text === name)!;
  if (functions.has(name) && line.includes(first)) return `${name} must be defined before it is called`;
  if (name === 'texture' && code.some(({ text }) => text === 'gl_FragColor'))
    return 'texture is called texture2D in GLSL 1.00';
  if (/^tex(ture|el)(2D|Cube|Proj|Lod|Grad|Offset|Fetch|Size)*$/.test(name)) return undefined;
  if (!functions.has(name) && !BUILT_IN_FUNCTIONS.includes(name))
    return `no function ${name} takes these arguments${suggest(name, shader, [...BUILT_IN_FUNCTIONS, ...BUILT_IN_WORDS])}`;
  const int = line.find(({ text }) => /^\d+$/.test(text))?.text;
  return `${name} does not take arguments of these types${int ? `; for a float, write ${int}.0 and not ${int}` : ''}`;
}

/** The commonest of the compiler's complaints in plain words. `line` has the tokens of the line at fault. */
export function inPlainWords(
  message: string,
  shader: ParsedShader,
  line: readonly Token[],
): string | undefined {
  const [, word, cause = ''] = /^'(.+?)' : (.*)/.exec(message) ?? [];
  if (cause === 'undeclared identifier') {
    if (word === 'gl_FragColor' && shader.written === 300)
      return 'GLSL 3.00 has no gl_FragColor; declare an output, such as out vec4 color, and set that';
    return `${word} is not declared${suggest(word, shader, BUILT_IN_WORDS)}`;
  }
  if (cause.startsWith('no matching overloaded')) return explainCall(word, shader, line);
  if (cause.startsWith('not enough data')) return 'there are too few numbers for this vector or matrix';
  if (cause === 'too many arguments') return 'there are too many numbers for this vector or matrix';

  const types = /^(?:cannot convert from|wrong operand.* of type) '(.+?)' (?:to|and .* type) '(.+?)'/.exec(
    cause,
  );
  if (!types || /array|struct|\[/.test(cause)) return undefined;
  const [one, other] = types.slice(1).map(typeName);
  const mixed = [/int$/, /float$/].every((kind) => types.slice(1).some((type) => kind.test(type)));
  const fault = cause.startsWith('cannot')
    ? `this is ${one} where ${other} is needed`
    : `${word} cannot combine ${one} and ${other}`;
  return mixed ? `${fault}; ${INT_AND_FLOAT}` : fault;
}
