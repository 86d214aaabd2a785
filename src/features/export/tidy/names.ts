// The library prefixes its names in GLSL, so that they never meet an author's. A listing has the usual ones.
import { declaredBy, type Stage } from './stage.js';
import { wordsOf } from './statements.js';

export const GLSL_KEYWORDS =
  `attribute varying uniform const in out inout layout flat smooth centroid invariant
  precision highp mediump lowp struct if else for while do switch case default break continue return discard true
  false void bool int uint float`.split(/\s+/);

/** Built-in functions and reserved words that are also plain words. */
const RESERVED =
  `main radians degrees pow exp log sqrt abs sign floor ceil round fract mod min max clamp mix step
  length distance dot cross normalize reflect refract transpose inverse determinant equal any all not texture input
  output filter sample half fixed long short double common active partition patch resource template this class union
  enum external interface public static cast namespace using`.split(/\s+/);

const USUAL: Record<string, string | undefined> = {
  clip: 'matrix',
  outer: 'matrix',
  fromFocus: 'matrix',
  model: 'modelMatrix',
  baseColor: 'color',
  vertexColor: 'color',
  tint: 'color',
  place: 'uv',
  map0: 'texture',
};

function prefixOf(declaration: string, isVertex: boolean): string {
  if (/\buniform\b/.test(declaration)) return 'u_';
  if (/\battribute\b/.test(declaration) || (isVertex && /\bin\b/.test(declaration))) return 'a_';
  return /\b(in|out|varying)\b/.test(declaration) ? 'v_' : '';
}

/** The name in a listing for each of the library's names in a program. */
export function plainNames(stages: readonly Stage[]): Map<string, string> {
  const words = stages.flatMap((stage) => [
    ...stage.own.flatMap(({ code }) => wordsOf(code)),
    ...stage.authored,
  ]);
  const taken = new Set([...words, ...GLSL_KEYWORDS, ...RESERVED]);
  const wanted = new Map(Object.entries({ gle_main: 'shaderMain', gle_pixel: 'pixelCenter' }));
  stages.forEach((stage, index) => {
    for (const statement of stage.statements) {
      if (statement.kind || / \(/.test(statement.code.replace(/^layout \(| = .*/g, ''))) continue;
      const prefix = prefixOf(statement.code, !index);
      const isOutput = index > 0 && /\bout\b/.test(statement.code);
      for (const name of declaredBy(statement)) {
        const bare = name.slice('gle_'.length);
        if (prefix) wanted.set(name, isOutput ? 'outColor' : prefix + (USUAL[bare] ?? bare));
      }
    }
  });
  const names = new Map<string, string>();
  for (const word of words) {
    if (!word.startsWith('gle_') || names.has(word)) continue;
    const base = wanted.get(word) ?? word.replace(/^gle_(es1_)?/, '');
    const isFunction = stages.some((stage) =>
      stage.declarationsOf(word).some(({ code }) => / \(|\w\(/.test(code.split('=')[0])),
    );
    const longer = /^[auv]_/.test(base)
      ? base
      : (isFunction ? 'get' : 'current') + base[0].toUpperCase() + base.slice(1);
    let name = taken.has(base) ? longer : base;
    for (let number = 2; taken.has(name); number++) name = base + number;
    taken.add(name);
    names.set(word, name);
  }
  return names;
}
