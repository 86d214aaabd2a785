// Turns the text that the renderer compiled into what a person would have written for this one program.
import type { ShaderCode } from '../../../core/scene/material-overrides.js';
import { inlineFunctions, removeUnused } from './functions.js';
import { meaningOf } from './glossary.js';
import { simplifyMain } from './locals.js';
import { plainNames } from './names.js';
import { readStage } from './read.js';
import { declaredBy, Stage, variable } from './stage.js';
import { COMMENT, print, wordsOf, type Statement } from './statements.js';

export interface TidyProgram {
  vertex: string;
  fragment: string;
  /** What a compiled attribute, uniform or varying is now called. Undefined if it has gone. */
  nameOf(compiled: string): string | undefined;
}

/** In the library's statements that name something, writes other tokens for a pattern. Tokens have spaces between them. */
export type Rewrite = [name: string, pattern: RegExp, replacement: string];

const PRECISION = /^precision highp (\w+) ;$/;
const directive = (code: string): Statement => ({ code, kind: 'directive' });

function rewrite(stage: Stage, [name, pattern, replacement]: Rewrite): void {
  for (const use of stage.usesOf(name))
    if (!(use.code = use.code.replace(pattern, replacement)) && !use.body) stage.remove(use);
}

/** In GLSL 1.00 the built-in stage has a macro for the name of its output. */
function spellOutput(stage: Stage): void {
  if (stage.statements.some(({ code }) => code === '#define gle_color gl_FragColor'))
    rewrite(stage, ['gle_color', variable('gle_color'), 'gl_FragColor']);
}

function explain({ statements }: Stage): void {
  for (const each of statements) {
    const isPrototype = !each.body && each.code.endsWith(') ;');
    const meaning = !each.kind && !isPrototype && meaningOf(declaredBy(each)[0] ?? '');
    if (meaning) each.comment = `// ${meaning[0].toUpperCase()}${meaning.slice(1)}.`;
  }
}

/** Whether the stage needs the library's default precision for a type. */
function needsPrecision(stage: Stage, type: string, isVertex: boolean): boolean {
  const family = { float: 'float|vec\\d|mat\\d\\w*', int: 'u?int|[iu]vec\\d' }[type];
  if (family && isVertex) return false;
  const use = new RegExp(`(precision\\s+\\w+\\s+)?\\b(${family ?? type})\\b`);
  const text = print(stage.statements.filter(({ code }) => !PRECISION.test(code))).join('\n');
  const first = use.exec(text.replace(COMMENT, ''));
  return !!first && !first[1];
}

/** The author's `main` keeps its name in their text. Where more has to run around it, a macro renames it. */
function keepMain(stage: Stage): void {
  const { main, statements } = stage;
  const at = statements.findLastIndex(({ kind }) => kind === 'authored');
  if (!main || !stage.authored.has('main') || stage.declarationsOf('gle_main').length) return;
  if (main.body!.length === 1 && main.body![0].code === 'gle_main ( ) ;') return stage.remove(main);
  const explanation = '// The main function below gets another name, so that more can be done after it.';
  const lines = [explanation, '#define main gle_main', '', statements[at].code, '', '#undef main'];
  statements[at] = { kind: 'authored', code: lines.join('\n') };
}

/** Puts the library's first declarations in the order in which data flows: inputs, uniforms and outputs. */
function sortDeclarations({ statements }: Stage): void {
  const order = [
    /^precision /,
    /^(flat )?(in|attribute) /,
    /^uniform /,
    /^(flat |layout \(.*\) )?(out|varying) /,
  ];
  const rankOf = ({ code, body, kind }: Statement): number =>
    body || kind ? -1 : order.findIndex((each) => each.test(code));
  const count = statements.findIndex((each) => rankOf(each) < 0);
  statements.unshift(...statements.splice(0, count).sort((a, b) => rankOf(a) - rankOf(b)));
}

function finish(stage: Stage, isVertex: boolean): void {
  const firstAuthored = stage.statements.findIndex(
    ({ kind, code }) => kind === 'authored' && /;|\{/.test(code),
  );
  for (const [index, each] of stage.statements.entries()) {
    const hasDefault = isVertex || firstAuthored < 0 || index < firstAuthored;
    if (hasDefault && !each.kind && !PRECISION.test(each.code))
      each.code = each.code.replace(/\bhighp (?!\w*sampler)/g, '');
  }
  const precisions = stage.statements.filter(({ code }) => PRECISION.test(code));
  stage.remove(
    ...precisions.filter(({ code }) => !needsPrecision(stage, PRECISION.exec(code)![1], isVertex)),
  );
  sortDeclarations(stage);
  explain(stage);
  keepMain(stage);
}

/** Takes the vertex and fragment stages as they were compiled. */
export function tidyProgram(texts: readonly ShaderCode[], rewrites: readonly Rewrite[] = []): TidyProgram {
  const stages = texts.map((text) => new Stage(readStage(text)));
  const [vertex, fragment] = stages;
  for (const stage of [fragment, vertex]) {
    const read = new Set([...fragment.own.flatMap(({ code }) => wordsOf(code)), ...fragment.authored]);
    const needed = (name: string, { code, body }: Statement): boolean =>
      !body && /\b(out|varying) /.test(code) && (stage === vertex ? read.has(name) : /\bout /.test(code));
    spellOutput(stage);
    for (const each of rewrites) rewrite(stage, each);
    while (removeUnused(stage, needed) || inlineFunctions(stage) || simplifyMain(stage));
    finish(stage, stage === vertex);
  }
  const names = plainNames(stages);
  const rename = (text: string): string => text.replace(/\bgle_\w+/g, (name) => names.get(name) ?? name);
  const [vertexText, fragmentText] = stages.map(({ statements }, index) => {
    const version = texts[index].code.startsWith('#version 300') ? [directive('#version 300 es')] : [];
    return rename([...print(version), ...print(statements)].join('\n'));
  });
  const remaining = new Set(wordsOf(`${vertexText}\n${fragmentText}`));
  const nameOf = (compiled: string): string | undefined =>
    !compiled.startsWith('gle_') || remaining.has(wordsOf(rename(compiled))[0])
      ? rename(compiled)
      : undefined;
  return { vertex: vertexText, fragment: fragmentText, nameOf };
}
