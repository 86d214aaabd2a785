import type { ShaderStage } from '../../core/render/hooks.js';
import { evaluate } from './evaluate.js';
import type { ParsedShader, Variable } from './parse.js';
import { erase, has, isName, type Edits, type Token } from './tokens.js';

const RENAMED = 'gle_es1_';

/** Names that are free in GLSL ES 1.00, but keywords, reserved words or built-in functions in 3.00. */
const TAKEN =
  /^(layout|centroid|smooth|case|uint|uvec\d|mat\dx\d|coherent|restrict|readonly|writeonly|resource|atomic_uint|noperspective|patch|sample|subroutine|common|partition|active|filter|(?!sampler(2D|Cube)$)[iu]?(sampler|image)(\dD|Cube|Buffer)\w*|a?(sin|cos|tan)h|trunc|round(Even)?|modf|is(nan|inf)|\w+BitsTo\w+|(un)?pack\w+2x16|outerProduct|transpose|determinant|inverse|(texture|texelFetch)(Size|Proj|Lod|Grad|Offset)*)$/;

/**
 * Built-in functions that authors overload, which 3.00 forbids, by their parameters: G is float or any
 * vector of floats, and F is float.
 */
const OVERLOADED = {
  G: /^(abs|sign|floor|ceil|fract|sqrt|exp|log|a?(sin|cos|tan)|normalize)$/,
  GG: /^(min|max|mod|pow|atan|step|reflect)$/,
  GF: /^(min|max|mod)$/,
  FG: /^step$/,
  GGG: /^(clamp|mix|smoothstep)$/,
  GFF: /^clamp$/,
  GGF: /^mix$/,
  FFG: /^smoothstep$/,
};

/** What a variable of the author's is called in a 3.00 program. */
export const upgradedName = (name: string): string => (TAKEN.test(name) ? RENAMED + name : name);

/** What the author calls a name (or a path such as `lights[0].active`) of a compiled program. */
export const authorName = (name: string): string => name.replaceAll(RENAMED, '');

/** Under the new name of an overloaded function, passes the built-in signatures on to the built-in. */
function forwarders(name: string): string[] {
  return Object.entries(OVERLOADED).flatMap(([signature, names]) =>
    (names.test(name) ? ['float', 'vec2', 'vec3', 'vec4'] : []).map((type) => {
      const parameters = [...signature].map((kind, index) => `${kind === 'G' ? type : 'float'} p${index}`);
      const values = parameters.map((_, index) => `p${index}`);
      return `${type} ${RENAMED}${name}(${parameters}){return ${name}(${values});}`;
    }),
  );
}

/** Turns 1.00's words into 3.00's, and moves the author's names out of the way. Returns what to declare. */
function renameWords(
  { lines, code, functions }: ParsedShader,
  stage: ShaderStage,
  edits: Edits,
): Set<string> {
  const declarations = new Set([...functions].flatMap(forwarders));
  const own = new Set(
    [...functions].filter((name) => forwarders(name)[0] || /^(dFd[xy]|fwidth)$/.test(name)),
  );
  const words = new Map([
    ['attribute', 'in'],
    ['varying', stage === 'vertex' ? 'out' : 'in'],
    ['gl_FragColor', 'gle_FragColor'],
    ['gl_FragData', 'gle_FragData'],
    ['gl_FragDepthEXT', 'gl_FragDepth'],
    ['gl_MaxVaryingVectors', 'gl_MaxFragmentInputVectors'],
  ]);
  for (const token of lines.flat()) {
    const { text } = token;
    const lookup = text.replace(/^texture(?:2D|Cube)((?:Proj|Lod|Grad)*)(?:EXT)?$/, 'texture$1');
    const renamed = own.has(text) ? RENAMED + text : upgradedName(text);
    const word = words.get(text) ?? (lookup === text || functions.has(text) ? renamed : lookup);
    if (word !== text && !edits.has(token)) edits.set(token, word);
  }
  // Constants cannot call the author's functions, so there the name means the built-in.
  let constant = false;
  for (const token of code) {
    constant = token.text === 'const' || (constant && !';{'.includes(token.text));
    if (constant && own.has(token.text)) edits.delete(token);
  }
  return declarations;
}

/** Only 1.00 lets a global start from a uniform. Each such initialiser becomes a function, where it stands. */
function deferInitialisers({ variables }: ParsedShader, edits: Edits): string {
  const say = (token: Token): string => edits.get(token) ?? token.text;
  let calls = '';
  variables.forEach(({ name, prefix, suffix }, index) => {
    const varies = suffix.some((token) => isName(token) && !/^(vec|mat)\d$/.test(token.text));
    if (suffix[0].text !== '=' || has(prefix, 'const') || !varies) return;
    const end = suffix.at(-1)!;
    const call = `gle_init${index}()`;
    edits.set(suffix[0], `;void ${call}{${say(name)}=`);
    edits.set(end, `;}${end.text === ',' ? prefix.map(say).join(' ') : ''} `);
    calls += `${call};`;
  });
  return calls;
}

/** Only 1.00 lets a loop index an array of samplers. Such lookups go through a function that tries each. */
function unrollSamplerArrays({ variables, code }: ParsedShader, edits: Edits): void {
  const byName = new Map(variables.map((variable) => [variable.name.text, variable]));
  const indexed = new Set<Variable>();
  const brackets: unknown[] = [];
  code.forEach((token, index) => {
    if (token.text === ']' && brackets.pop()) edits.set(token, '');
    if (token.text !== '[') return;
    const [call, , name, , first] = code.slice(index - 3, index + 2);
    const array = isName(first) && /^texture(2D|Cube)$/.test(call.text) && byName.get(name.text);
    brackets.push(array);
    if (!array) return;
    indexed.add(array);
    erase([name, token], edits.set(call, `gle_from_${name.text}`));
  });
  for (const { name, prefix, suffix } of indexed) {
    const type = prefix.at(-1)!.text;
    const size = suffix.slice(1).flatMap((token) => byName.get(token.text)?.suffix.slice(1, -1) ?? token);
    // No GPU has more than 64 texture units for a stage.
    const cases = Array.from(
      { length: Math.min(evaluate(size), 64) },
      (_, i) => `if(i==${i})return texture(${upgradedName(name.text)}[${i}],p);`,
    );
    const signature = `vec4 gle_from_${name.text}(int i,highp vec${type === 'sampler2D' ? 2 : 3} p)`;
    const end = suffix.at(-1)!;
    edits.set(
      end,
      `;${signature}{${cases.join('')}return vec4(0);}${end.text === ',' ? `uniform ${type} ` : ''}`,
    );
  }
}

export interface Upgrade {
  /** Goes before the author's text. */
  declarations: string[];
  /** Statements to run before the author's `main`. */
  before: string;
}

/** Adds the edits that turn a GLSL ES 1.00 shader into 3.00 with the same meaning. */
export function upgradeToGlsl300(shader: ParsedShader, stage: ShaderStage, edits: Edits): Upgrade {
  const declarations = renameWords(shader, stage, edits);
  if (stage === 'fragment') {
    // In 3.00 only a vertex shader's outputs can be invariant.
    for (const { prefix, name, suffix } of shader.variables) {
      if (prefix[0].text === 'invariant')
        erase(prefix[1] ? [prefix[0]] : [prefix[0], name, ...suffix], edits);
    }
    for (const line of shader.directives) if (has(line, 'STDGL')) erase(line, edits);
  }
  unrollSamplerArrays(shader, edits);
  return { declarations: [...declarations], before: deferInitialisers(shader, edits) };
}
