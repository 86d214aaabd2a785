// Reads GLSL as a tree of statements, and prints it again with the usual spacing. The library's own GLSL is
// minified and put together from parts, so it is not fit to read as it is.

export interface Statement {
  /** Its tokens, with one space between each and the next. A directive or an author's text is kept as it is. */
  code: string;
  /** What is in the braces that follow. */
  body?: Statement[];
  kind?: 'directive' | 'authored';
  comment?: string;
}

const TOKEN = /\.?\d(?:e[+-]|[\w.])*|\w+|<<=?|>>=?|\+\+|--|&&|\|\||\^\^|[-+*/%&|^<>=!]=|\S/gi;
export const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;

export const wordsOf = (code: string): string[] => code.replace(COMMENT, ' ').match(/\b[a-z_]\w*/gi) ?? [];

export const tokensOf = (code: string): string[] => code.match(TOKEN) ?? [];

/** Every statement, at any depth. */
export const flatten = (statements: readonly Statement[]): Statement[] =>
  statements.flatMap((statement) => [statement, ...flatten(statement.body ?? [])]);

/** Takes tokens, among which directives and authors' texts are statements already. Throws if braces do not pair up. */
export function parse(tokens: readonly (string | Statement)[]): Statement[] {
  const open: Statement[][] = [[]];
  let pending: string[] = [];
  let depth = 0;
  const end = (body?: Statement[]): void => {
    if (pending.length || body) open.at(-1)!.push({ code: pending.join(' '), body });
    pending = [];
  };
  for (const token of tokens) {
    if (typeof token !== 'string') {
      end();
      open.at(-1)!.push(token);
    } else if (token === '{') {
      const body: Statement[] = [];
      end(body);
      open.push(body);
    } else if (token === '}') {
      end();
      open.pop();
    } else {
      pending.push(token);
      depth += +(token === '(') - +(token === ')');
      if (token === ';' && !depth) end();
    }
  }
  end();
  return open[0];
}

function spaced(code: string): string {
  return code
    .replace(/(?<![\w.])(\d*)\.(\d*)(?![\w.])/g, (all, whole, part) =>
      whole || part ? `${whole || 0}.${part || 0}` : all,
    )
    .replace(/(^|[^\w)\]] |\breturn )([-+!~]|\+\+|--) (?=[\w(])/g, '$1$2')
    .replace(/ (\+\+|--)(?= )| ([,;)\][])| (\.) /g, '$1$2$3')
    .replace(/([([]) /g, '$1')
    .replace(/\b(?<!\b(?:if|for|while|switch|return|else)) \(/g, '(');
}

/** Statements as lines. At the top level, blank lines set functions and authors' texts apart. */
export function print(statements: readonly Statement[], indent = ''): string[] {
  const lines: string[] = [];
  statements.forEach(({ code, body, kind, comment }, index) => {
    const isApart = (other?: Statement): boolean => !!other?.body || other?.kind === 'authored';
    if (!indent && index && (isApart(statements[index]) || isApart(statements[index - 1]))) lines.push('');
    if (kind) return void lines.push(...code.split('\n'));
    // What follows a brace at once, as `else` does and the end of a structure.
    const continues = /^(else\b|;|\w+ ;$)/.test(code) && !/^(return|discard|break|continue) /.test(code);
    const start = continues && statements[index - 1]?.body ? `${lines.splice(indent ? -1 : -2)[0]} ` : indent;
    const text = start + spaced(code);
    if (body && comment) lines.push(comment);
    if (body) lines.push(`${text}${code && ' '}{`, ...print(body, `${indent}  `), `${indent}}`);
    else lines.push(comment ? `${text} ${comment}` : text);
  });
  return lines;
}
