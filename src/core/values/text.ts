const QUOTED_LENGTH = 40;

/** Throws the error for a bad value: the value, cut short, and then what is wrong with it. */
export function refuse(value: unknown, problem: string): never {
  const text = describe(value);
  throw new Error(`"${text.length > QUOTED_LENGTH ? text.slice(0, QUOTED_LENGTH) + '…' : text}" ${problem}`);
}

function describe(value: unknown, nested = false): string {
  if (isList(value) && !nested) {
    return Array.from(value.slice(0, QUOTED_LENGTH), (item) => describe(item, true)).join(', ');
  }
  return typeof value === 'object' ? {}.toString.call(value) : String(value);
}

export function isList(value: unknown): value is unknown[] {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

/** Whether an item of a list stands for no value, as an empty cell of a table does. */
export const isMissing = (item: unknown): boolean =>
  item === undefined || item === null || (typeof item === 'string' && !item.trim());

/**
 * Undoes what copying from code, a web page or a word processor adds: comments, invisible characters,
 * typeset dashes, full-width forms, and a declaration such as `const points =` with its semicolon.
 */
export function tidy(text: string): string {
  if (/[^\t-.0-:>-~]/.test(text)) {
    text = text
      .replace(/[\u200b-\u200f\u2060]/g, '')
      .replace(/[\u2010-\u2015\u2212]/g, '-')
      .replace(/[\u3001\uff01-\uff5e]/g, (wide) => (wide < '\uff01' ? ',' : wide.normalize('NFKC')))
      .replace(/[^\S\t\n\r ]/g, ' ')
      .replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, ' ')
      .replace(/^\s*[a-z][\w.[\]: ]*=|;\s*$/gi, '');
  }
  return text.trim();
}
