import type { ShaderCode } from '../../core/scene/material-overrides.js';
import { ShaderError } from '../glsl/text.js';
import { isName, type Token } from '../glsl/tokens.js';

// A compiler notices a missing bracket or semicolon only further on. These find where it belongs, among the
// author's tokens, with macros as they are written.

/** How many more brackets the tokens open than they close. */
export const countOpen = (tokens: readonly Token[], openers = '([{', closers = ')]}'): number =>
  tokens.reduce((open, { text }) => open + +openers.includes(text) - +closers.includes(text), 0);

const closerOf = (bracket: string): string | undefined => ({ '(': ')', '[': ']' })[bracket];

/** Whether a function's definition starts here. */
const startsFunction = (tokens: readonly Token[], at: number): boolean =>
  isName(tokens[at]) &&
  isName(tokens[at + 1]) &&
  tokens[at + 2]?.text === '(' &&
  !/^(else|return)$/.test(tokens[at].text);

/** The first block that the indentation says has ended, or else the last that is open at the end. */
function findOpenBlock(tokens: readonly Token[], { lines }: ShaderCode): [open: Token, last: Token] {
  const indentOf = ({ row }: Token): number => lines[row]!.text.replaceAll('\t', '    ').search(/\S/);
  const blocks: { open: Token; indent: number; flat: boolean }[] = [];
  let statement = tokens[0];
  let brackets = 0;
  for (const [at, token] of tokens.entries()) {
    const [before, next, block] = [tokens[at - 1], tokens[at + 1], blocks.at(-1)];
    if (before && !brackets && ';{}'.includes(before.text)) statement = token;
    if (block && token.row !== before.row && (token === statement || token.text === '}')) {
      const outdented = indentOf(token) < block.indent + +(token.text !== '}' && !block.flat);
      if (outdented || startsFunction(tokens, at)) return [block.open, before];
    }
    brackets += countOpen([token], '(', ')');
    if (token.text === '}') blocks.pop();
    if (token.text !== '{') continue;
    const indent = indentOf(statement);
    const flat = !!next && next.row !== token.row && indentOf(next) <= indent;
    blocks.push({ open: token, indent, flat });
  }
  return [blocks.at(-1)!.open, tokens.at(-1)!];
}

/** The first bracket that has no partner. */
export function findLoneBracket(tokens: readonly Token[], text: ShaderCode): ShaderError | undefined {
  const { lines } = text;
  const open: number[] = [];
  for (const [at, token] of tokens.entries()) {
    const inner = tokens[open.at(-1)!]?.text;
    const wanted = closerOf(inner);
    const inLoopHead = token.text === ';' && tokens[open.at(-1)! - 1]?.text === 'for';
    if (wanted && token.text !== wanted && ';{})]'.includes(token.text) && !inLoopHead)
      return new ShaderError(`a ${wanted} is missing`, lines[tokens[at - 1].row]);
    const opener = '([{'[')]}'.indexOf(token.text)];
    if (opener && opener !== inner)
      return new ShaderError(`this ${token.text} has no ${opener} to match it`, lines[token.row]);
    if (opener) open.pop();
    else if ('([{'.includes(token.text)) open.push(at);
  }
  if (!open.length) return undefined;
  const wanted = closerOf(tokens[open.at(-1)!].text);
  if (wanted) return new ShaderError(`a ${wanted} is missing`, lines[tokens.at(-1)!.row]);
  const [start, last] = findOpenBlock(tokens, text);
  const message = `a } is missing after this line, to close the { of line ${lines[start.row]!.line}`;
  return new ShaderError(message, lines[last.row]);
}

/** Whether a statement may end with the token at this place. */
function endsStatement(tokens: readonly Token[], at: number): boolean {
  const { text } = tokens[at];
  const before = tokens.slice(0, at + 1);
  if (countOpen(before, '([', ')]')) return false;
  if ('+-'.includes(text)) return tokens[at - 1]?.text === text;
  if (!')}'.includes(text)) return /\w|\]/.test(text) && !/^(else|do)$/.test(text);
  let depth = 0;
  const start = before.findLastIndex((token) => !(depth += countOpen([token])));
  const [word, earlier] = [tokens[start - 1]?.text, tokens[start - 2]?.text];
  return text === '}' ? word === 'struct' || earlier === 'struct' : !/^(if|for|switch)$/.test(word);
}

/** Where a semicolon belongs, given the word and row at which the compiler found a syntax error. */
export function findMissingSemicolon(
  tokens: readonly Token[],
  { lines }: ShaderCode,
  word: string,
  row: number,
): ShaderError | undefined {
  const first = tokens.findIndex((token) => token.row >= row);
  const places = [first < 0 ? tokens.length : first];
  // On the line itself, only a } shows that a statement was meant to end.
  if (word === '}') tokens.forEach((token, at) => token.row === row && token.text === '}' && places.push(at));
  const at = places.find((place) => {
    const next = tokens[place];
    const startsHere = !next || next.row > row || next.text === word;
    return place > 0 && startsHere && endsStatement(tokens, place - 1);
  });
  if (at) return new ShaderError('a ; is missing at the end of this statement', lines[tokens[at - 1].row]);
}
