import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { preprocess, type Preprocessed } from './preprocess.js';
import { directiveOf, has, isName, tokenize, type Token } from './tokens.js';

/** One of the names that a global statement declares. */
export interface Variable {
  name: Token;
  /** The words before the statement's first name: qualifiers, then the type. */
  prefix: Token[];
  /** The same with what is in brackets, such as a layout. */
  head: Token[];
  /** The tokens after the name: an array size, an initialiser, and last the comma or semicolon. */
  suffix: Token[];
}

export interface ParsedShader extends Preprocessed {
  /** Every token, by line, skipped blocks included. */
  lines: Token[][];
  /** The version that it is written in. */
  written: 100 | 300;
  variables: Variable[];
  /** The names of the author's functions. */
  functions: Set<string>;
}

/** Finds the global variables and functions, without looking into brackets. */
function readGlobals(code: readonly Token[]): Pick<ParsedShader, 'variables' | 'functions'> {
  const variables: Variable[] = [];
  const functions = new Set<string>();
  let depth = 0;
  let start = 0;
  let words: Token[] = [];
  let prefix: Token[] | undefined;
  let head: Token[] = [];
  let nameIndex = 0;
  let initialising = false;

  code.forEach((token, index) => {
    const { text } = token;
    const atTop = !depth;
    if ('([{'.includes(text)) depth++;
    if (')]}'.includes(text) && depth) depth--;
    if (!atTop) return;

    const previous = code[index - 1]?.text;
    const opensBody = text === '{' && previous === ')';
    if (opensBody) {
      functions.add(words.at(-1)?.text ?? '');
    } else if (text === '=') {
      initialising = true;
    } else if (text === ',' || text === ';') {
      const name = words.pop();
      if (!prefix) [prefix, head] = [words, code.slice(start, nameIndex)];
      // A prototype ends in a bracket, and the name of a structure or block is followed by one.
      if (name && prefix.length && /[,;=[]/.test(code[nameIndex + 1].text)) {
        variables.push({ name, prefix, head, suffix: code.slice(nameIndex + 1, index + 1) });
      }
      words = [];
      initialising = false;
    } else if (isName(token) && !initialising) {
      if (!words.length && !prefix) start = index;
      words.push(token);
      nameIndex = index;
    }
    if (opensBody || text === ';') [words, prefix] = [[], undefined];
  });
  return { variables, functions };
}

const cache = new WeakMap<ShaderCode, ParsedShader>();

/** Reads the outline of a shader, once for each text. It never throws: faults are the compiler's to report. */
export function parseShader(text: ShaderCode): ParsedShader {
  let shader = cache.get(text);
  if (!shader) {
    const lines = tokenize(text.code);
    // Desktop GLSL from 1.30 on is nearest to ES 3.00.
    const versions = lines.filter((line) => directiveOf(line) === 'version').map((line) => +line[2]?.text);
    const version = versions.some((number) => number >= 130) ? 300 : 100;
    const seen = preprocess(lines, version);
    const globals = readGlobals(seen.code);
    // Without #version, a global `in` or `out` can only mean 3.00.
    const modern = globals.variables.some(({ prefix }) => has(prefix, 'in') || has(prefix, 'out'));
    shader = { ...seen, ...globals, lines, written: modern ? 300 : version };
    cache.set(text, shader);
  }
  return shader;
}
