import { flatten, wordsOf, type Statement } from './statements.js';

/** A name where it is a variable, and not a member or a swizzle. */
export const variable = (name: string): RegExp => new RegExp(`(?<!\\. )\\b${name}\\b`, 'g');

/** The part of an expression that binds tighter than any operator: a name or a call, with any members. */
export function isAtomic(expression: string): boolean {
  let flat = expression;
  for (let before = ''; before !== flat;) [before, flat] = [flat, flat.replace(/ [([][^()[\]]*[)\]]/g, '')];
  return /^[\w.]+( \. \w+)*$/.test(flat);
}

/** The names that a global statement of the library's declares. */
export function declaredBy({ code, body, kind }: Statement): string[] {
  if (kind) return kind === 'directive' ? (/^#\s*define\s+(\w+)/.exec(code)?.slice(1) ?? []) : [];
  const declaration = code.replace(/^layout \(.*?\) /, '');
  const signature = /^(?:\w+ )+(\w+) \(/.exec(declaration);
  if (signature) return [signature[1]];
  if (body || code.startsWith('precision ')) return [];
  let flat = declaration;
  for (let before = ''; before !== flat;) [before, flat] = [flat, flat.replace(/ [([][^()[\]]*[)\]]/g, '')];
  return [...flat.replace(/ = [^,;]*/g, ' ').matchAll(/(?<=[\w,] )(\w+) [,;]/g)].map(([, name]) => name);
}

/** One stage of a program while it is being simplified. An author's text is only ever read. */
export class Stage {
  /** All the words of the author's text. */
  readonly authored: Set<string>;
  /** The author's macros, which would reach into any code that is moved after them. */
  readonly macros: Set<string>;

  constructor(public statements: Statement[]) {
    const text = statements.flatMap(({ code, kind }) => (kind === 'authored' ? code : [])).join('\n');
    this.authored = new Set(wordsOf(text));
    this.macros = new Set([...text.matchAll(/#\s*define\s+(\w+)/g)].map(([, name]) => name));
  }

  /** The library's statements, at any depth. */
  get own(): Statement[] {
    return flatten(this.statements).filter(({ kind }) => kind !== 'authored');
  }

  get main(): Statement | undefined {
    return this.statements.find(({ code, body }) => body && code === 'void main ( )');
  }

  /** The library's statements that name something, other than to declare it globally. */
  usesOf(name: string): Statement[] {
    const declarations = this.declarationsOf(name);
    return this.own.filter((each) => variable(name).test(each.code) && !declarations.includes(each));
  }

  declarationsOf(name: string): Statement[] {
    return this.statements.filter((each) => each.code.includes(name) && declaredBy(each).includes(name));
  }

  /** The type of a variable, if all that have its name agree. */
  typeOf(name: string): string | undefined {
    const declaration = new RegExp(`\\b(\\w*(?:vec|mat)\\d|float|u?int|bool)\\s+${name}\\b(?!\\s*[([])`, 'g');
    const text = flatten(this.statements).map(({ code }) => code);
    const types = new Set([...text.join('\n').matchAll(declaration)].map(([, type]) => type));
    return types.size === 1 ? [...types][0] : undefined;
  }

  remove(...gone: Statement[]): void {
    const prune = (list: Statement[]): Statement[] => list.filter((each) => !gone.includes(each));
    this.statements = prune(this.statements);
    for (const each of flatten(this.statements)) each.body &&= prune(each.body);
  }
}
