// Takes away the small functions by which the library's code is joined to an author's, and all that is unused.
import { declaredBy, variable, type Stage } from './stage.js';
import { flatten, wordsOf, type Statement } from './statements.js';

/** Makes way for a global that is about to be named in `main`, where a local variable may hide it. */
function renameLocal(main: Statement, name: string): void {
  const inside = flatten(main.body!);
  if (!inside.some(({ code }) => new RegExp(`^\\w+ ${name} =`).test(code))) return;
  for (const each of inside) each.code = each.code.replace(variable(name), `gle_${name}Value`);
}

/** Puts a function's body in place of its only call, if that is in `main`. Returns whether it did. */
function inline(stage: Stage, { code, body }: Statement): boolean {
  const [, name, parameter] = /^\w+ (gle_\w+) \((?: \w+ (\w+))? \)$/.exec(code) ?? [];
  const { main } = stage;
  if (!name || !body || !main || stage.authored.has(name)) return false;
  const [call, other] = stage.usesOf(name);
  const text = flatten(body)
    .map((each) => each.code)
    .join(' ');
  if (other || !main.body!.includes(call) || wordsOf(text).some((word) => stage.macros.has(word)))
    return false;
  const [, global] = new RegExp(`^(\\w+) = ${parameter} ;$`).exec(text) ?? [];
  const [, value, read] = /^return (vec4 \( (\w+)[ ,01]* \)) ;$/.exec(text) ?? [];
  if (global && call.code.startsWith(name)) {
    renameLocal(main, global);
    call.code = call.code.replace(/^\w+ \( (.*) \) ;$/, `${global} = $1 ;`);
  } else if (value && !parameter) {
    renameLocal(main, read);
    call.code = call.code.replaceAll(`${name} ( )`, value);
  } else if (call.code === `${name} ( ) ;` && !/\breturn\b|\w \w+ [=;]/.test(text)) {
    main.body!.splice(main.body!.indexOf(call), 1, ...body);
  } else return false;
  stage.remove(...stage.declarationsOf(name));
  return true;
}

export const inlineFunctions = (stage: Stage): boolean =>
  stage.statements.some((each) => inline(stage, each));

/** Removes the library's globals and macros that nothing names. `needed` are those that the other stage reads. */
export function removeUnused(
  stage: Stage,
  needed: (name: string, declaration: Statement) => boolean,
): boolean {
  const counts = new Map<string, number>();
  const count = (words: string[], step: number): void =>
    words.forEach((word) => counts.set(word, (counts.get(word) ?? 0) + step));
  for (const { code } of stage.own) if (!/^#\s*undef/.test(code)) count(wordsOf(code), 1);
  for (const statement of stage.statements) count(declaredBy(statement), -1);
  const unused = stage.statements.filter((statement) => {
    const undefined_ = /^#\s*undef\s+(\w+)/.exec(statement.kind === 'directive' ? statement.code : '')?.[1];
    if (undefined_)
      return !stage.macros.has(undefined_) && !stage.declarationsOf(undefined_).some(({ kind }) => kind);
    const names = declaredBy(statement);
    const isUsed = (name: string): boolean =>
      name === 'main' || !!counts.get(name) || stage.authored.has(name) || needed(name, statement);
    return names.length && !names.some(isUsed);
  });
  stage.remove(...unused);
  return unused.length > 0;
}
