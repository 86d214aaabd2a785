import type { AdaptOptions, ShaderStage } from '../../core/render/hooks.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { inspectShader } from './inspect.js';
import { parseShader, type ParsedShader } from './parse.js';
import { WEBGL1_EXTENSION } from './preprocess.js';
import { joinShaderTexts, ShaderError } from './text.js';
import { applyEdits, directiveOf, erase, has, spell, type Edits } from './tokens.js';
import { upgradedName, upgradeToGlsl300 } from './upgrade.js';

const NOT_ASCII = /[^\t-~]/g;

function refuseTypesetCharacters(text: ShaderCode, { code, macroCode }: ParsedShader): void {
  const token = [...code, ...macroCode].find((token) => token.text > '~');
  if (!token) return;
  const point = token.text.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  throw new ShaderError(
    `the character ${token.text} (U+${point}) is not allowed in GLSL code: type its plain form`,
    text.lines[token.row],
  );
}

/** Erases what WebGL2 refuses in directives, and returns the `#extension` lines, which must come first. */
function tidyDirectives(text: ShaderCode, shader: ParsedShader, edits: Edits): ShaderCode[] {
  for (const line of shader.lines) {
    const directive = directiveOf(line);
    // The author's #line would put the compiler's messages on the wrong lines.
    if (directive === 'version' || directive === 'line') erase(line, edits);
    if (directive === 'endif' || directive === 'else') erase(line.slice(2), edits);
  }
  return shader.directives.flatMap((line) => {
    if (directiveOf(line) !== 'extension') return [];
    erase(line, edits);
    return WEBGL1_EXTENSION.test(line[2].text) ? [] : { code: spell(line), lines: [text.lines[line[0].row]] };
  });
}

function namesOutput({ variables, code, macroCode }: ParsedShader): boolean {
  const declared = variables.filter(({ prefix }) => has(prefix, 'out')).map(({ name }) => name);
  const names = new Set(['gl_FragColor', 'gl_FragData', ...declared.map(({ text }) => text)]);
  return [...code, ...macroCode].filter(({ text }) => names.has(text)).length > declared.length;
}

/** Finds the colour output, and declares it where the author's text does not. */
function colorOutput(
  shader: ParsedShader,
  version: number,
  edits: Edits,
): { color: string; declaration?: string; copy?: string } {
  const declaration = 'layout(location=0) out vec4 gle_FragColor;';
  if (shader.written === 100) {
    const indexed = has(shader.code, 'gl_FragData') || has(shader.macroCode, 'gl_FragData');
    if (version === 100) return { color: indexed ? 'gl_FragData[0]' : 'gl_FragColor' };
    return indexed
      ? { color: 'gle_FragData[0]', declaration: 'out vec4 gle_FragData[gl_MaxDrawBuffers];' }
      : { color: 'gle_FragColor', declaration };
  }
  const output = shader.variables.find(
    ({ prefix, head }) => has(prefix, 'out') && !/= [1-9]/.test(spell(head)),
  );
  if (!output) return { color: 'gle_FragColor', declaration };
  const { name, prefix, head, suffix } = output;
  const color = name.text + (has([...head, ...suffix], '[') ? '[0]' : '');
  if (has(prefix, 'vec4')) return { color };
  // An output of another type becomes a plain variable, copied to a vec4.
  erase(head.slice(0, head.findIndex((token) => token.text === 'out') + 1), edits);
  return { color: 'gle_FragColor', declaration, copy: `gle_FragColor=vec4(${color},vec3(1));` };
}

/** Turns an author's shader into text that WebGL2 compiles as the given version. */
export function adaptShader(text: ShaderCode, stage: ShaderStage, options: AdaptOptions): ShaderCode {
  const { version, header = '' } = options;
  const shader = parseShader(text);
  // WebGL2 refuses to draw with a fragment shader that has no output, as one that is being typed may not.
  const after =
    (stage === 'fragment' && !namesOutput(shader) ? 'gle_color=vec4(0);' : '') + (options.after ?? '');
  refuseTypesetCharacters(text, shader);

  const edits: Edits = new Map();
  const extensions = tidyDirectives(text, shader, edits);
  const raising = version > shader.written;
  const { declarations, before } = raising
    ? upgradeToGlsl300(shader, stage, edits)
    : { declarations: [], before: '' };
  const output = stage === 'fragment' && (raising || after) ? colorOutput(shader, version, edits) : undefined;
  const { color = '', declaration = '', copy = '' } = output ?? {};
  const main = before || after ? `void main(){${before}gle_main();${copy}\n${after}\n}` : '';

  const words = new Map<string, string>();
  if (main) words.set('main', 'gle_main');
  if (raising) words.set('__VERSION__', '100');
  // The other stage may have been raised, and its varyings renamed.
  if (version === 300) {
    for (const { name } of inspectShader(text, stage).varyings) words.set(name, upgradedName(name));
  }
  for (const token of shader.lines.flat()) {
    // WebGL2 does not define the macros of WebGL 1's extensions. GL_ES has the value that they would.
    const word = shader.written < 300 && WEBGL1_EXTENSION.test(token.text) ? 'GL_ES' : words.get(token.text);
    if (word && !edits.has(token)) edits.set(token, word);
  }
  // What is left outside ASCII is in comments or skipped blocks.
  const code = applyEdits(text.code, edits).replace(NOT_ASCII, '?');

  const samplers =
    version === 300 ? (header + code).match(/\b[iu]?sampler(2DArray|[23]D|Cube)(Shadow)?\b/g) : [];
  const types = new Set(['float', 'int', 'sampler2D', 'samplerCube', ...(samplers ?? [])]);
  const ending = main.replace(/\bgle_color\b/g, color);
  const undefines = [...new Set(ending.match(/\w+/g))].filter((word) => shader.macros.has(word));

  return joinShaderTexts(
    version === 300 ? '#version 300 es' : '#version 100',
    ...extensions,
    [...types].map((type) => `precision highp ${type};`).join('') + declaration + declarations.join(''),
    header,
    { code, lines: text.lines },
    // The blank line takes the place of whatever a final backslash would swallow.
    ['', ...undefines.map((word) => `#undef ${word}`), ending].join('\n'),
  );
}
