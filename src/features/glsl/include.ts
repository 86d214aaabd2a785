import type { ShaderCode, SourceLine } from '../../core/scene/material-overrides.js';
import { parseShader } from './parse.js';
import { checkLength, joinShaderTexts, readShaderText, ShaderError } from './text.js';
import { directiveOf, has, tokenize } from './tokens.js';

export interface IncludedFile {
  /** The same for every way of naming the file, such as its full URL. */
  file: string;
  raw: string;
}

export type LoadInclude = (target: string, from: string | undefined) => IncludedFile | Promise<IncludedFile>;

const MAX_DEPTH = 32;
const MAX_INCLUDES = 5000;

interface Include {
  row: number;
  start: number;
  end: number;
  target?: string;
}

function findIncludes({ code }: ShaderCode): Include[] {
  return (code.includes('include') ? tokenize(code) : [])
    .filter((line) => directiveOf(line) === 'include')
    .map(([{ start }, { row }, quote]) => {
      // Read from the code, because tokens take the slashes of a URL for a comment.
      const [quoted = '', target] = /^["'<](.+?)["'>]/.exec(code.slice(quote?.start)) ?? [];
      return { row, start, end: quote?.start + quoted.length, target };
    });
}

/**
 * Replaces each `#include` with the text that it names. Text without one is returned as it is, at once.
 * A file with `#pragma once` is taken only the first time.
 */
export function expandIncludes(text: ShaderCode, load: LoadInclude): ShaderCode | Promise<ShaderCode> {
  const once = new Set<string>();
  const failures = new Map<SourceLine | undefined, ShaderError>();
  let length = text.code.length;
  let count = 0;

  const fetchInclude = async ({ target }: Include, at?: SourceLine): Promise<IncludedFile | ShaderError> => {
    try {
      if (!target) throw new Error('put its URL or #id in quotes');
      return await load(target, at?.file);
    } catch (error) {
      const message = `cannot include "${target ?? ''}": ${(error as Error).message}`;
      return Object.assign(new ShaderError(message, at), { cause: error });
    }
  };

  const expand = async (outer: ShaderCode, parents: (string | undefined)[]): Promise<ShaderCode> => {
    const { code, lines } = outer;
    const includes = findIncludes(outer);
    count += includes.length;
    if (count > MAX_INCLUDES) {
      throw new ShaderError(`over the limit of ${MAX_INCLUDES} includes`, lines[includes[0].row]);
    }
    // All start loading now, and are put in place in order.
    const loading = includes.map((include) => fetchInclude(include, lines[include.row]));
    const parts: ShaderCode[] = [];
    let done = { row: 0, end: 0 };
    for (const [index, include] of includes.entries()) {
      const at = lines[include.row];
      const loaded = await loading[index];
      if (loaded instanceof ShaderError) {
        failures.set(at, loaded);
        continue;
      }
      const before = code.slice(done.end, include.start);
      parts.push({ code: before, lines: lines.slice(done.row, done.row + before.split('\n').length) });
      done = include;

      const { file, raw } = loaded;
      if (once.has(file)) continue;
      const chain = [...parents, at?.file];
      if (chain.includes(file)) throw new ShaderError(`"${include.target}" includes itself, in a cycle`, at);
      if (chain.length > MAX_DEPTH) throw new ShaderError(`includes nest over the limit of ${MAX_DEPTH}`, at);
      checkLength((length += raw.length), at);
      const inner = readShaderText(raw, file);
      if (tokenize(inner.code).some((line) => directiveOf(line) === 'pragma' && has(line, 'once')))
        once.add(file);
      parts.push(await expand(inner, chain));
    }
    return joinShaderTexts(...parts, { code: code.slice(done.end), lines: lines.slice(done.row) });
  };

  // An include that failed stays in the text, and is no fault if #if skips it.
  const check = (whole: ShaderCode): ShaderCode => {
    const left = parseShader(whole).directives.find((line) => directiveOf(line) === 'include');
    if (left) throw failures.get(whole.lines[left[1].row]);
    return whole;
  };

  return findIncludes(text).length ? expand(text, []).then(check) : text;
}
