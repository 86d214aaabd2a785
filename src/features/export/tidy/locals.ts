// Simplifies the library's `main`, which starts from variables that any feature might have changed.
import { declaredBy, isAtomic, variable, type Stage } from './stage.js';
import { flatten, wordsOf, type Statement } from './statements.js';

const DECLARATION = /^(\w+) (\w+) = (.*) ;$/;
const MAX_INLINED_LENGTH = 110;

/** Whether code calls a function or macro of the shader's own, which may change a global or an argument. */
function hasEffects(stage: Stage, code: string): boolean {
  const called = [...code.matchAll(/\b(?![iub]?vec\d|mat\d|float\b)(\w+) \(/g)].map(([, name]) => name);
  return called.some((name) => stage.authored.has(name) || stage.declarationsOf(name).length);
}

const assigns = (name: string, { code }: Statement): boolean =>
  new RegExp(
    `(?<!\\. )\\b${name}( \\. \\w+| \\[ .* \\])* ([-+*/%&|^]?=|<<=|>>=|\\+\\+|--) |(\\+\\+|--) ${name}\\b`,
  ).test(code);

/** Whether an expression has one value throughout `main`, and is as short to read as a name. */
function isFixed(stage: Stage, expression: string): boolean {
  if (expression === 'vec4 ( 1 )') return true;
  const [declaration] = /^\w+$/.test(expression) ? stage.declarationsOf(expression) : [];
  if (declaration) return /\b(uniform|in|attribute)\b/.test(declaration.code);
  return /^\w+$/.test(expression) && stage.authored.has(expression);
}

/** Removes a variable that is never read, or puts its value where it is read. Returns whether it did. */
function foldLocal(stage: Stage, body: Statement[], index: number): boolean {
  const declaration = body[index];
  const [, type, name, value] = (!declaration.body && DECLARATION.exec(declaration.code)) || [];
  if (!name || type === 'else' || !isAtomic(`f ( ${value} )`) || /, \w+( =|$)/.test(value)) return false;
  if (hasEffects(stage, value) || stage.own.some(({ kind, code }) => kind && wordsOf(code).includes(name)))
    return false;
  const uses = flatten(body.slice(index + 1)).filter(({ code }) => variable(name).test(code));
  const isPlainWrite = (use: Statement): boolean =>
    body.includes(use) &&
    use.code.startsWith(`${name} `) &&
    assigns(name, use) &&
    !hasEffects(stage, use.code);
  if (uses.every(isPlainWrite)) return (stage.remove(declaration, ...uses), true);

  const [use] = uses;
  const isNext = use === body[index + 1] && !use.body;
  const factor = isNext && new RegExp(`^${name} \\*= (.*) ;$`).exec(use.code)?.[1];
  if (factor && isAtomic(factor) && isAtomic(value) && !variable(name).test(factor)) {
    declaration.code = `${type} ${name} = ${value} * ${factor} ;`;
    return (stage.remove(use), true);
  }
  const mayChange = (each: Statement): boolean =>
    assigns(name, each) || new RegExp(`\\w ${name} [,;]`).test(each.code) || mayBePassedOut(stage, each);
  if (uses.some(mayChange)) return false;
  const isReadOnce = isNext && uses.length === 1 && use.code.match(variable(name))!.length === 1;
  const fits =
    (isAtomic(value) || use.code.endsWith(`= ${name} ;`)) &&
    use.code.length + value.length < MAX_INLINED_LENGTH;
  if (!isFixed(stage, value) && !(isReadOnce && fits && !hasEffects(stage, use.code))) return false;
  for (const each of uses) each.code = each.code.replace(variable(name), value);
  return (stage.remove(declaration), true);
}

/** Whether a statement calls a function that could write to its arguments. */
const mayBePassedOut = (stage: Stage, { code }: Statement): boolean =>
  [...code.matchAll(/\b(?![iub]?vec\d|mat\d|float\b)(\w+) \(/g)].some(
    ([, name]) =>
      stage.authored.has(name) || stage.declarationsOf(name).some((each) => /out /.test(each.code)),
  );

/** Makes a local variable of a global that only `main` uses, and that it starts by assigning. */
function localize(stage: Stage, body: Statement[], global: Statement): boolean {
  const [, type, name] = /^(\w+) (gle_\w+) ;$/.exec(global.code) ?? [];
  const uses = name && !global.kind && !stage.authored.has(name) ? stage.usesOf(name) : [];
  if (!uses[0]?.code.startsWith(`${name} = `) || !uses.every((use) => body.includes(use))) return false;
  uses[0].code = `${type} ${uses[0].code}`;
  return (stage.remove(global), true);
}

/** Removes an assignment whose value is replaced before anything can read it. */
function removeDeadStore(stage: Stage, body: Statement[], index: number): boolean {
  const [, type, name, value] = /^(?:(\w+) )?(\w+) = (.*) ;$/.exec(body[index].code) ?? [];
  if (!name || type === 'else' || body[index].body || hasEffects(stage, value) || /, \w+( =|$)/.test(value))
    return false;
  const mayRead = (each: Statement): boolean =>
    flatten([each]).some(
      ({ code }) =>
        variable(name).test(code) || /\breturn\b/.test(code) || (!type && hasEffects(stage, code)),
    );
  const next = body.slice(index + 1).find(mayRead);
  const replacement = next?.code.startsWith(`${name} = `) && next.code.slice(name.length);
  if (!replacement || variable(name).test(replacement) || (!type && hasEffects(stage, replacement)))
    return false;
  if (type) next!.code = `${type} ${next!.code}`;
  return (stage.remove(body[index]), true);
}

/** Takes the braces off a block whose variables have names that the rest of the stage does not use. */
function openBlock(_stage: Stage, body: Statement[], index: number): boolean {
  const { code, body: inside } = body[index];
  if (code || !inside) return false;
  const names = inside.flatMap((each) => (/^(if|else|for|while)\b/.test(each.code) ? [] : declaredBy(each)));
  const others = flatten(body.toSpliced(index, 1));
  if (names.some((name) => others.some((other) => variable(name).test(other.code)))) return false;
  return !!body.splice(index, 1, ...inside);
}

/** Drops casts and factors that change nothing. */
function foldExpressions(stage: Stage, code: string): string {
  const isVec4 = (factor: string): boolean => factor.startsWith('texture') || stage.typeOf(factor) === 'vec4';
  return code
    .replace(/\bvec2 \( vec4 \( (\w+) , 0 , 1 \) \)|\bvec4 \( (\w+) , 0 , 1 \) \. xy\b/g, (all, a, b) =>
      stage.typeOf(a ?? b) === 'vec2' ? (a ?? b) : all,
    )
    .replace(/\b(\w+) \( (\w+) \)/g, (all, type, name) => (stage.typeOf(name) === type ? name : all))
    .replace(/= mat4 \( 1 \) \* /, '= ')
    .replace(/= vec4 \( 1 \) \* (\w+)(?! \.)\b/, (all, name) => (isVec4(name) ? `= ${name}` : all))
    .replace(/= (\w+) \* vec4 \( 1 \) ;/, (all, name) => (isVec4(name) ? `= ${name} ;` : all));
}

/** Takes one step, and returns whether there was one to take. */
export function simplifyMain(stage: Stage): boolean {
  const body = stage.main?.body;
  if (!body || flatten(body).some(({ kind }) => kind)) return false;
  for (const [index, statement] of body.entries()) {
    const { code } = statement;
    const isRepeated = code === body[index - 1]?.code && /^[\w .]+ = [\d.]+ ;$/.test(code);
    if (isRepeated || /^(\w+) = \1 ;$/.test(code)) return (stage.remove(statement), true);
    if (code !== (statement.code = foldExpressions(stage, code))) return true;
  }
  return (
    stage.statements.some((global) => declaredBy(global).length && localize(stage, body, global)) ||
    [foldLocal, removeDeadStore, openBlock].some((step) => body.some((_, index) => step(stage, body, index)))
  );
}
