/** One line of an OBJ or MTL file. */
export interface Statement {
  /** In lower case. */
  keyword: string;
  /** What follows the keyword. A name may have a `#` in it, so a comment is not taken off here. */
  rest: string;
  line: number;
}

/** UTF-8, or UTF-16 where a byte order mark says so. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

export function* statementsOf(text: string): Generator<Statement> {
  let line = 0;
  let held = '';
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\r\n|\r\n?|\n|$)/g)) {
    line++;
    const trimmed = content.trim();
    if (!held && trimmed[0] === '#') continue;
    if (trimmed.endsWith('\\')) {
      held += trimmed.slice(0, -1) + ' ';
      continue;
    }
    const whole = held ? (held + trimmed).trim() : trimmed;
    const end = whole.search(/[\s,;]|$/);
    held = '';
    if (end)
      yield { keyword: whole.slice(0, end).toLowerCase(), rest: whole.slice(end + 1).trimStart(), line };
  }
}

export function fault(line: number, cause: string): never {
  throw new Error(`line ${line}: ${cause}`);
}

export const quote = (word: string): string => `"${word.length > 40 ? word.slice(0, 40) + '…' : word}"`;

/** A comma between digits is left in its word, as it may be a decimal mark. */
export function wordsOf({ rest }: Statement): string[] {
  const comment = rest.indexOf('#');
  const words = (comment < 0 ? rest : rest.slice(0, comment)).split(/,?[\s;]\s*/);
  return words.includes('') ? words.filter(Boolean) : words;
}

export function numbersOf(statement: Statement, least: number): number[] {
  const { keyword, line } = statement;
  let words = wordsOf(statement);
  // As in 1.0,2.0,3.0.
  if (words.length === 1 && least > 1) words = words[0].split(',');
  const numbers = words.map((word) => {
    let number = +word;
    if (Number.isNaN(number)) number = +word.replace(',', '.').replace('\u2212', '-');
    return Number.isFinite(Math.fround(number))
      ? number
      : fault(line, `${quote(word)} is not a finite number`);
  });
  return numbers.length < least
    ? fault(line, `${keyword} needs ${least} numbers, and has ${numbers.length}`)
    : numbers;
}
