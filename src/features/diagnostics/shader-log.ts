import type { AuthoredStages } from '../../core/render/authored.js';
import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { inspectShader } from '../glsl/inspect.js';
import { parseShader, type ParsedShader } from '../glsl/parse.js';
import { ShaderError } from '../glsl/text.js';
import { has, type Token } from '../glsl/tokens.js';
import { authorName } from '../glsl/upgrade.js';
import { nearestName } from './nearest.js';
import { inPlainWords } from './plain-words.js';
import { countOpen, findLoneBracket, findMissingSemicolon } from './punctuation.js';

/** `ERROR: 0:12: cause` from the browser's translator, or `0:12(5): error: cause` from a Mesa driver. */
const ERROR = /^(?:ERROR: -?\d+:(-?\d+|\?) ?|\d+:(\d+)\(\d+\): error): *(.*)/gm;

/** One error of a log. */
interface Entry {
  /** Counted from 0 in the compiled text. */
  row: number;
  cause: string;
}

function readLog(log: string): Entry[] {
  const entries = [...log.matchAll(ERROR)].map(([, line, driverLine, cause]) => ({
    row: (+(line ?? driverLine) || 0) - 1,
    cause,
  }));
  // The error after this one says which types they are.
  if (entries.length > 1 && entries[0].cause.endsWith('dimension mismatch')) entries.shift();
  return entries.length ? entries : [{ row: -1, cause: log }];
}

const inAuthorsWords = (cause: string): string =>
  authorName(cause)
    .replace(/\bgle_(?=Frag)/g, 'gl_')
    .replace(/\bgle_(main|filled)\b/g, 'main')
    .replace(/\bgle_photo\b/g, 'texture')
    .replace(/\bgle_cut\b/g, 'discard')
    .replace(/^'' : |\0/g, '')
    .trim();

function hasMain({ code, functions, macroCode }: ParsedShader): boolean {
  const main = has(code, 'gle_main') ? 'gle_main' : 'main';
  return functions.has(main) || has(macroCode, main);
}

function explainNoMain({ functions }: ParsedShader, own: Token[], { lines }: ShaderCode): ShaderError {
  if (!own.length) return new ShaderError('the shader is empty');
  for (const { text, row } of own.filter(({ text }) => functions.has(text))) {
    const meant = nearestName(text, ['main', 'mainImage', 'transition']);
    if (meant === text)
      return new ShaderError(`${text} takes the place of main only in <gl-shader>`, lines[row]);
    if (meant) return new ShaderError(`${text} must be spelled ${meant}`, lines[row]);
  }
  return new ShaderError('the shader has no main function');
}

/** The mistake behind a compiler's or linker's log, on the author's line. */
export function explainLog(log: string, compiled: ShaderCode): ShaderError {
  const { lines } = compiled;
  const shader = parseShader(compiled);
  const own = shader.unexpanded.filter(({ row }) => lines[row]);
  const entries = readLog(log);
  const syntax = entries.find(({ cause }) => /syntax error|EOF/.test(cause));
  // After a comment or an #if that never ends, the tokens are not what the author meant.
  const readable = !/comment|conditional/.test(log);

  // These come first, as they may have kept the shader from being given its dialect's inputs.
  const macrosBalance = [...shader.macros.values(), shader.macroCode].every((body) => !countOpen(body ?? []));
  const bracket = syntax && readable && macrosBalance && countOpen(own) && findLoneBracket(own, compiled);
  if (bracket) return bracket;
  const lacksMain = readable && lines.some(Boolean) && !hasMain(shader);
  if (lacksMain && !syntax) return explainNoMain(shader, own, compiled);

  const entry = (lacksMain && syntax) || entries[0];
  const { row, cause } = entry;
  const message = inAuthorsWords(cause) || 'the driver gave no reason';
  if (entry !== syntax) {
    const line = own.filter((token) => token.row === row);
    return new ShaderError(inPlainWords(message, shader, line) ?? message, lines[row]);
  }
  const word = /^'(.*?)'/.exec(cause)?.[1] ?? '';
  // An unfinished statement is noticed only in the library's lines that follow.
  const lastWritten = lines.slice(0, row + 1).findLast((line) => line?.text.trim());
  return (
    (readable && findMissingSemicolon(own, compiled, word, row)) || new ShaderError(message, lastWritten)
  );
}

/** A linker's log has no lines, but it names a declaration. */
export function explainLinkLog(log: string, compiled: ShaderCode, program: AuthoredStages): ShaderError {
  const error = explainLog(log, compiled);
  const words = error.message.split(/\W+/);
  for (const stage of ['fragment', 'vertex'] as const) {
    const text = program[stage];
    const { varyings = [], uniforms = [] } = text ? inspectShader(text, stage) : {};
    const culprit = [...varyings, ...uniforms].find(({ name }) => words.includes(name));
    error.at ??= culprit && text!.lines.find((line) => line?.text.split(/\W+/).includes(culprit.name));
  }
  return error;
}
