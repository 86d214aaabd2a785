export interface Token {
  readonly text: string;
  /** Index of the line on which it starts. */
  readonly row: number;
  /** Where it starts in the code. */
  readonly start: number;
}

const GAP = /\/\/(?:.*\\\n)*.*|\/\*[^]*?(?:\*\/|$)|\\\n|[^\S\n]+/;
const WORD = /\.?\d(?:e[+-]|[\w.])*|\w+|&&|\|\||<<|>>|[<>=!]=|[^]/;
const TOKEN = new RegExp(`(${GAP.source})|${WORD.source}`, 'giu');

export const isName = (token?: Token): boolean => /^[a-z_]/i.test(token?.text ?? '');

export const has = (tokens: readonly Token[], text: string): boolean =>
  tokens.some((token) => token.text === text);

export const spell = (tokens: readonly Token[]): string => tokens.map((token) => token.text).join(' ');

/**
 * Splits code into the lines that the preprocessor sees, as tokens. Comments and white space are left out,
 * and a block comment or a backslash carries a line on.
 */
export function tokenize(code: string): Token[][] {
  const lines: Token[][] = [];
  let line: Token[] | undefined;
  let row = 0;
  for (const { 0: text, 1: gap, index: start } of code.matchAll(TOKEN)) {
    if (gap) {
      row += gap.split('\n').length - 1;
    } else if (text === '\n') {
      row++;
      line = undefined;
    } else {
      if (!line) lines.push((line = []));
      line.push({ text, row, start });
    }
  }
  return lines;
}

/** The name of the directive on a line: `define` for `#define`, empty for a lone `#`. */
export function directiveOf(line: readonly Token[]): string | undefined {
  return line[0].text === '#' ? (line[1]?.text ?? '') : undefined;
}

/** New text for tokens. It never holds a line end, so that lines keep their numbers. */
export type Edits = Map<Token, string>;

export function erase(tokens: readonly Token[], edits: Edits): void {
  for (const token of tokens) edits.set(token, '');
}

/** Rewrites the edited tokens and leaves all else as it was written. */
export function applyEdits(code: string, edits: Edits): string {
  let result = '';
  let end = 0;
  for (const [token, text] of [...edits].sort(([a], [b]) => a.start - b.start)) {
    result += code.slice(end, token.start) + text;
    end = token.start + token.text.length;
  }
  return result + code.slice(end);
}
