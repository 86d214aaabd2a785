import type { ShaderCode } from '../../../core/scene/material-overrides.js';
import { COMMENT, parse, tokensOf, type Statement } from './statements.js';

export const VERSION = /^\s*#\s*version\b.*/;

function dedent(lines: string[]): string[] {
  const indents = lines.flatMap((line) => (line.trim() ? line.search(/\S/) : []));
  const least = indents.reduce((a, b) => Math.min(a, b), Infinity);
  return lines.map((line) => line.slice(least).trimEnd());
}

/** The author's own line, unless the compiler needs the one that it was given. */
function authorLine(compiled: string, written: string, inComment: boolean): string[] {
  if (!compiled.trim() && written.trim()) return [];
  const renamed = compiled.replace(/\bgle_main\b/g, 'main');
  const isSame = renamed === written || (inComment && renamed === written.replace(/[^\t-~]/g, '?'));
  return [isSame ? written : renamed];
}

/** The author's lines from `start` on, each file or element without its indentation. */
function readAuthored({ lines }: ShaderCode, compiled: string[], start: number, end: number): Statement {
  const written = lines.slice(start, end).map((line) => line!.text);
  const isPlain = !/[^\t-~]/.test(written.join('\n').replace(COMMENT, ''));
  const parts: string[][] = [];
  for (let at = start; at < end; at++) {
    const [before, line] = [lines[at - 1], lines[at]!];
    if (at === start || before!.file !== line.file || before!.line >= line.line) parts.push([]);
    parts.at(-1)!.push(...authorLine(compiled[at], line.text, isPlain));
  }
  return {
    kind: 'authored',
    code: parts
      .flatMap(dedent)
      .join('\n')
      .replace(/^\n+|\n+$/g, ''),
  };
}

/** Whether the condition of an `#if` holds, if it is only about the library's flags. */
function holds(directive: string, flags: Set<string>): boolean | undefined {
  const [, word, condition] = /^#\s*(\w+)\s*(.*)/.exec(directive)!;
  if (word !== 'if')
    return /^GLE_\w+$/.test(condition) ? flags.has(condition) === (word === 'ifdef') : undefined;
  const bits = condition.replace(/defined\s*\(?\s*(GLE_\w+)\s*\)?/g, (_, flag) => `${+flags.has(flag)}`);
  const terms = bits.replace(/\s/g, '').replaceAll('!0', '1').replaceAll('!1', '0');
  return /^[01&|]+$/.test(terms) ? terms.split('||').some((term) => !term.includes('0')) : undefined;
}

/** The state of an open `#if`: its present branch is taken, none has been yet, an earlier one was, or the compiler decides. */
type Branch = 'taken' | 'waiting' | 'done' | 'unknown';

const isSkipped = (branch: Branch): boolean => branch === 'waiting' || branch === 'done';

/** Follows a directive. Returns what is left of it for the compiler, which is nothing if the flags decide it. */
function resolve(line: string, branches: Branch[], flags: Set<string>): string | undefined {
  const word = /^#\s*(if|elif|else|endif)/.exec(line)?.[1];
  const last = branches.at(-1);
  if (word === 'endif') branches.pop();
  if (!word || (word !== 'if' && last === 'unknown')) return line;
  if (word === 'endif') return undefined;
  if (word !== 'if') branches.pop();
  if (word !== 'if' && last !== 'waiting') return void branches.push('done');
  // With the branches before it gone, an #elif is the first.
  const opening = line.replace(/^#\s*elif/, '#if');
  const isTaken = word === 'else' || holds(opening, flags);
  branches.push(isTaken === undefined ? 'unknown' : isTaken ? 'taken' : 'waiting');
  return isTaken === undefined ? opening : undefined;
}

/** Reads a stage as it was compiled, less its `#version` and the branches that the library's flags rule out. */
export function readStage(text: ShaderCode): Statement[] {
  const compiled = text.code.split('\n');
  const tokens: (string | Statement)[] = [];
  const flags = new Set<string>();
  const branches: Branch[] = [];
  let library = '';
  const flush = (): void => {
    for (const token of tokensOf(library.replace(COMMENT, ' '))) tokens.push(token);
    library = '';
  };
  for (let at = 0; at < compiled.length; at++) {
    const line = compiled[at].trim();
    if (text.lines[at]) {
      const start = at;
      while (text.lines[at + 1]) at++;
      const authored = readAuthored(text, compiled, start, at + 1);
      flush();
      if (authored.code) tokens.push(authored);
    } else if (line.startsWith('#')) {
      const code = resolve(line, branches, flags);
      if (!code || branches.some(isSkipped) || VERSION.test(line)) continue;
      flags.add(/^#\s*define\s+(\w+)/.exec(line)?.[1] ?? '');
      flush();
      tokens.push({ kind: 'directive', code });
    } else if (!branches.some(isSkipped)) library += `${line}\n`;
  }
  flush();
  return parse(tokens);
}
