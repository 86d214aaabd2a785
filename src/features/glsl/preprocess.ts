import { evaluate } from './evaluate.js';
import { directiveOf, type Token } from './tokens.js';

/** The shader extensions of WebGL 1. WebGL2 has their features only in GLSL 3.00. */
export const WEBGL1_EXTENSION =
  /^GL_(OES_standard_derivatives|EXT_(shader_texture_lod|frag_depth|draw_buffers))$/;

/** Bounds on macros that multiply; past them, names stay as they are. */
const MAX_EXPANDED_TOKENS = 1e6;
const MAX_MACRO_DEPTH = 64;

export interface Preprocessed {
  /** What the compiler will see, with the macros that take no arguments expanded. */
  code: Token[];
  /** The same with no macro expanded. */
  unexpanded: Token[];
  /** The bodies of the macros that take arguments. */
  macroCode: Token[];
  /** The directives outside skipped blocks. */
  directives: Token[][];
  /** The author's macros at the end of the text. Those that take arguments have no entry of tokens. */
  macros: Map<string, Token[] | undefined>;
}

/** Follows `#define` and `#if` in order to read a shader. The compiler still gets the author's directives. */
export function preprocess(lines: readonly Token[][], version: number): Preprocessed {
  const result: Preprocessed = { code: [], unexpanded: [], macroCode: [], directives: [], macros: new Map() };
  const { macros } = result;
  let budget = MAX_EXPANDED_TOKENS;

  const predefined = (name: string): number =>
    name === '__VERSION__'
      ? version
      : +(/^GL_(ES|FRAGMENT_PRECISION_HIGH)$/.test(name) || (version < 300 && WEBGL1_EXTENSION.test(name)));
  const isDefined = (name = ''): boolean => macros.has(name) || predefined(name) > 0;

  const expand = (tokens: readonly Token[], into: Token[], open: string[] = []): void => {
    for (const token of tokens) {
      const body = macros.get(token.text);
      const expands = body && open.length < MAX_MACRO_DEPTH && !open.includes(token.text);
      if (expands && (budget -= body.length) > 0) expand(body, into, [...open, token.text]);
      else into.push(token);
    }
  };

  const holds = (directive: string, tokens: Token[]): boolean => {
    if (directive === 'else') return true;
    if (directive.endsWith('def')) return isDefined(tokens[0]?.text) === (directive === 'ifdef');
    const terms: Token[] = [];
    let asking = false;
    for (const token of tokens) {
      if (token.text === 'defined') {
        asking = true;
      } else if (asking && token.text !== '(') {
        terms.push({ ...token, text: `${+isDefined(token.text)}` });
        asking = false;
      } else {
        expand([token], terms);
      }
    }
    return !!evaluate(terms.map((term) => ({ ...term, text: `${predefined(term.text) || term.text}` })));
  };

  // For each open #if: whether its lines count now, and whether no later branch of it can.
  const blocks: { active: boolean; settled: boolean }[] = [];
  for (const line of lines) {
    const directive = directiveOf(line);
    const active = blocks.at(-1)?.active ?? true;
    const [, , name, next] = line;
    if (directive === undefined) {
      if (!active) continue;
      expand(line, result.code);
      for (const token of line) result.unexpanded.push(token);
    } else if (/^(if|el)/.test(directive)) {
      const settled = directive[0] === 'i' ? !active : blocks.pop()?.settled;
      const taken = !settled && holds(directive, line.slice(2));
      blocks.push({ active: taken, settled: settled || taken });
    } else if (directive === 'endif') {
      blocks.pop();
    } else if (active && name) {
      result.directives.push(line);
      if (directive === 'undef') macros.delete(name.text);
      if (directive === 'define') {
        const body = line.slice(3);
        const takesArguments = next?.text === '(' && next.start === name.start + name.text.length;
        macros.set(name.text, takesArguments ? undefined : body);
        if (takesArguments) expand(body, result.macroCode);
      }
    }
  }
  return result;
}
